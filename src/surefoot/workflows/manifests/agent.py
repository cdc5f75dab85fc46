"""An Agent's spec: what runs a step, and with which settings."""

from typing import Literal, Self

from pydantic import Field, JsonValue, model_validator

from surefoot.workflows.drivers import Options, Provider
from surefoot.workflows.drivers.job import HOSTED_PREFIX
from surefoot.workflows.manifests.sections import (
    Amount,
    CamelSection,
    Count,
    Flag,
    LenientSection,
    Positive,
    Section,
    Text,
    VariableName,
)

HOSTED_TOOLS = (
    *("run_tests", "mark_item", "mark_done", "create_ticket", "scan_tickets"),
    *("generate_items", "record_metric"),
)
ALL_HOSTED = (HOSTED_PREFIX.removesuffix("__"), f"{HOSTED_PREFIX}*")
"""As Claude Code spells every tool of a server."""


class DriverOptions(CamelSection):
    model: Text | None = None
    max_turns: Positive | None = None
    budget_cap_usd: Amount | None = None
    permission_mode: Literal["governed", "ask", "deny"] = "governed"
    allowed_tools: tuple[Text, ...] = ()
    cwd: Text | None = None
    """A folder inside the workspace."""
    env: dict[VariableName, str] = Field(default_factory=dict)
    """Not for secrets: it is stored and shown as it is."""
    timeout_secs: Positive | None = None

    @property
    def hosted_tools(self) -> list[str]:
        allowed = set(self.allowed_tools)
        return [name for name in HOSTED_TOOLS if allowed & {HOSTED_PREFIX + name, *ALL_HOSTED}]


class ShellOptions(CamelSection):
    require_prompt_placeholder: Flag = False


class ClaudeOptions(CamelSection):
    thinking_budget_tokens: Count | None = None
    reasoning_effort: Literal["low", "medium", "high", "xhigh", "max"] | None = None


class CodexOptions(CamelSection):
    reasoning_effort: Text | None = None


class DriverSpec(CamelSection):
    provider: Provider
    transport: Literal["cli", "sdk"] = "cli"
    binary: Text | None = None
    options: DriverOptions = Field(default_factory=DriverOptions)
    raw_args: tuple[str, ...] = ()
    unsafe_raw_args: Flag = False
    shell: ShellOptions | None = None
    claude: ClaudeOptions | None = None
    codex: CodexOptions | None = None

    def job_options(self) -> Options:
        own = self.claude or self.codex
        return Options(
            model=self.options.model,
            max_turns=self.options.max_turns,
            budget_cap_usd=self.options.budget_cap_usd,
            permission_mode=self.options.permission_mode,
            allowed_tools=self.options.allowed_tools,
            thinking_budget_tokens=self.claude.thinking_budget_tokens if self.claude else None,
            reasoning_effort=own.reasoning_effort if own else None,
        )


class StoreKey(Section):
    name: Text
    key: Text


class EnvEntry(CamelSection):
    name: VariableName | None = None
    value: str | None = None
    from_ref: Text | None = None
    """An EnvStore or SecretStore, all of whose keys become variables."""
    ref_value: StoreKey | None = None

    @model_validator(mode="after")
    def _has_one_form(self) -> Self:
        given = {field for field, value in self if value is not None}
        if given not in ({"name", "value"}, {"from_ref"}, {"name", "ref_value"}):
            raise ValueError("Write {name, value}, {fromRef} or {name, refValue}.")
        return self


class CommandRule(LenientSection):
    when: Text
    command: Text


class AgentMetadata(LenientSection):
    cost: Count | None = None
    description: str | None = None


class Selection(LenientSection):
    strategy: Literal[
        "cost_based",
        "success_rate_weighted",
        "performance_first",
        "adaptive",
        "load_balanced",
        "capability_aware",
    ] = "cost_based"
    weights: dict[str, Amount] | None = None


class AgentSpec(LenientSection):
    driver: DriverSpec = Field(default_factory=lambda: DriverSpec(provider="shell"))
    command: Text | None = None
    """For the shell driver only."""
    command_rules: tuple[CommandRule, ...] = ()
    """The first whose condition holds replaces `command`."""
    capabilities: tuple[Text, ...] = ()
    enabled: Flag = True
    prompt_delivery: Literal["arg", "stdin", "file", "env"] = Field(
        default="arg", alias="promptDelivery"
    )
    env: tuple[EnvEntry, ...] = ()
    metadata: AgentMetadata = Field(default_factory=AgentMetadata)
    selection: Selection = Field(default_factory=Selection)
    health_policy: JsonValue = None
