"""How often the environment's model writes a game that passes, in how many rounds, at what cost.

uv run python bench/game_writer.py [NAME]… [--first N] [--max-turns N] [--max-seconds S]
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

BRIEFS: dict[str, str] = json.loads(Path(__file__).with_name("game_briefs.json").read_bytes())


@dataclass(frozen=True)
class Attempt:
    passed: bool
    kit: str | None
    lines: str
    """Of the spec: how many were shown, of how many."""
    rounds: int
    tokens: int
    cost: float | None
    seconds: float
    reason: str


def attempt(brief: str, folder: Path, limits: list[str]) -> Attempt:
    command = [sys.executable, "-m", "surefoot", "game", "new", brief, "--out", str(folder)]
    began = time.monotonic()
    done = subprocess.run([*command, *limits, "-o", "json"], capture_output=True, text=True)
    if not done.stdout:
        sys.exit(done.stderr)
    result = json.loads(done.stdout)
    # A provider may fail before any round.
    making, verdict = (
        json.loads(file.read_bytes()) if file.exists() else {}
        for file in (folder / "making.json", folder / "verdict.json")
    )
    statuses = [line["status"] for line in verdict.get("spec", [])]
    return Attempt(
        passed=result["status"] == "completed",
        kit=verdict.get("kit"),
        lines=f"{statuses.count('shown')} of {len(statuses)}",
        rounds=making.get("rounds", 0),
        tokens=result["usage"]["input_tokens"] + result["usage"]["output_tokens"],
        cost=result["usage"]["cost_usd"],
        seconds=time.monotonic() - began,
        reason=" ".join((result["reason"] or "").split("No kit stood in.")[-1].split())[:120],
    )


def dollars(*costs: float | None) -> str:
    return "unknown" if None in costs else f"${sum(filter(None, costs)):.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"Of {', '.join(BRIEFS)}. Default: all.")
    parser.add_argument("--first", type=int, metavar="N", help="Only the first N.")
    parser.add_argument("--max-turns", default="60", metavar="N", help="For each game.")
    parser.add_argument("--max-seconds", default="1800", metavar="S", help="For each game.")
    parser.add_argument("--out", type=Path, metavar="DIR", help="Default: a temporary folder.")
    options = parser.parse_args()
    names = (options.names or list(BRIEFS))[: options.first]
    if not names or set(names) - BRIEFS.keys():
        parser.error(f"name at least one brief, of {', '.join(BRIEFS)}")
    out = options.out or Path(tempfile.mkdtemp(prefix="games-"))
    limits = ["--max-turns", options.max_turns, "--max-seconds", options.max_seconds]

    print("| brief | result | kit | lines shown | rounds | tokens | cost | seconds | why not |")
    print("|---" * 9 + "|")
    attempts: list[Attempt] = []
    for name in names:
        attempts.append(made := attempt(BRIEFS[name], out / name, limits))
        print(
            f"| {name} | {'pass' if made.passed else 'fail'} | {made.kit or ''} | {made.lines} "
            f"| {made.rounds} | {made.tokens:,} "
            f"| {dollars(made.cost)} | {made.seconds:.0f} | {made.reason} |",
            flush=True,
        )
    passed = sum(each.passed for each in attempts)
    print(
        f"\nPassed {passed} of {len(attempts)} ({passed / len(attempts):.0%}). "
        f"Of those, kits: {sum(each.passed and bool(each.kit) for each in attempts)}. "
        f"Median rounds: {statistics.median(each.rounds for each in attempts):g}. "
        f"Total cost: {dollars(*(each.cost for each in attempts))}. The games are in {out}."
    )


if __name__ == "__main__":
    main()
