"""Which plays a check makes, and in what order."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING

from surefoot.games import careless
from surefoot.games.controls import variation
from surefoot.games.inputs import FPS, Input, Play, Policy
from surefoot.games.plays import play_for_state, play_idle, play_to_ending, replay
from surefoot.games.project import Game
from surefoot.games.recorder import SEED
from surefoot.games.recording import Recording, Recordings, Trial

if TYPE_CHECKING:
    from playwright.async_api import Browser

RANDOM_PLAY = Policy(policy="random", frames=30 * FPS)
RANDOM_SEEDS = (1, 2)


class Schedule:
    """Two pages at a time. Nothing follows a play that hung, since that takes seconds to prove."""

    def __init__(self, browser: "Browser", game: Game) -> None:
        self._browser, self._game, self._plays = browser, game, Recordings()

    async def record(self) -> Recordings:
        plays = self._plays
        await asyncio.gather(self._win_and_idle(), self._lose_and_couplings())
        if all(play.ran_to_end for play in plays):
            start = careless.opening(plays.win, plays.idle)
            await asyncio.gather(self._careless(start), self._controls(has_opening=bool(start)))
        return plays

    async def _win_and_idle(self) -> None:
        browser, game, plays = self._browser, self._game, self._plays
        plays.win = await play_to_ending(browser, game, "win", game.project.plays.win)
        if plays.win.ran_to_end:
            plays.idle = await play_idle(browser, game, plays.win)

    async def _lose_and_couplings(self) -> None:
        browser, game, plays = self._browser, self._game, self._plays
        plays.lose = await play_to_ending(browser, game, "lose", game.project.plays.lose)
        if not plays.lose.ran_to_end:
            return
        for number, coupling in enumerate(game.project.couplings, 1):
            shared = (each.usual for each in plays.trials if each.coupling.play == coupling.play)
            usual = next(shared, None) or await self._play(f"usual-{number}", coupling.play)
            altered = await play_for_state(
                browser, game.altered(coupling), f"altered-{number}", coupling.play
            )
            plays.trials.append(Trial(coupling, usual, altered))

    async def _careless(self, start: list[Input]) -> None:
        project, plays = self._game.project, self._plays
        if (win := plays.win).outcome == "won" and plays.idle.outcome != "won":
            plays.arbitrary = await self._while_it_wins(
                "arbitrary", lambda attempt: careless.arbitrary(project, win, start, attempt)
            )
            plays.shortcuts = await self._while_it_wins(
                "shortcut", lambda attempt: careless.shortcut(win, start, attempt)
            )

    async def _while_it_wins(
        self, name: str, inputs_for: Callable[[int], list[Input] | None]
    ) -> list[Recording]:
        tries: list[Recording] = []
        for attempt in careless.TRIES:
            if (inputs := inputs_for(attempt)) and all(play.outcome == "won" for play in tries):
                tries.append(await self._play(f"{name}-{attempt + 1}", inputs, SEED + 1 + attempt))
        return tries

    async def _controls(self, *, has_opening: bool) -> None:
        browser, game, plays = self._browser, self._game, self._plays
        for seed in RANDOM_SEEDS if game.project.invariants else ():
            plays.random.append(await self._play(f"random-{seed}", RANDOM_PLAY, seed))
        lines = game.spec.controls if game.spec else []
        wanted = ((each, name) for line in lines for each in line.inputs for name in line.names)
        for control, thing in dict.fromkeys(wanted):
            seen = plays.win.sightings.things.get(thing)
            if seen and seen.trace:
                varied = variation(game.project, plays.win, control, thing, has_opening=has_opening)
                if varied:
                    name = f"{control}-{len(plays.controls) + 1}"
                    plays.controls[control, thing] = await replay(
                        browser, game, name, varied.events, varied.frames
                    )

    async def _play(self, name: str, play: Play, seed: int = SEED) -> Recording:
        return await play_for_state(self._browser, self._game, name, play, seed)
