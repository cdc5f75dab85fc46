"""A guarantee is a check with a ladder: remind, force the tool, do it, fail."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any

from surefoot.kernel.events import Input, Rung
from surefoot.kernel.fold import State

if TYPE_CHECKING:
    from surefoot.kernel.run import Run


@dataclass(frozen=True)
class Unmet:
    """Why the run may not stop yet, and which rungs could change that."""

    reason: str
    """The reminder that the model reads and, in the end, the reason that the run failed."""
    _: KW_ONLY
    reminders: int = 1
    tool: str | None = None
    """The tool to force when reminders have not helped."""
    fix: Callable[[], object] | None = None
    """Does the step in the model's place. May be async."""
    subject: str = ""
    """Each subject (a file, a command) climbs a ladder of its own."""


class Guarantee:
    """What must be true before a run may stop. Override `check`, and the others as needed.

    An instance may serve many runs, and a restart replaces it, so keep on it only what can be
    worked out again. What a method does through `run` is stored together with the fact that it
    ran, so it happens exactly once.
    """

    waits_for_children = True
    """Check only once the run's children have all returned."""

    @property
    def name(self) -> str:
        return type(self).__name__

    async def check(self, run: "Run") -> Unmet | None:
        """Called whenever the model stops. May also be a plain function, like the rest."""
        return None

    async def start(self, run: "Run") -> None:
        """Called once, before the model's first turn."""

    async def receive(self, run: "Run", event: Input) -> None:
        """Called for each message, card answer and child's result, before the model sees it."""

    async def fail(self, run: "Run") -> None:
        """Called before the run fails for its model's error or an unmet guarantee."""

    async def focus(self, run: "Run") -> Collection[str] | None:
        """Called before each turn. Return the only tools worth offering, or None for all."""
        return None

    async def intercept(self, run: "Run", tool: str, arguments: Mapping[str, Any]) -> str | None:
        """Called before each tool. Return a result in its place, or raise ToolError to refuse."""
        return None


def next_rung(state: State, guarantee: str, unmet: Unmet, *, model_may_speak: bool) -> Rung:
    def climbed(rung: Rung) -> int:
        return state.rungs[guarantee, unmet.subject, rung]

    if model_may_speak and climbed("remind") < unmet.reminders:
        return "remind"
    if model_may_speak and unmet.tool and not climbed("force"):
        return "force"
    if unmet.fix and not climbed("do"):
        return "do"
    return "fail"
