"""What a driver is: it takes a job, reports to a listener, and returns a result."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Protocol

from surefoot.kernel.model import Usage
from surefoot.tools.report import Report
from surefoot.tools.sandbox import Sandbox
from surefoot.workflows.drivers.events import DriverEvent, ToolCall

HOSTED_SERVER = "orch"
"""The MCP server of the hosted tools, as the format names it."""
HOSTED_PREFIX = f"mcp__{HOSTED_SERVER}__"

WorkspaceAccess = Literal["none", "read", "write"]
PermissionMode = Literal["governed", "ask", "deny"]
PromptDelivery = Literal["arg", "stdin", "file", "env"]
FailureCode = Literal[
    "driver_failed",
    "driver_not_started",
    "driver_option_unsupported",
    "driver_session_resume_failed",
    "driver_timed_out",
    "driver_stalled",
]


@dataclass(frozen=True)
class Options:
    model: str | None = None
    max_turns: int | None = None
    budget_cap_usd: float | None = None
    permission_mode: PermissionMode = "governed"
    allowed_tools: tuple[str, ...] = ()
    thinking_budget_tokens: int | None = None
    reasoning_effort: str | None = None


@dataclass(frozen=True)
class Session:
    """A session to continue."""

    id: str = field(repr=False)
    usage: Usage
    """The sum of its earlier results. Codex counts from the start of the session."""


@dataclass(frozen=True, kw_only=True)
class Job:
    folder: Path
    environment: Mapping[str, str] = field(repr=False)
    """Complete: nothing is inherited. See `Driver.inherits`."""
    prompt: str = ""
    command: str = ""
    """For the shell driver, which hands it the prompt as `prompt_delivery` says."""
    values: Mapping[str, str] = field(default_factory=dict)
    """Of the command's other placeholders."""
    prompt_delivery: PromptDelivery = "arg"
    merge_stderr: bool = False
    binary: str | None = None
    """A path, or a name on the job's PATH. Default: the driver's usual program."""
    options: Options = field(default_factory=Options)
    workspace_access: WorkspaceAccess = "write"
    sandbox: Sandbox | None = None
    trusted: bool = False
    """Its profile has `mode: host`, so nothing is protected from it."""
    hosted: tuple[str, ...] = ()
    """The command of the MCP server that has the hosted tools, if the step has any."""
    resume: Session | None = None
    timeout_seconds: float = 1800
    stall_seconds: float | None = None
    """The longest silence."""
    secrets: tuple[str, ...] = field(default=(), repr=False)
    """Values to hide. The session id and the provider's key are hidden anyway."""
    lock: Path | None = None
    """Held while any process of the job lives, for `wait_until_ended`. Its folder must exist."""


@dataclass(frozen=True)
class JobFailure:
    code: FailureCode
    reason: str


class JobStopped(Exception):
    """Raised inside `JobProcess.run`, it ends the process and fails the job."""

    def __init__(self, code: FailureCode, reason: str) -> None:
        self.failure = JobFailure(code, reason)


@dataclass(frozen=True)
class JobResult:
    failure: JobFailure | None = None
    exit_code: int | None = None
    """None: the process did not start, or we ended it."""
    text: str = ""
    """The agent's last message, or the shell's stdout."""
    usage: Usage = field(default_factory=Usage)
    """Of this job alone."""
    turns: int | None = None
    """Requests to the model, where the CLI counts them."""
    report: Report = field(default_factory=Report)
    """The sandbox's."""

    @property
    def succeeded(self) -> bool:
        return self.failure is None


class JobListener(Protocol):
    """Called one at a time, in order. An exception ends the job and reaches the caller."""

    async def event(self, event: DriverEvent, /) -> None: ...

    async def permit(self, call: ToolCall, /) -> bool:
        """May take as long as a person does: the job's clocks stand still.

        It is cancelled if the CLI withdraws the request, and the job then goes on.
        """
        ...

    async def session(self, id: str, /) -> None:
        """The only way by which a session id leaves a driver."""
        ...


class Driver(Protocol):
    def inherits(self, variable: str, /) -> bool:
        """Whether a job needs this variable of the server's environment."""
        ...

    def unsupported(self, options: Options, /) -> list[str]:
        """The fields of `options` that it cannot honour. A job with any of them fails."""
        ...

    async def run(self, job: Job, listener: JobListener, /) -> JobResult:
        """To stop it, cancel the task: its processes have ended when the task has."""
        ...


def set_besides(options: Options, *honoured: str) -> list[str]:
    """The options that are set, and are not among those honoured."""
    defaults = vars(Options())
    return [k for k, value in vars(options).items() if value != defaults[k] and k not in honoured]
