from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from surefoot.kernel.errors import BadInput
from surefoot.kernel.guarantee import Guarantee

if TYPE_CHECKING:
    from surefoot.kernel.tool import Tool


@dataclass(frozen=True, kw_only=True)
class Agent:
    """A prompt, tools, model settings, limits and guarantees."""

    name: str
    prompt: str = ""
    description: str = ""
    """What the main agent reads when it picks whom to delegate to."""
    tools: "Sequence[Tool | str]" = ()
    """A string names a built-in tool, or an MCP server's: `mcp__SERVER[__TOOL]`."""
    skills: Sequence[str] = ()
    """The names of those that it may load. Here and in MCP names, `*` matches anything."""
    agents_md: bool = True
    """Whether a workspace's AGENTS.md is added to the prompt, if it has a built-in tool."""
    guarantees: Sequence[Guarantee] = ()
    model: Literal["chat", "light"] | None = "chat"
    """None: no model takes turns, and the guarantees do all the work."""
    temperature: float | None = None
    max_tokens: int | None = None
    """Of one reply."""
    max_turns: int = 50
    max_total_tokens: int | None = None
    max_cost_usd: float | None = None
    max_seconds: float | None = None
    """Time in the model, tools and guarantees. Waiting for a person or a child does not count."""

    def __post_init__(self) -> None:
        if self.model not in ("chat", "light", None):
            raise BadInput(
                f"Agent {self.name}: model should be 'chat' or 'light', not {self.model!r}. "
                "Give a provider's model to Harness."
            )
        for field in ("tools", "skills", "guarantees"):
            if isinstance(getattr(self, field), str | Guarantee):
                raise BadInput(f"Agent {self.name}: {field} should be a list.")
        for each in self.guarantees:
            if not isinstance(each, Guarantee):  # pyright: ignore[reportUnnecessaryIsInstance]
                raise BadInput(f"Agent {self.name}: {each!r} is not an instance of Guarantee.")
