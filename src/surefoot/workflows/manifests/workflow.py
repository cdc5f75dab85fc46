"""A Workflow's spec: its steps, its loop and its rules."""

from typing import Any, Literal, Self, get_args

from pydantic import Field, JsonValue, field_serializer, field_validator, model_validator

from surefoot.checks.globs import Glob
from surefoot.workflows.manifests.agent import DriverSpec
from surefoot.workflows.manifests.sections import (
    CamelSection,
    Condition,
    Count,
    Flag,
    LenientSection,
    Positive,
    Section,
    Text,
)

Builtin = Literal[
    "init_once", "loop_guard", "ticket_scan", "item_select", "self_test", "self_restart"
]
Checkpoint = Literal["before_cycle", "after_implement", "before_restart", "before_complete"]

DEFAULT_TIMEOUT_SECS = 1800
ITEM_STEP_IDS = ("qa", "qa_testing", "ticket_scan", "ticket_fix", "fix", "retest")


class Reaction(Section):
    action: Literal["continue", "set_status", "early_return"] = "continue"
    status: Text | None = None

    @model_validator(mode="after")
    def _has_its_status(self) -> Self:
        if self.action != "continue" and not self.status:
            raise ValueError(f"Add the `status` that {self.action} gives the item.")
        return self


class SuccessReaction(Reaction):
    action: Literal["continue", "set_status"] = "continue"  # pyright: ignore[reportIncompatibleVariableOverride]


class PostAction(Section):
    type: Literal["create_ticket", "scan_tickets", "spawn_task"]
    goal: str | None = None
    workflow: str | None = None
    inherit: JsonValue = None


class DriverRequirements(CamelSection):
    multi_turn: Flag = False
    session_resume: Flag = False
    """Continue the newest session of an earlier step. Otherwise the step starts a new one."""
    permission_events: Flag = False
    tool_hosting: Literal["none", "stdio", "http"] = "none"
    workspace_access: Literal["none", "read", "write"] = "write"


class Behavior(Section):
    on_failure: Reaction | None = None
    """Without it, a failure that nothing else handles stops the steps after it."""
    on_success: SuccessReaction = Field(default_factory=SuccessReaction)
    post_actions: tuple[PostAction, ...] = ()
    collect_artifacts: Flag = False
    side_effect_class: Literal[
        "none", "workspace_only", "idempotent_external", "non_idempotent_external"
    ] = "non_idempotent_external"
    driver_requirements: DriverRequirements = Field(
        default_factory=DriverRequirements, alias="driverRequirements"
    )
    retries: Count = 0
    """How many more times a failed step is tried."""
    must_pass: tuple[Text, ...] = Field(default=(), alias="mustPass")
    """Commands that must exit 0 for the step to succeed."""
    protect: tuple[Glob, ...] = ()
    """Files that the step may not change to pass its checks: `auto`, or globs."""

    @field_validator("on_failure", mode="before")
    @classmethod
    def _unwritten_is_absent(cls, reaction: Any) -> Any:
        """Stored workflows may have this spelling for a step that had no `on_failure`."""
        return None if reaction == {"action": "continue", "status": None} else reaction

    @field_serializer("on_failure")
    def _as_written(self, reaction: Reaction | None) -> dict[str, str] | None:
        return reaction and reaction.model_dump(exclude_none=True)


class Step(LenientSection):
    """Runs the first that it has of `chain_steps`, `command` and `builtin`, or else an agent."""

    id: Text
    type: Text
    enabled: Flag = True
    repeatable: Flag = True
    """If false, it runs only in the first cycle that reaches it."""
    scope: Literal["task", "item"] | None = None
    required_capability: Text | None = None
    """Defaults to `type`."""
    template: Text | None = None
    command: Text | None = None
    builtin: Builtin | None = None
    chain_steps: tuple["Step", ...] = ()
    is_guard: Flag = False
    prehook: Condition | None = None
    """The step is skipped when this is false."""
    behavior: Behavior = Field(default_factory=Behavior)
    execution_profile: Text | None = None
    timeout_secs: Positive | None = None
    stall_timeout_secs: Positive | None = None
    max_parallel: Positive | None = None
    stagger_delay_ms: Count | None = None
    tty: Flag = False
    cost_preference: Literal["performance", "quality", "balance"] | None = None
    item_select_config: JsonValue = None

    @model_validator(mode="before")
    @classmethod
    def _type_may_name_a_builtin(cls, data: Any) -> Any:
        if (
            isinstance(data, dict)
            and data.get("type") in get_args(Builtin)
            and not any(map(data.get, ("chain_steps", "command", "builtin")))
        ):
            return data | {"builtin": data["type"]}
        return data

    @property
    def capability(self) -> str | None:
        """What an agent needs to run this step; None if no agent runs it."""
        if self.chain_steps or self.command or self.builtin:
            return None
        return self.required_capability or self.type

    @property
    def running_builtin(self) -> Builtin | None:
        """None if a chain or a command outranks it."""
        return None if self.chain_steps or self.command else self.builtin

    @property
    def runs_per_item(self) -> bool:
        return self.scope == "item" if self.scope else self.id in ITEM_STEP_IDS


class Loop(LenientSection):
    mode: Literal["once", "fixed", "infinite"] = "once"
    max_cycles: Positive | None = None
    enabled: Flag = True
    """Whether a guard may end the loop."""
    stop_when_no_unresolved: Flag = True
    convergence_expr: tuple[Condition, ...] = ()


class FinalizeRule(Condition):
    id: Text
    status: Text


class Finalize(LenientSection):
    rules: tuple[FinalizeRule, ...] = ()
    """The first that holds sets an item's status. Any rule here replaces all the defaults."""


class Invariant(LenientSection):
    name: Text
    description: str = ""
    command: Text | None = None
    execution_profile: Text | None = None
    expect_exit: Count = 0
    check_at: tuple[Checkpoint, ...] = ("after_implement", "before_complete")
    on_violation: Literal["halt", "rollback", "warn"] = "halt"
    immutable: Flag = False
    capture_as: str | None = None
    assert_expr: str | None = None
    protected_files: tuple[str, ...] = ()


class Safety(LenientSection):
    step_timeout_secs: Positive | None = None
    stall_timeout_secs: Positive | None = None
    max_consecutive_failures: Count = 3
    max_item_step_failures: Count = 3
    min_cycle_interval_secs: Count = 60
    invariants: tuple[Invariant, ...] = ()
    auto_rollback: Flag = False
    checkpoint_strategy: Literal["none", "git_tag", "git_stash"] = "none"
    binary_snapshot: Flag = False
    profile: Literal["standard", "self_referential_probe"] = "standard"
    max_spawned_tasks: Count | None = None
    max_spawn_depth: Count | None = None
    spawn_cooldown_seconds: Count | None = None
    inflight_wait_timeout_secs: Count | None = None
    inflight_heartbeat_grace_secs: Count | None = None


class WorkflowSpec(Section):
    steps: tuple[Step, ...] = ()
    loop: Loop = Field(default_factory=Loop)
    finalize: Finalize = Field(default_factory=Finalize)
    safety: Safety = Field(default_factory=Safety)
    max_parallel: Positive | None = None
    stagger_delay_ms: Count | None = None
    item_isolation: JsonValue = None
    dynamic_steps: tuple[JsonValue, ...] = ()
    adaptive: JsonValue = None

    def timeout_secs(self, step: Step, driver: DriverSpec | None = None) -> int:
        return (
            step.timeout_secs
            or self.safety.step_timeout_secs
            or (driver and driver.options.timeout_secs)
            or DEFAULT_TIMEOUT_SECS
        )
