"""Which plays a check makes, and in what order."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING

from surefoot.games.inputs import FPS, Input, Play, Policy
from surefoot.games.playing import careless
from surefoot.games.playing.controls import try_control
from surefoot.games.playing.devices import DeviceEvent
from surefoot.games.playing.plays import play_for_state, play_idle, play_to_ending, replay
from surefoot.games.playing.recorder import SEED
from surefoot.games.playing.recording import CouplingTrial, Recording, Recordings
from surefoot.games.project import Game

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
        await asyncio.gather(self._win_idle_and_random(), self._lose_and_couplings())
        if all(play.ran_to_end for play in plays):
            start = careless.opening(plays.win, plays.idle)
            await asyncio.gather(self._careless(start), self._controls(has_opening=bool(start)))
        return plays

    async def _win_idle_and_random(self) -> None:
        browser, game, plays = self._browser, self._game, self._plays
        plays.win = await play_to_ending(browser, game, "win", game.project.plays.win)
        if plays.win.ran_to_end:
            plays.idle = await play_idle(browser, game, plays.win)
            for seed in RANDOM_SEEDS if game.project.invariants else ():
                plays.random.append(await self._play(f"random-{seed}", RANDOM_PLAY, seed))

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
            plays.trials.append(CouplingTrial(coupling, usual, altered))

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

        async def again(control: str, events: list[DeviceEvent], frames: int) -> Recording:
            return await replay(browser, game, f"{control} control", events, frames)

        for line in game.spec.controls if game.spec else ():
            if line.is_checkable and plays.win.thing(line.names[0]).named:
                plays.controls += await try_control(
                    game.project, plays.win, line, again, has_opening=has_opening
                )

    async def _play(self, name: str, play: Play, seed: int = SEED) -> Recording:
        return await play_for_state(self._browser, self._game, name, play, seed)
