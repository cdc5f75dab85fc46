"""How fast the probe plays, and whether a check gives the same answer every time.

uv run python bench/game_check.py [RUNS]
"""

import asyncio
import ctypes
import os
import shutil
import statistics
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from surefoot.games.check import check
from surefoot.games.chromium import open_browser
from surefoot.games.inputs import FPS
from surefoot.games.plays import SEED, Player, Recording
from surefoot.games.probe import open_probe
from surefoot.games.project import read_game

FIXTURE = Path(__file__).parents[1] / "examples" / "games" / "mini-goose"
PR_SET_CHILD_SUBREAPER = 36


def own_cpu() -> float:
    """Of this process and of all that it started, once they have ended."""
    with suppress(ChildProcessError):
        while True:
            os.wait()
    return sum(os.times()[:4])


async def speed(folder: Path) -> None:
    game = read_game(folder)
    async with open_browser() as browser:
        for name, play in (("win", game.project.plays.win), ("lose", game.project.plays.lose)):
            async with open_probe(browser, game, SEED) as probe:
                player = Player(probe, Recording(name), SEED)
                await player.boot()
                began = time.perf_counter()
                await player.follow(play)
                wall, played = time.perf_counter() - began, probe.report.frame / FPS
            print(
                f"{name} play: {played:.0f} s of game and {len(player.recording.inputs)} taps in "
                f"{wall:.2f} s, {played / wall:.0f} times real time, load {os.getloadavg()[0]:.1f}"
            )


async def checks(folder: Path, runs: int) -> None:
    walls, outcomes = [], []
    for run in range(1, runs + 1):
        began, cpu = time.perf_counter(), own_cpu()
        verdict = await check(folder)
        walls.append(time.perf_counter() - began)
        shots = sorted(folder.glob("verdict-shots/*.png"))
        outcomes.append((verdict, [shot.read_bytes() for shot in shots]))
        print(
            f"check {run}: {'passed' if verdict.passed else 'FAILED'}, {walls[-1]:.1f} s wall, "
            f"{own_cpu() - cpu:.1f} s CPU, load {os.getloadavg()[0]:.1f}",
            flush=True,
        )
    print(f"median {statistics.median(walls):.1f} s, with the start of the browser")
    print(f"same verdict, evidence and screenshots: {outcomes.count(outcomes[0])} of {runs}")


async def main(runs: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(FIXTURE, Path(scratch) / "game"))
        await speed(folder)
        await checks(folder, runs)


if __name__ == "__main__":
    # Chromium leaves orphans, whose CPU time counts only if we adopt them. Linux only.
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1)
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 10))
