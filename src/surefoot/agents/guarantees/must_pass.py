from collections.abc import Sequence

from surefoot.agents.prompts import prompt
from surefoot.kernel.guarantee import Guarantee, Unmet
from surefoot.kernel.run import Run
from surefoot.kernel.tokens import clip
from surefoot.tools.command import run_command

SECONDS = 600
REMINDERS = 3


class MustPass(Guarantee):
    """Each command exits with 0: the agent's own, and those given with `--must-pass`."""

    def __init__(self, commands: Sequence[str] = ()) -> None:
        self._commands = commands

    async def check(self, run: Run) -> Unmet | None:
        asked = (command for request in run.state.requests for command in request.must_pass)
        for command in dict.fromkeys([*self._commands, *asked]):
            finished = await run_command(run, command, SECONDS)
            if finished.code != 0:
                # Test runners say what matters last.
                tail = clip(finished.output[::-1], min(run.window // 8, 2000))[::-1]
                reason = prompt("must_pass", command=command, code=finished.code, output=tail)
                return Unmet(reason, reminders=REMINDERS, subject=command)
        return None
