"""Runs surefoot and its peers on the same job. docs/performance.md has the method.

A full run, with no arguments, also writes its tables and chart there. It needs Linux and bwrap.
"""

import argparse
import asyncio
import os
import resource
import shutil
import socket
import sys
import time

import report
from rows import ROWS, Bench, Row
from stage import CONTESTANTS, ENVIRONMENT, OPENAI_AGENTS, SUREFOOT, Failed

FAILED = "failed to run"


def main() -> None:
    packages = [each.package for each in CONTESTANTS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"of {', '.join(ROWS)}")
    parser.add_argument("--only", action="append", choices=packages, help="beside surefoot")
    parser.add_argument("--repeats", type=int, default=3, help="runs to take the median of")
    parser.add_argument("--scale", type=float, default=1, help="of the turns and conversations")
    given = parser.parse_args()
    if unknown := [name for name in given.rows if name not in ROWS]:
        parser.error(f"{unknown[0]} is not a row. The rows are {', '.join(ROWS)}.")
    if given.repeats < 1 or not given.scale > 0:
        parser.error("--repeats and --scale must be above 0.")
    names = given.rows or list(ROWS)
    chosen = [c for c in CONTESTANTS if c is SUREFOOT or c.package in (given.only or packages)]

    if "BENCH_ISOLATED" not in os.environ:
        for contestant in {*chosen, *([OPENAI_AGENTS] if "start" in names else [])}:
            contestant.install()
        isolate()
    assert [name for _, name in socket.if_nameindex()] == ["lo"]
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))

    bench = Bench(chosen, given.repeats, given.scale)
    rows = asyncio.run(measure(bench, names))
    print(f"{report.targets(rows)}\n\n{report.side_by_side(bench)}")
    if not sys.argv[1:] and not any(row.result == FAILED for row in rows):
        report.publish(bench, rows)
        print(f"\nWritten to {report.PAGE}, with its chart.")
    sys.exit(any(row.met is False for row in rows))


def isolate() -> None:
    """Starts this command again with no network but loopback, and none of the caller's keys."""
    if not (bwrap := shutil.which("bwrap")):
        sys.exit("The benchmark needs bwrap, to cut the peers off the network. Install bubblewrap.")
    walls = ["--dev-bind", "/", "/", "--unshare-net", "--die-with-parent"]
    environment = ENVIRONMENT | {"BENCH_ISOLATED": "1"}
    os.execve(bwrap, [bwrap, *walls, sys.executable, *sys.argv], environment)


async def measure(bench: Bench, names: list[str]) -> list[Row]:
    rows = []
    for name in names:
        print(f"{time.strftime('%X')} Measuring {name}…", file=sys.stderr)
        try:
            rows += [row async for row in ROWS[name](bench)]
        except Failed as failure:
            print(failure, file=sys.stderr)
            rows.append(Row(name, FAILED, "", met=False))
    return rows


if __name__ == "__main__":
    main()
