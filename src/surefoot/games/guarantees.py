"""What holds of the writer's run: the gates pass, and it changes nothing but the game."""

import asyncio
from collections.abc import Mapping
from typing import Any

from surefoot.games.prompts import prompt
from surefoot.games.request import GameRequest
from surefoot.games.rounds import (
    check_version,
    note_write,
    publish,
    restore_best,
    rounds,
    set_best_aside,
)
from surefoot.games.sources import LAST_DRAFT, is_source, write_starting_files
from surefoot.games.tools import WRITING
from surefoot.games.verdict import VERDICT, Verdict
from surefoot.kernel.errors import ToolError
from surefoot.kernel.events import Climbed
from surefoot.kernel.guarantee import Guarantee, Unmet
from surefoot.kernel.run import Run
from surefoot.tools.workspace import inside, relative

REMINDERS = 3
"""For one version. A model that keeps changing the game goes on until a breaker trips."""
_STUCK = f"The writer left the game unchanged after {REMINDERS} reminders."


class GatesPass(Guarantee):
    async def start(self, run: Run) -> None:
        origin = GameRequest.of(run.state.started).origin
        await asyncio.to_thread(write_starting_files, run.workspace, origin)
        if origin:
            await check_version(run)  # The version to fall back on.

    async def check(self, run: Run) -> Unmet | None:
        if any(isinstance(event, Climbed) and event.rung == "do" for event in run.state.events):
            faults = [gate for gate in rounds(run)[-1].verdict.gates if gate.status == "fail"]
            stuck = "" if run.state.counts.halted else _STUCK
            draft = LAST_DRAFT if (run.workspace / LAST_DRAFT).is_dir() else ""
            return Unmet(prompt("kept", stuck=stuck, faults=faults, draft=draft), reminders=0)

        now = await check_version(run)
        if not now.verdict.passed:
            reason = prompt("verdict", verdict=now.verdict)
        elif GameRequest.of(run.state.started).origin and now.version == rounds(run)[0].version:
            reason = prompt("unchanged")
        elif halted := run.state.counts.halted:
            reason = halted.reason
        else:
            return None
        return Unmet(
            reason, reminders=REMINDERS, subject=now.version[:12], fix=lambda: _give_up(run)
        )


async def _give_up(run: Run) -> None:
    halted, best = run.state.counts.halted, await restore_best(run)
    reason = halted.reason if halted else _STUCK
    publish(run, Verdict(passed=False, gates=best.verdict.gates, reason=reason))


class OnlySourcesChange(Guarantee):
    async def intercept(self, run: Run, tool: str, arguments: Mapping[str, Any]) -> None:
        if tool not in WRITING:
            return
        path = relative(run, inside(run, arguments["path"]))
        if not is_source(path) or path.casefold().endswith(".golden.json"):
            raise ToolError(prompt("protected", path=path))
        await set_best_aside(run)
        note_write(run, path)
        # Should the run be cut short, no verdict may speak for files that it never saw.
        (run.workspace / VERDICT).unlink(missing_ok=True)
