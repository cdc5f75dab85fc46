"""What holds of the writer's run: the gates pass, and it changes nothing but the game."""

import asyncio
from collections.abc import Mapping
from typing import Any

from surefoot.games.files import write
from surefoot.games.json_files import as_json
from surefoot.games.sources import is_source, sources, version_of
from surefoot.games.spec import SPEC
from surefoot.games.verdict import VERDICT
from surefoot.games.writer.briefing import prepare_draft, take_message
from surefoot.games.writer.draft import Draft
from surefoot.games.writer.kit_games import takes_kit
from surefoot.games.writer.making import leave_records
from surefoot.games.writer.notes import StandIn, since_request
from surefoot.games.writer.prompts import prompt
from surefoot.games.writer.rounds import EditedByHand, check_game, check_version, is_changed
from surefoot.games.writer.stand_in import stand_in
from surefoot.games.writer.tools import WRITING
from surefoot.kernel.errors import BadInput, ToolError
from surefoot.kernel.events import Climbed, Input, Replied, Requested
from surefoot.kernel.guarantee import Guarantee, Unmet
from surefoot.kernel.run import Run
from surefoot.tools.protected import holds_secrets
from surefoot.tools.workspace import inside, relative

REMINDERS = 3
"""For one version. A model that keeps changing the game goes on until a breaker trips."""
_STUCK = f"The writer left the game unchanged after {REMINDERS} reminders."


class GatesPass(Guarantee):
    async def start(self, run: Run) -> None:
        await prepare_draft(run)

    async def receive(self, run: Run, event: Input) -> None:
        if isinstance(event, Requested):
            await take_message(run, event)

    async def check(self, run: Run) -> Unmet | None:
        events, draft = since_request(run), Draft.of(run)
        if any(isinstance(event, Climbed) and event.rung == "do" for event in events):
            if (kit := StandIn.last(events)) is None or kit.refusal:
                return Unmet(await _why_stopped(run, kit), reminders=0)
        elif reason := await _fault(run):
            version = version_of(await asyncio.to_thread(sources, draft.folder))
            # Each message has reminders of its own.
            subject = version[:12] + "+" * (len(run.state.requests) - 1)
            return Unmet(reason, reminders=REMINDERS, subject=subject, fix=lambda: _finish(run))
        await asyncio.to_thread(draft.remove)
        return None

    async def fail(self, run: Run) -> None:
        leave_records(run, Draft.of(run).game)


async def _fault(run: Run) -> str | None:
    halted = run.state.counts.halted
    if halted and halted.breaker == "window":
        return halted.reason
    try:
        verdict = await check_version(run)
    except EditedByHand as edit:
        return str(edit)
    if not verdict.passed:
        return prompt("verdict", verdict=verdict)
    if not is_changed(run, await asyncio.to_thread(sources, run.workspace)):
        return prompt("unchanged")
    return halted and halted.reason


async def _finish(run: Run) -> None:
    """Tries a kit in the writer's place. A game that still fails is told why the work stopped."""
    game, halted = Draft.of(run).game, run.state.counts.halted
    if await asyncio.to_thread(_needs_kit, run):
        (kit := await stand_in(run)).record(run)
        if not kit.refusal:
            return
    if not (verdict := await check_game(run, game)).passed:
        stopped = verdict.model_copy(update={"reason": halted.reason if halted else _STUCK})
        write(game, VERDICT, as_json(stopped.model_dump()))


def _needs_kit(run: Run) -> bool:
    """Not once a budget is spent, nor once the writer has had a version pass."""
    draft, halted = Draft.of(run), run.state.counts.halted
    if halted and halted.breaker in ("tokens", "cost", "time"):
        return False
    has_written = any(isinstance(event, Replied) for event in since_request(run))
    has_passed = has_written and draft.brief is None and is_changed(run, sources(draft.game))
    return takes_kit(draft) and not has_passed


async def _why_stopped(run: Run, kit: StandIn | None) -> str:
    game, events = Draft.of(run).game, since_request(run)
    rung = next(x for x in events if isinstance(x, Climbed) and x.rung == "do")
    halted = run.state.counts.halted
    return prompt(
        "stopped",
        stuck="" if halted else _STUCK,
        fault="" if halted and rung.reason == halted.reason else rung.reason,
        refusal=kit and kit.refusal,
        passes=(await check_game(run, game)).passed,
        is_changed=is_changed(run, await asyncio.to_thread(sources, game)),
    )


class OnlySourcesChange(Guarantee):
    async def intercept(self, run: Run, tool: str, arguments: Mapping[str, Any]) -> None:
        if tool not in WRITING:
            return
        path = relative(run, inside(run, arguments["path"]))
        is_fixed = path.casefold().split("/")[0] == SPEC or path.casefold().endswith(".golden.json")
        if is_fixed or not is_source(path) or holds_secrets(Draft.of(run).game / path):
            raise ToolError(prompt("protected", path=path))
        try:
            for each in (path, relative(run, run.workspace / arguments["path"])):
                Draft.of(run).require_writable(each)
        except (BadInput, ValueError) as error:
            raise ToolError(f"Refused: {error}") from None
