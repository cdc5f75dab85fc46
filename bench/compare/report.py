"""The results, as Markdown, and their place in the manual."""

import os
import platform
import re
import sqlite3
from collections.abc import Iterable, Sequence
from pathlib import Path

import chart
from rows import MB, Bench, Row, after_kill
from stage import ROOT

PAGE = ROOT / "docs/performance.md"
VERDICTS = {True: "met", False: "**missed**", None: "not compared"}


def targets(rows: list[Row]) -> str:
    cells = ([row.measure, row.result, row.target, VERDICTS[row.met]] for row in rows)
    return _table(["measure", "surefoot", "target", "verdict"], cells)


def side_by_side(bench: Bench) -> str:
    columns = {"contestant": [f"{each.name} {each.version}" for each in bench.contestants]}
    if runs := bench.short.values():
        columns["CPU ms a turn"] = [f"{run.cpu_ms:.1f}" for run in runs]
        columns["wall ms a turn"] = [f"{run.wall_ms:.1f}" for run in runs]
        columns["database MB"] = [f"{run.stored_bytes / MB:.2f}" for run in runs]
    if bench.kills:
        columns["started again after `kill -9`"] = list(map(after_kill, bench.kills.values()))
    return _table(list(columns), zip(*columns.values(), strict=True)) if len(columns) > 1 else ""


def publish(bench: Bench, rows: list[Row]) -> None:
    PAGE.with_suffix(".svg").write_text(chart.draw(bench), encoding="utf-8")
    results = f"{targets(rows)}\n\n{side_by_side(bench)}\n\n{_machine()}"
    before, _, after = re.split(r"<!-- /?results -->", PAGE.read_text(encoding="utf-8"))
    page = f"{before}<!-- results -->\n\n{results}\n\n<!-- /results -->{after}"
    PAGE.write_text(page, encoding="utf-8")


def _machine() -> str:
    named = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return (
        f"Measured on {len(os.sched_getaffinity(0))} cores "
        f"({named[1] if named else platform.machine()}), with Python {platform.python_version()} "
        f"and SQLite {sqlite3.sqlite_version}."
    )


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(cells)} |" for cells in (head, *rows)]
    return "\n".join([lines[0], "|---" * len(head) + "|", *lines[1:]])
