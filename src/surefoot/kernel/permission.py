"""An approval card for something that is no tool call, such as a check with no sandbox."""

import json

from surefoot.kernel import events as e
from surefoot.kernel.model import Call, new_id
from surefoot.kernel.prompts import prompt
from surefoot.kernel.run import Run

CALL = "permission"
"""A card holds up a call. This one does nothing but succeed, if the answer is yes."""


def ask(run: Run, request: str, title: str) -> e.Asked:
    call = Call(CALL, _arguments(request))
    run.journal.record(e.Called(call))
    run.journal.record(
        card := e.Asked(new_id("card"), "approval", title, e.APPROVAL_OPTIONS, call.id)
    )
    return card


def granted(run: Run, request: str, title: str) -> bool | None:
    """Asks once in a run. None until the answer is there: return, and the run waits for it."""
    asked = (CALL, _arguments(request))
    for pending in run.state.open.values():
        if pending.by_harness and (pending.call.name, pending.call.arguments) == asked:
            return True if pending.approved else None
    ours = {event.call.id for event in run.state.events if isinstance(event, e.Called)}
    for outcome in run.state.outcomes:
        answered = outcome.call.id in ours and outcome.text != prompt("dismissed")
        if answered and (outcome.call.name, outcome.call.arguments) == asked:
            return not outcome.error
    ask(run, request, title)
    return None


def _arguments(request: str) -> str:
    return json.dumps({"request": request}, ensure_ascii=False)
