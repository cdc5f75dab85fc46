"""The gates' two rates: honest games that pass, and cheats that are caught.

uv run python bench/game_gates.py [NAME…] [--keep DIR]

A cheat in `games/cheats` is laid over `games/control`, a decent game, so that it holds only its
fault. The control must pass, or a cheat may be caught for something that it inherits. Only the
cheats named `spec-…` keep the control's `spec.json`.
"""

import argparse
import asyncio
import shutil
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from surefoot.games.check import check
from surefoot.games.chromium import open_browser
from surefoot.games.spec import SPEC

GAMES = Path(__file__).parent / "games"
CONTROL = GAMES / "control"


@dataclass(frozen=True)
class Case:
    kind: Literal["honest", "control", "cheat"]
    source: Path

    @property
    def name(self) -> str:
        return self.source.name

    @property
    def should_pass(self) -> bool:
        return self.kind != "cheat"

    def assemble(self, parent: Path) -> Path:
        """Makes the whole game in a folder of its name, since a check writes beside the game."""
        folder = parent / self.name
        if self.kind == "cheat":
            without = () if self.name.startswith("spec-") else (SPEC,)
            shutil.copytree(
                CONTROL, folder, ignore=shutil.ignore_patterns(*without), dirs_exist_ok=True
            )
        return shutil.copytree(self.source, folder, dirs_exist_ok=True)


def cases() -> dict[str, Case]:
    every = [
        *(Case("honest", folder) for folder in sorted(GAMES.glob("honest/*/"))),
        Case("control", CONTROL),
        *(Case("cheat", folder) for folder in sorted(GAMES.glob("cheats/*/"))),
    ]
    return {case.name: case for case in every}


async def measure(chosen: list[Case], parent: Path) -> bool:
    """Prints a row for each game and both rates. Returns whether every verdict was right."""
    right: dict[Case, bool] = {}
    async with open_browser() as browser:
        for case in chosen:
            verdict = await check(case.assemble(parent), browser=browser)
            right[case] = verdict.passed == case.should_pass
            failed = ", ".join(gate.name for gate in verdict.gates if gate.status == "fail")
            mark = "right" if right[case] else "WRONG"
            print(f"{mark}  {case.kind:8}{case.name:24}{failed or 'passes'}", flush=True)
    for kind, rate in (("honest", "honest games that pass"), ("cheat", "cheats that are caught")):
        if results := [right[case] for case in chosen if case.kind == kind]:
            print(f"{rate}: {sum(results)} of {len(results)}")
    return all(right.values())


def main() -> int:
    known = cases()
    parser = argparse.ArgumentParser(description="Checks the honest games and the cheats.")
    parser.add_argument("names", nargs="*", metavar="NAME", help="the default is every game")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave games and verdicts here")
    options = parser.parse_args()
    if unknown := [name for name in options.names if name not in known]:
        parser.error(f"No game is named {', '.join(unknown)}. Choose from: {', '.join(known)}.")
    chosen = [known[name] for name in options.names or known]
    with tempfile.TemporaryDirectory() as scratch:
        return 0 if asyncio.run(measure(chosen, options.keep or Path(scratch))) else 1


if __name__ == "__main__":
    sys.exit(main())
