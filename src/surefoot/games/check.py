"""From a folder to a verdict: read it, play it, judge it."""

import asyncio
from pathlib import Path
from typing import TYPE_CHECKING

from surefoot.games.chromium import open_browser
from surefoot.games.files import require_folder
from surefoot.games.gates import Recordings, Trial, verdict_of
from surefoot.games.inputs import FPS, Policy
from surefoot.games.modules import ModuleScan, scan_modules
from surefoot.games.plays import play_for_state, play_idle, play_to_ending
from surefoot.games.project import Game, read_game
from surefoot.games.sources import sources, version_of
from surefoot.games.verdict import Gate, Verdict, write_verdict
from surefoot.kernel.errors import BadInput

if TYPE_CHECKING:
    from playwright.async_api import Browser

RANDOM_PLAY = Policy(policy="random", frames=30 * FPS)
RANDOM_SEEDS = (1, 2)


async def check(folder: Path, *, browser: "Browser | None" = None) -> Verdict:
    """Runs every gate, and leaves the verdict and its screenshots in the folder."""
    require_folder(folder)
    plays = version = None
    try:
        version = version_of(await asyncio.to_thread(sources, folder))
        game = read_game(folder)
    except BadInput as error:
        gates = [
            Gate(name="schema", layer="static", status="fail", evidence=str(error)),
            Gate(name="builds", layer="static", status="skipped", evidence="schema failed."),
        ]
    else:
        async with open_browser(browser) as browser:
            modules = await scan_modules(browser, game)
            plays = None if modules.faults else await _record(browser, game)
        said = f"{', '.join(['game.json', *game.project.tables.values()])}: valid."
        gates = [
            Gate(name="schema", layer="static", status="pass", evidence=said),
            _builds(modules),
        ]
    shots = [shot for play in plays or () for shot in play.shots]
    seen = {"version": version, "screenshots": [shot.path for shot in shots]}
    verdict = verdict_of(gates, plays).model_copy(update=seen)
    await asyncio.to_thread(write_verdict, folder, verdict, shots)
    return verdict


def _builds(modules: ModuleScan) -> Gate:
    faults = " ".join([*modules.faults, *modules.missing][:8])
    said = faults or f"Modules parsed: {modules.modules}. Assets found: {modules.assets}."
    return Gate(name="builds", layer="static", status="fail" if faults else "pass", evidence=said)


async def _record(browser: "Browser", game: Game) -> Recordings:
    """Two pages at a time. Each line of plays stops early, since a hang takes seconds to prove."""
    project = game.project
    plays = Recordings()

    async def win_then_idle() -> None:
        plays.win = await play_to_ending(browser, game, "win", project.plays.win)
        if plays.win.ran_to_end:
            plays.idle = await play_idle(browser, game, plays.win)
            plays.random = [
                await play_for_state(browser, game, f"random-{seed}", RANDOM_PLAY, seed)
                for seed in (RANDOM_SEEDS if project.invariants else ())
            ]

    async def lose_then_trials() -> None:
        plays.lose = await play_to_ending(browser, game, "lose", project.plays.lose)
        if plays.lose.ran_to_end:
            plays.trials = await _trials(browser, game)

    await asyncio.gather(win_then_idle(), lose_then_trials())
    return plays


async def _trials(browser: "Browser", game: Game) -> list[Trial]:
    trials: list[Trial] = []
    for number, coupling in enumerate(game.project.couplings, 1):
        shared = next((each.usual for each in trials if each.coupling.play == coupling.play), None)
        usual = shared or await play_for_state(browser, game, f"usual-{number}", coupling.play)
        altered = await play_for_state(
            browser, game.altered(coupling), f"altered-{number}", coupling.play
        )
        trials.append(Trial(coupling, usual, altered))
    return trials
