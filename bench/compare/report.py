"""The results, as Markdown."""

from collections.abc import Iterable, Sequence

from rows import MB, Bench, Row, after_kill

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


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(cells)} |" for cells in (head, *rows)]
    return "\n".join([lines[0], "|---" * len(head) + "|", *lines[1:]])
