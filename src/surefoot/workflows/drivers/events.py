"""What a driver reports while it runs, in no provider's words."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Output:
    """A piece of what the process printed, other than its events."""

    stream: Literal["stdout", "stderr"]
    text: str


@dataclass(frozen=True)
class AssistantText:
    text: str


@dataclass(frozen=True)
class ToolCall:
    id: str
    tool: str
    arguments: str
    """JSON, unless it was too long and has been clipped."""


@dataclass(frozen=True)
class ToolResult:
    id: str
    text: str
    error: bool


@dataclass(frozen=True)
class RequestFailed:
    """A request to the provider failed. The CLI may try again."""

    reason: str


@dataclass(frozen=True)
class PermissionDenied:
    tool: str


@dataclass(frozen=True)
class Notice:
    """A warning from the driver or the CLI, which does not stop the job."""

    text: str


DriverEvent = (
    Output | AssistantText | ToolCall | ToolResult | RequestFailed | PermissionDenied | Notice
)
