"""After an ending: finding the way to play again, and seeing whether the game survives it."""

from dataclasses import replace

from surefoot.games.inputs import FPS, Input, Key, Tap
from surefoot.games.playing.probe import Hung, Probe
from surefoot.games.playing.recording import Recording, Restart

USUAL_KEYS = ("Space", "Enter", "r")
ANSWER_FRAMES = 75
"""The screen may fade out first."""
SECOND_GAME_FRAMES = 10 * FPS


async def try_restart(probe: Probe, first: Recording, *, keys_first: bool) -> Restart | None:
    """Tries what a player might, until the ending is gone. None if nothing does that."""
    ways = await probe.ways()
    taps = [Tap(tap=point) for point in (*ways.taps, probe.centre)]
    keys = [Key(key=key) for key in dict.fromkeys((*USUAL_KEYS, *ways.letters))]
    steps = [*keys, *taps] if keys_first else [*taps, *keys]
    was_told = await _still_tells(probe, first)
    for step in steps:
        try:
            if await _restarts(probe, first, step):
                return Restart(step, _faults(probe))
        except Hung as hung:
            return Restart(step, [f"Then {hung}."])
    if was_told and not await _still_tells(probe, first):
        return Restart(
            steps[0], [f"The ending left the screen, but the game stays {first.outcome}."]
        )
    return None


async def _still_tells(probe: Probe, first: Recording) -> bool:
    return not set(first.news).isdisjoint(await probe.news(0))


def _faults(probe: Probe) -> list[str]:
    if probe.site.reloaded:
        return []
    faults = [error.what for error in probe.report.errors] + sorted(probe.site.refusals)
    return faults or (["Frames stopped coming."] if probe.report.stalled_since else [])


async def _restarts(probe: Probe, first: Recording, step: Input) -> bool:
    for event in probe.devices.events_of(step, probe.report.frame):
        await probe.send(event)
    await probe.run(ANSWER_FRAMES)
    if probe.site.reloaded or probe.report.errors:
        return True
    if not probe.report.relapse:
        return False
    # What the first game left behind may throw only once the second is played.
    began = probe.report.frame
    for event in first.events:
        if event.frame < SECOND_GAME_FRAMES:
            await probe.send(replace(event, frame=began + event.frame))
    await probe.run_to(began + min(first.last_frame + FPS, SECOND_GAME_FRAMES))
    return True
