"""From a folder to a verdict: read it, play it, judge it."""

import asyncio
from collections.abc import Coroutine, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from surefoot.games.chromium import open_browser
from surefoot.games.gates import RULES, Recordings, Trial
from surefoot.games.inputs import FPS, Policy
from surefoot.games.modules import Survey, survey
from surefoot.games.plays import Recording, idle_beside, to_ending, unseen
from surefoot.games.project import Game, read_game, require_folder
from surefoot.games.verdict import Gate, Verdict, leave
from surefoot.kernel.errors import BadInput

if TYPE_CHECKING:
    from playwright.async_api import Browser

PAGES_AT_ONCE = 2
RANDOM_PLAY = Policy(policy="random", frames=30 * FPS)
RANDOM_SEEDS = (1, 2)


async def check(folder: Path, *, browser: "Browser | None" = None) -> Verdict:
    """Runs every gate, and leaves the verdict and its screenshots in the folder."""
    require_folder(folder)
    plays = None
    try:
        game = read_game(folder)
    except BadInput as error:
        gates = [
            Gate(name="schema", layer="static", status="fail", evidence=str(error)),
            Gate(name="builds", layer="static", status="skipped", evidence="schema failed."),
        ]
    else:
        async with open_browser(browser) as browser:
            modules = await survey(browser, game)
            plays = None if modules.faults else await _record(browser, game)
        said = f"{', '.join(['game.json', *game.project.tables.values()])}: valid."
        gates = [
            Gate(name="schema", layer="static", status="pass", evidence=said),
            _builds(modules),
        ]
    verdict = _judge(gates, plays)
    shots = [shot for play in plays or () for shot in play.shots]
    await asyncio.to_thread(leave, folder, verdict, shots)
    return verdict


def _builds(modules: Survey) -> Gate:
    faults = " ".join([*modules.faults, *modules.missing][:8])
    said = faults or f"Modules parsed: {modules.modules}. Assets found: {modules.assets}."
    return Gate(name="builds", layer="static", status="fail" if faults else "pass", evidence=said)


async def _record(browser: "Browser", game: Game) -> Recordings:
    """Stops after a round in which the game did not run: each hang takes seconds to prove."""
    project, unplayed = game.project, Recording("")
    win = await to_ending(browser, game, "win", project.plays.win)
    if not win.ran or win.report.malformed:
        return Recordings(win, unplayed, unplayed)
    lose, idle = await _together(
        [to_ending(browser, game, "lose", project.plays.lose), idle_beside(browser, game, win)]
    )
    plays = Recordings(win, lose, idle)
    if lose.ran and idle.ran:
        plays.trials = await _trials(browser, game)
        plays.random = await _together(
            unseen(browser, game, f"random-{seed}", RANDOM_PLAY, seed)
            for seed in (RANDOM_SEEDS if project.invariants else ())
        )
    return plays


async def _trials(browser: "Browser", game: Game) -> list[Trial]:
    couplings = game.project.couplings
    # Couplings that have the same play share its usual run.
    usual = {repr(coupling.play): coupling.play for coupling in couplings}
    recorded = await _together(
        [
            unseen(browser, game.altered(coupling), f"coupling-{number}", coupling.play)
            for number, coupling in enumerate(couplings, 1)
        ]
        + [unseen(browser, game, f"usual-{n}", play) for n, play in enumerate(usual.values(), 1)]
    )
    shared = dict(zip(usual, recorded[len(couplings) :], strict=True))
    return [
        Trial(coupling, shared[repr(coupling.play)], altered)
        for coupling, altered in zip(couplings, recorded, strict=False)
    ]


async def _together(plays: Iterable[Coroutine[Any, Any, Recording]]) -> list[Recording]:
    pages = asyncio.Semaphore(PAGES_AT_ONCE)

    async def in_turn(play: Coroutine[Any, Any, Recording]) -> Recording:
        async with pages:
            return await play

    return await asyncio.gather(*map(in_turn, plays))


def _judge(static: list[Gate], plays: Recordings | None) -> Verdict:
    gates = {gate.name: gate for gate in static}
    for rule in RULES:
        name, needs = rule.judge.__name__, rule.needs if plays else ("builds",)
        blocker = next((gates[need] for need in needs if gates[need].status != "pass"), None)
        if blocker:
            status = "skipped"
            evidence = f"{blocker.name} failed." if blocker.status == "fail" else blocker.evidence
        else:
            assert plays, "a game that builds is played"
            status, evidence = rule.judge(plays)
        gates[name] = Gate(name=name, layer=rule.layer, status=status, evidence=evidence)
    passed = all(gate.status != "fail" for gate in gates.values())
    return Verdict(passed=passed, gates=list(gates.values()))
