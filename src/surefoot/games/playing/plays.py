"""The plays that a check makes of a game."""

from pathlib import Path
from typing import TYPE_CHECKING

from surefoot.games.chromium import open_browser
from surefoot.games.inputs import FPS, Hold, Play
from surefoot.games.playing.devices import DeviceEvent
from surefoot.games.playing.recorder import SEED, Recorder, open_recorder, setup_for
from surefoot.games.playing.recording import Recording
from surefoot.games.playing.restarts import try_restart
from surefoot.games.project import Game, read_game
from surefoot.kernel.errors import BadInput

if TYPE_CHECKING:
    from playwright.async_api import Browser

SHOT_AFTER_INPUTS = (1, 4, 16, 64)
GRACE_FRAMES = FPS // 2
LATCH_FRAMES = 10 * FPS
IDLE_FRAMES = 60 * FPS
NEWS_FRAMES = (GRACE_FRAMES, 3 * FPS // 2, 4 * FPS)
"""When, after an ending, to look for the words that tell of it."""


async def play_to_ending(browser: "Browser", game: Game, name: str, play: Play) -> Recording:
    """A play that should end the game, ten idle seconds after it, and a try at playing again."""
    setup = setup_for(game, play, things=True, looks=True)
    async with open_recorder(browser, game, name, setup) as recorder:
        probe, recording = recorder.probe, recorder.recording
        await recorder.boot()
        if name == "win":
            await recorder.take_shot()
        await recorder.follow(play, SHOT_AFTER_INPUTS if name == "win" else ())
        await recorder.send(probe.devices.events_of(Hold(), probe.report.frame))
        await probe.run_to(probe.report.frame + GRACE_FRAMES, stop_at_ending=True)
        if ending := probe.report.ending:
            await _read_ending(recorder, ending.frame)
            await probe.run_to(ending.frame + LATCH_FRAMES)
        if not ending or probe.report.relapse:
            await recorder.take_shot()
        recording.sightings = await probe.sightings()
        recorder.close()
        if ending and recording.ran_to_end and not (recording.errors or probe.report.relapse):
            recording.restart = await try_restart(probe, recording, keys_first=name != "win")
    return recorder.recording


async def _read_ending(recorder: Recorder, ended: int) -> None:
    probe, recording = recorder.probe, recorder.recording
    # A game may say so a little before its state does.
    given = [at for at, _ in recording.inputs if at < ended] or [0]
    for frames in NEWS_FRAMES:
        # By the last look, what came in answer to an earlier input has faded.
        after = given[0] + GRACE_FRAMES if frames == NEWS_FRAMES[-1] else given[-1]
        since = max(ended - 2 * FPS, 2, min(after, given[-1]))
        await probe.run_to(ended + frames)
        recording.news = await probe.news(since)
        if any(each.startswith('"') for each in recording.news):
            break
    await recorder.take_shot()


async def play_idle(browser: "Browser", game: Game, win: Recording) -> Recording:
    """No input, with shots of the same frames as the win play, and then a minute more."""
    async with open_recorder(browser, game, "idle", setup_for(game)) as recorder:
        probe, shots = recorder.probe, recorder.recording.shots
        await recorder.boot()
        for shot in win.shots[1:]:
            await probe.run_to(shot.frame)
            await recorder.take_shot()
            if shots[-1].state != shot.state and shots[-1].pixel_hash != shot.pixel_hash:
                break  # That input matters is proved, and pictures are slow.
        if all(shot.blank for shot in (*shots, *win.shots[:-1])):
            # It may be fading in.
            await probe.run(3 * FPS)
            await recorder.take_shot()
        await probe.run_to(win.last_frame + IDLE_FRAMES, stop_at_ending=True)
        if probe.report.ending and probe.report.ending.what == "won":
            await recorder.take_shot()
    return recorder.recording


async def play_for_state(
    browser: "Browser", game: Game, name: str, play: Play, seed: int = SEED
) -> Recording:
    """A play for its state alone. It is photographed only if it breaks an invariant."""
    async with open_recorder(browser, game, name, setup_for(game, play), seed) as recorder:
        await recorder.boot()
        await recorder.follow(play)
        if recorder.probe.report.violation:
            await recorder.take_shot()
    return recorder.recording


async def replay(
    browser: "Browser", game: Game, name: str, events: list[DeviceEvent], frames: int
) -> Recording:
    """Sends the events up to a frame, and follows the spec's things."""
    async with open_recorder(browser, game, name, setup_for(game, things=True)) as recorder:
        await recorder.boot()
        await recorder.send(event for event in events if event.frame < frames)
        await recorder.probe.run_to(frames)
        recorder.recording.sightings = await recorder.probe.sightings()
    return recorder.recording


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
    setup = setup_for(game, inputs)
    async with (
        open_browser(browser) as browser,
        open_recorder(browser, game, "given", setup, seed) as recorder,
    ):
        await recorder.boot()
        await recorder.follow(inputs)
        await recorder.take_shot()
    return recorder.recording
