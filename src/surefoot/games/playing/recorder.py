"""Playing one page, and keeping its recording."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from pydantic import RootModel

from surefoot.games.inputs import Input, Play, Player, Policy, Wait
from surefoot.games.json_files import as_json, parse
from surefoot.games.playing.devices import INPUT_FRAMES, DeviceEvent
from surefoot.games.playing.probe import Hung, Probe, Setup, open_probe
from surefoot.games.playing.recording import Recording
from surefoot.games.playing.sightings import Finding
from surefoot.games.project import Game
from surefoot.games.screenshots import Shot
from surefoot.kernel.errors import BadInput

if TYPE_CHECKING:
    from playwright.async_api import Browser

SEED = 1


class _Chosen(RootModel[Input]):
    pass


class _NotBooted(Exception):
    pass


class Recorder:
    def __init__(self, probe: Probe, recording: Recording) -> None:
        self.probe, self.recording = probe, recording
        self._is_closed = False

    async def boot(self) -> None:
        await self.probe.boot()
        if not self.probe.report.booted:
            raise _NotBooted
        await self.probe.run(INPUT_FRAMES)

    async def follow(self, play: Play, shots: tuple[int, ...] = ()) -> None:
        """Stops at an ending, since a further tap might mean "play again".

        `shots` are the numbers of the inputs after which to take one.
        """
        probe, given = self.probe, self.recording.inputs
        async for step in self._steps(play):
            if isinstance(step, Wait):
                await probe.run_to(probe.report.frame + step.wait, stop_at_ending=True)
                continue
            given.append((probe.report.frame, step))
            await self.send(probe.devices.events_of(step, probe.report.frame))
            # A player's pause is the page's to keep, which saves a call.
            if isinstance(play, list) or len(given) in shots:
                await probe.run(INPUT_FRAMES)
            if len(given) in shots:
                await self.take_shot()

    async def send(self, events: Iterable[DeviceEvent]) -> None:
        for event in events:
            self.recording.events.append(event)
            await self.probe.send(event)

    async def take_shot(self) -> None:
        png, report = await self.probe.screenshot(), self.probe.report
        self.recording.shots.append(Shot(self.recording.name, report.frame, report.state, png))

    def close(self) -> None:
        """Nothing that happens from now on is part of the play."""
        if not self._is_closed:
            self._is_closed = True
            self.recording.report = self.probe.report
            self.recording.refusals = sorted(self.probe.site.refusals)[:5]

    async def _steps(self, play: Play) -> AsyncIterator[Input]:
        if isinstance(play, list):
            for step in play:
                if not self.probe.report.ending:
                    yield step
            return
        source = play.player if isinstance(play, Player) else "state.actions"
        while (chosen := await self.probe.choose(play.frames)) is not None:
            try:
                step = parse(_Chosen, as_json(chosen).decode(), source).root
            except BadInput as error:
                self.recording.bad_input = Finding(frame=self.probe.report.frame, what=str(error))
                return
            yield step


def setup_for(
    game: Game, play: Play | None = None, *, things: bool = False, looks: bool = False
) -> Setup:
    spec = game.spec if things else None
    return Setup(
        invariants=game.project.invariants,
        player=game.source_of(play) if isinstance(play, Player) else None,
        policy=play.policy if isinstance(play, Policy) else None,
        things=spec.counts() if spec else {},
        self_touching=spec.self_touching() if spec else [],
        looks=looks,
    )


@asynccontextmanager
async def open_recorder(
    browser: "Browser", game: Game, name: str, setup: Setup, seed: int = SEED
) -> AsyncIterator[Recorder]:
    """If the page hangs or does not boot, the block ends there and the recording says so."""
    async with open_probe(browser, game, seed, setup) as probe:
        recorder = Recorder(probe, Recording(name))
        try:
            yield recorder
        except Hung as hung:
            recorder.recording.hung = str(hung)
        except _NotBooted:
            pass
        recorder.close()
