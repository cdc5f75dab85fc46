"""A guarantee that an agent's file can declare: a tool was called."""

import json
from collections.abc import Mapping
from functools import partial

from surefoot.agents.prompts import prompt
from surefoot.kernel.calls import tools_of
from surefoot.kernel.errors import ToolError
from surefoot.kernel.events import NO, Answered, Asked, Began
from surefoot.kernel.guarantee import Guarantee, Unmet
from surefoot.kernel.model import Outcome
from surefoot.kernel.run import Run
from surefoot.kernel.tool import Tool


class ToolCalled(Guarantee):
    """Reminds, forces the tool, and calls it in the model's place if the arguments are enough."""

    def __init__(self, tool: str, arguments: Mapping[str, object]) -> None:
        self._tool = tool
        self._arguments = arguments
        self._shown = json.dumps(arguments, ensure_ascii=False) if arguments else ""

    async def start(self, run: Run) -> None:
        run.tell(prompt("call_due", tool=self._tool, arguments=self._shown))

    async def check(self, run: Run) -> Unmet | None:
        tool = tools_of(run).get(self._tool)
        tries = [outcome for outcome in run.state.outcomes if outcome.call.name == self._tool]
        if any(not outcome.error and self._as_declared(tool, outcome) for outcome in tries):
            return None
        refused = bool(tries) and _refused(run, tries[-1])
        error = tries[-1].text if tries and tries[-1].error else ""
        reason = prompt(
            "call_missing", tool=self._tool, arguments=self._shown, error=error, refused=refused
        )
        subject = f"{self._tool} {self._shown}".strip()
        if refused:
            return Unmet(reason, reminders=0, subject=subject)
        # A failed call may have had its effect, so the harness never makes it again itself.
        began = tool and not tool.repeatable and any(_began(run, t) for t in tries if t.error)
        enough = _parsed(tool, json.dumps(self._arguments)) is not None
        fix = partial(run.call, self._tool, **self._arguments) if enough and not began else None
        forced = self._tool if tool and "outcome unknown" not in error else None
        return Unmet(reason, tool=forced, fix=fix, subject=subject)

    def _as_declared(self, tool: Tool | None, outcome: Outcome) -> bool:
        if not self._arguments:
            return True
        given = _parsed(tool, outcome.call.arguments) or {}
        return given == _parsed(tool, json.dumps({**given, **self._arguments}, default=str))


def _parsed(tool: Tool | None, arguments: str) -> dict[str, object] | None:
    try:
        return tool.parse(arguments) if tool else None
    except ToolError:
        return None


def _began(run: Run, outcome: Outcome) -> bool:
    return Began(outcome.call.id) in run.state.events


def _refused(run: Run, outcome: Outcome) -> bool:
    events = run.state.events
    cards = [e.card for e in events if isinstance(e, Asked) and e.call == outcome.call.id]
    return outcome.error and any(Answered(card, NO) in events for card in cards)
