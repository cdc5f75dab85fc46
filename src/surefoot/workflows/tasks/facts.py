"""What a task notes in its log. These are stored: add fields with defaults, rename none."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal

from pydantic import TypeAdapter

from surefoot.kernel.events import Event, Noted
from surefoot.kernel.model import Usage
from surefoot.workflows.drivers import Provider
from surefoot.workflows.drivers import events as driver
from surefoot.workflows.tasks.task import Task

HeldStatus = Literal["created", "paused", "interrupted", "cancelled"]
Choice = Literal["rerun", "skip"]


@dataclass(frozen=True)
class Slot:
    """One step's turn. It may take several attempts."""

    cycle: int
    step: str
    item: str | None = None
    """None: the step is the whole task's."""


@dataclass(frozen=True)
class Held:
    """The task does nothing more unless it is resumed."""

    status: HeldStatus
    reason: str


@dataclass(frozen=True)
class Resumed:
    """By the user."""

    retry: tuple[str, ...] = ()
    """Items whose steps in this cycle are to run again."""
    failed: tuple[Slot, ...] = ()
    """Failed steps that are to run again, and then those that they stopped."""
    only: str | None = None
    """No other item's steps run until the task is resumed again."""
    continued: tuple[str, ...] = ()
    """The runs of interrupted attempts that go on from where they were."""
    choices: dict[str, Choice] = field(default_factory=dict)
    """For those whose outcome is unknown, by run."""
    earlier_task: str | None = None
    """One in which a model has worked in the same folder by now."""


@dataclass(frozen=True)
class CycleBegan:
    cycle: int
    at: float


@dataclass(frozen=True)
class Assigned:
    """An attempt is due. The next event delegates its run."""

    slot: Slot
    reason: str
    agent: str | None = None
    provider: Provider = "shell"
    command: str | None = None
    session: str | None = None
    """Our alias. Attempts that have the same one share a history."""
    resumes: bool = False
    delay_seconds: float = 0
    continues: tuple[str, ...] = ()
    """The interrupted runs whose work it goes on with, oldest first."""
    only_merges: bool = False
    """The user has skipped the step's work. What it had done is still checked and merged."""
    isolated: bool = False
    """It works in its item's worktree."""


@dataclass(frozen=True)
class Skipped:
    slot: Slot
    reason: str
    stopped_by: tuple[str, ...] = ()
    """The failed steps that kept it from running, if that is why."""


@dataclass(frozen=True)
class Responded:
    """A step is about to run because others have failed."""

    slot: Slot
    to: tuple[str, ...]


@dataclass(frozen=True)
class Handled:
    """A step's failure no longer stands."""

    slot: Slot
    how: str


@dataclass(frozen=True)
class Marked:
    """A step's `on_success`, `on_failure` or `mark_item` set the status of its item, or of all."""

    slot: Slot
    status: str
    ends_cycle: bool
    summary: str = ""


@dataclass(frozen=True)
class Finalized:
    item: str
    status: str
    reason: str


@dataclass(frozen=True)
class LoopEnded:
    reason: str
    guard: str | None = None
    """The step that ended it, if one did."""


@dataclass(frozen=True)
class Launched:
    """A step's process is about to start. With no `Exited` after it, its effects are unknown."""

    prompt: str


@dataclass(frozen=True)
class OutcomeUnknown:
    """The step's process was cut short, and there is no session in which it could go on."""

    reason: str


@dataclass(frozen=True)
class Exited:
    code: int | None
    output: str = ""
    failure: str | None = None
    usage: Usage = field(default_factory=Usage)
    turns: int | None = None


@dataclass(frozen=True)
class Merged:
    """The step's worktree is done with. `conflict`: why its changes were not merged."""

    conflict: str | None = None


@dataclass(frozen=True)
class StepReport:
    """What a step said in JSON."""

    confidence: float | None = None
    quality_score: float | None = None
    artifacts: tuple[str, ...] = ()
    """Their kinds."""
    stop: str | None = None
    """A guard's reason for ending the loop."""


@dataclass(frozen=True)
class Claimed:
    """An agent called `mark_item`."""

    status: str
    summary: str


@dataclass(frozen=True)
class NewItem:
    file: str
    label: str | None
    variables: dict[str, str]


@dataclass(frozen=True)
class Generated:
    """An agent called `generate_items`."""

    items: tuple[NewItem, ...]
    replace: bool


@dataclass(frozen=True)
class Measured:
    """An agent called `record_metric`."""

    name: str
    value: float


@dataclass(frozen=True)
class Finished:
    """An attempt's last note, which returns to the task's run."""

    exit_code: int | None
    failure: str | None = None
    unresolved: bool = False
    """It failed in a way that only a run of the same step that passes can mend."""
    report: StepReport = field(default_factory=StepReport)
    new_tickets: tuple[str, ...] = ()
    made_session: bool = False
    usage: Usage = field(default_factory=Usage)
    turns: int | None = None
    tools_called: tuple[str, ...] = ()
    tool_errors: int = 0
    claimed: Claimed | None = None
    generated: tuple[Generated, ...] = ()
    metrics: dict[str, float] = field(default_factory=dict)


Fact = (
    Task
    | Held
    | Resumed
    | CycleBegan
    | Assigned
    | Skipped
    | Responded
    | Handled
    | Marked
    | Finalized
    | LoopEnded
    | Launched
    | OutcomeUnknown
    | Exited
    | Merged
    | Claimed
    | Generated
    | Measured
    | Finished
    | driver.DriverEvent
)

TOPICS: dict[str, type[Fact]] = {
    "workflow.task": Task,
    "workflow.held": Held,
    "workflow.resumed": Resumed,
    "workflow.cycle_began": CycleBegan,
    "workflow.assigned": Assigned,
    "workflow.skipped": Skipped,
    "workflow.responded": Responded,
    "workflow.handled": Handled,
    "workflow.marked": Marked,
    "workflow.finalized": Finalized,
    "workflow.loop_ended": LoopEnded,
    "workflow.launched": Launched,
    "workflow.outcome_unknown": OutcomeUnknown,
    "workflow.exited": Exited,
    "workflow.merged": Merged,
    "workflow.claimed": Claimed,
    "workflow.generated": Generated,
    "workflow.measured": Measured,
    "workflow.finished": Finished,
    "workflow.output": driver.Output,
    "workflow.assistant_text": driver.AssistantText,
    "workflow.tool_call": driver.ToolCall,
    "workflow.tool_result": driver.ToolResult,
    "workflow.retry": driver.RequestFailed,
    "workflow.permission_denied": driver.PermissionDenied,
    "workflow.notice": driver.Notice,
}
"""Spelled out, so that renaming a class changes nothing that is stored."""
_TOPIC_OF = {kind: topic for topic, kind in TOPICS.items()}


def note(fact: Fact) -> Noted:
    data = _adapter(type(fact)).dump_python(fact, mode="json", by_alias=True)
    return Noted(_TOPIC_OF[type(fact)], data)


def read(event: Event) -> Fact | Event:
    """The fact in one of our notes. Any other event is itself."""
    if isinstance(event, Noted) and event.topic in TOPICS:
        return _adapter(TOPICS[event.topic]).validate_python(event.data)
    return event


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
