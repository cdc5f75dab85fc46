"""Playing a game, and the record of what happened."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from surefoot.games.chromium import open_browser
from surefoot.games.inputs import FPS, Input, Play, Policy, Wait
from surefoot.games.policies import POLICIES, REACTION_FRAMES, offered_actions
from surefoot.games.probe import INPUT_FRAMES, Finding, Hung, Probe, Report, open_probe
from surefoot.games.project import Game, read_game
from surefoot.games.screenshots import Shot
from surefoot.kernel.errors import BadInput

if TYPE_CHECKING:
    from playwright.async_api import Browser

SEED = 1
SHOT_AFTER_INPUTS = (1, 16, 64)
GRACE_FRAMES = FPS // 2
LATCH_FRAMES = 10 * FPS
IDLE_FRAMES = 60 * FPS


@dataclass
class Recording:
    name: str = ""
    """Empty if it was not played."""
    report: Report = field(default_factory=Report)
    """As it was at the end."""
    inputs: list[tuple[int, Input]] = field(default_factory=list)
    """Each with the frame at which it was given. Waits are left out."""
    shots: list[Shot] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)
    hung: str | None = None

    @property
    def errors(self) -> list[str]:
        thrown = [f"{self.place(error.frame)}: {error.what}" for error in self.report.errors]
        return thrown + [f"In the {self.name} play: {refusal}" for refusal in self.refusals]

    @property
    def ran_to_end(self) -> bool:
        """Whether the game ran to the end of it, with a state that can be read."""
        report = self.report
        return report.booted and not (self.hung or report.stalled_since or report.malformed)

    def place(self, frame: int) -> str:
        where = f"In the {self.name} play at frame {frame}"
        if given := [step for at, step in self.inputs if at <= frame]:
            return f"{where}, after the input {given[-1].model_dump_json(exclude_defaults=True)}"
        return where


class _PlayOver(Exception):
    """There is nothing more to play. The report says why."""


class Player:
    """Plays one page, and keeps its recording."""

    def __init__(self, probe: Probe, recording: Recording, seed: int) -> None:
        self.probe, self.recording, self._random = probe, recording, Random(seed)

    async def boot(self) -> None:
        await self.probe.boot()
        if not self.probe.report.booted:
            raise _PlayOver
        await self.probe.run(INPUT_FRAMES)

    async def follow(self, play: Play, shots: tuple[int, ...] = ()) -> None:
        """Stops at an ending, since a further tap might mean "play again"."""
        for step in self._decide(play) if isinstance(play, Policy) else play:
            if self.probe.report.ending:
                return
            if not isinstance(step, Wait):
                self.recording.inputs.append((self.probe.report.frame, step))
            await self.probe.send_input(step)
            if not isinstance(step, Wait) and len(self.recording.inputs) in shots:
                await self.take_shot()

    async def take_shot(self) -> None:
        png, report = await self.probe.screenshot(), self.probe.report
        self.recording.shots.append(Shot(self.recording.name, report.frame, report.state, png))

    def _decide(self, play: Policy) -> Iterator[Input]:
        while (report := self.probe.report).frame < play.frames:
            try:
                actions = offered_actions(report.state)
            except BadInput as error:
                report.malformed = Finding(frame=report.frame, what=str(error).rstrip("."))
                raise _PlayOver from None
            if name := POLICIES[play.policy](report.state or {}, list(actions), self._random):
                yield actions[name]
            yield Wait(wait=max(0, min(REACTION_FRAMES, play.frames - self.probe.report.frame)))


@asynccontextmanager
async def _playing(
    browser: "Browser", game: Game, name: str, seed: int = SEED
) -> AsyncIterator[Player]:
    """If the page hangs or does not boot, the block ends there and the recording says so."""
    recording = Recording(name)
    async with open_probe(browser, game, seed) as probe:
        try:
            yield Player(probe, recording, seed)
        except Hung as hung:
            recording.hung = str(hung)
        except _PlayOver:
            pass
        recording.report, recording.refusals = probe.report, sorted(probe.site.refusals)[:5]


async def play_to_ending(browser: "Browser", game: Game, name: str, play: Play) -> Recording:
    """A play that should end the game, and ten idle seconds after it."""
    async with _playing(browser, game, name) as player:
        await player.boot()
        await player.follow(play, SHOT_AFTER_INPUTS if name == "win" else ())
        await player.probe.run(GRACE_FRAMES)
        await player.take_shot()
        if player.probe.report.ending:
            await player.probe.run(LATCH_FRAMES)
            if player.probe.report.relapse:
                await player.take_shot()
    return player.recording


async def play_idle(browser: "Browser", game: Game, win: Recording) -> Recording:
    """No input, with shots of the same frames as the win play, and then a minute more."""
    async with _playing(browser, game, "idle") as player:
        probe, shots = player.probe, player.recording.shots
        await player.boot()
        for shot in win.shots:
            await probe.run_to(shot.frame)
            await player.take_shot()
        if all(shot.blank for shot in shots):
            # It may be fading in.
            await probe.run(3 * FPS)
            await player.take_shot()
        await probe.run_to(probe.report.frame + IDLE_FRAMES, stop_at_ending=True)
        if probe.report.ending and probe.report.frame > shots[-1].frame:
            await player.take_shot()
    return player.recording


async def play_for_state(
    browser: "Browser", game: Game, name: str, play: Play, seed: int = SEED
) -> Recording:
    """A play for its state alone. It is photographed only if it breaks an invariant."""
    async with _playing(browser, game, name, seed) as player:
        await player.boot()
        await player.follow(play)
        if player.probe.report.violation:
            await player.take_shot()
    return player.recording


async def play(
    folder: Path, inputs: Play, *, seed: int = SEED, browser: "Browser | None" = None
) -> Recording:
    """Plays from the start, frame for frame as a check would, and writes nothing.

    The one shot holds the last picture and state. There is none if the page hung or did not boot.
    """
    game = read_game(folder)
    try:
        game.project.validate_play(inputs)
    except ValueError as error:
        raise BadInput(f"Cannot play that: {error}.") from None
    async with open_browser(browser) as browser, _playing(browser, game, "given", seed) as player:
        await player.boot()
        await player.follow(inputs)
        await player.take_shot()
    return player.recording
