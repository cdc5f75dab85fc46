"""What each driver can do, so that `apply` can refuse a step that none of them could run."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

Provider = Literal["shell", "claude", "codex", "surefoot"]


@dataclass(frozen=True)
class Capabilities:
    multi_turn: bool = False
    tool_hosting: Literal["none", "stdio", "http"] = "none"
    session_resume: bool = False
    permission_events: bool = False
    guaranteed_cancel: bool = True
    sandboxable: bool = True


CAPABILITIES: Mapping[str, Capabilities] = {
    "shell": Capabilities(),
    "claude": Capabilities(
        multi_turn=True, tool_hosting="stdio", session_resume=True, permission_events=True
    ),
    "codex": Capabilities(session_resume=True),
    "surefoot": Capabilities(
        multi_turn=True, tool_hosting="stdio", session_resume=True, permission_events=True
    ),
}
