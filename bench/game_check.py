"""How fast the probe plays, and whether a check gives the same answer every time.

uv run python bench/game_check.py [RUNS]
"""

import asyncio
import os
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from surefoot.games.check import check
from surefoot.games.chromium import open_browser
from surefoot.games.inputs import FPS
from surefoot.games.playing.recorder import open_recorder, setup_for
from surefoot.games.project import read_game

ROOT = Path(__file__).parents[1]
FIXTURE = ROOT / "examples" / "games" / "mini-goose"
PLAYED = ROOT / "bench" / "games" / "honest" / "breakout"
PLAYS = ((FIXTURE, "lose"), (FIXTURE, "win"), (PLAYED, "win"))


async def speed(folder: Path, name: str, *, is_inspected: bool) -> str:
    """The median of five. An inspected play also has its display list and pixels read."""
    game, speeds = read_game(folder), []
    play = getattr(game.project.plays, name)
    setup = setup_for(game, play, things=is_inspected, looks=is_inspected)
    async with open_browser() as browser:
        for _ in range(5):
            async with open_recorder(browser, game, name, setup) as recorder:
                await recorder.boot()
                began = time.perf_counter()
                await recorder.follow(play)
                played, inputs = recorder.probe.report.frame / FPS, len(recorder.recording.inputs)
                speeds.append(played / (time.perf_counter() - began))
    said = f"{inputs} inputs in {played:.0f} s at {statistics.median(speeds):.0f} times real time"
    return f"{folder.name}, {name}{', inspected' if is_inspected else ''}: {said}"


async def checks(folder: Path, runs: int) -> None:
    walls, outcomes = [], []
    for run in range(1, runs + 1):
        began = time.perf_counter()
        verdict = await check(folder)
        walls.append(time.perf_counter() - began)
        shots = sorted(folder.glob("verdict-shots/*.png"))
        outcomes.append((verdict, [shot.read_bytes() for shot in shots]))
        result = "passed" if verdict.passed else "FAILED"
        print(
            f"check {run}: {result}, {walls[-1]:.1f} s, load {os.getloadavg()[0]:.1f}", flush=True
        )
    print(f"median {statistics.median(walls):.1f} s, with the start of the browser")
    print(f"same verdict, evidence and screenshots: {outcomes.count(outcomes[0])} of {runs}")


async def main(runs: int) -> None:
    for folder, name in PLAYS:
        for is_inspected in (False, True):
            print(await speed(folder, name, is_inspected=is_inspected), flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        await checks(Path(shutil.copytree(FIXTURE, Path(scratch) / "game")), runs)


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 10))
