"""`task info` and `task logs`, as text."""

from collections.abc import Iterator
from datetime import datetime

from surefoot.client.http import Json
from surefoot.client.text import one_line, printable
from surefoot.workflows.commands.task_choice import how_to_choose


def info_lines(view: Json) -> Iterator[str]:
    task = view["task"]
    yield f"Task: {task['id']}"
    fields = {
        "Name": task["name"],
        "Status": task["status"],
        "Workspace": task["workspace"],
        "Workflow": task["workflow"],
        "Progress": f"{task['finished_items']}/{task['total_items']} items",
        "Failed": task["failed_items"],
        "Failed steps": task["failed_steps"],
        "Cycle": task["cycle"],
        "Goal": task["goal"] or None,
        "Reason": task["reason"],
    }
    yield from (f"  {name}: {value}" for name, value in fields.items() if value is not None)
    lists = {
        "Items": [f"{x['id']} [{x['status']}] {x['path']}" for x in view["items"]],
        "Runs": [_run(run) for run in view["runs"]],
        "Not run": [_skipped(step) for step in view["skipped"]],
        "Outcome unknown": [*how_to_choose(view)],
        "Warnings": [" ".join(warning.split()) for warning in view["warnings"]],
        "Approvals": [approval["title"] for approval in view["approvals"]],
        "Events": [one_line(event["text"], 300) for event in view["events"]],
    }
    for name, lines in lists.items():
        if lines:
            yield from (f"  {name}:", *(f"    {line}" for line in lines))


def _skipped(step: Json) -> str:
    item = f" ({step['item']})" if step["item"] else ""
    return f"{step['step']}{item}: {step['reason']}"


def _run(run: Json) -> str:
    details = (
        f"{k}={run[k]}" for k in ("cycle", "item", "agent", "session", "exit_code") if run[k]
    )
    return f"{run['id']} [{run['status']}] {run['step']} {' '.join(details)}"


class LogPrinter:
    """Heads each run's output, and its stderr. Our own notes start with a dot."""

    def __init__(self, timestamps: bool) -> None:
        self._timestamps = timestamps
        self._place: tuple[str, bool] | None = None
        self._mid_line = False

    def print_by_run(self, log: list[Json], tail: int | None) -> None:
        runs: dict[str, list[Json]] = {}
        for piece in log:
            runs.setdefault(piece["run"], []).extend(_lines(piece))
        for lines in runs.values():
            kept = lines if tail is None else lines[max(len(lines) - tail, 0) :]
            self.print(sorted(kept, key=lambda line: line["stream"] == "stderr"))

    def print(self, log: list[Json]) -> None:
        for piece in (piece for piece in log if piece["run"]):
            run, is_stderr = place = piece["run"], piece["stream"] == "stderr"
            if place != self._place:
                self.end_line()
                if self._place != (run, False):
                    at = datetime.fromtimestamp(piece["at"]).astimezone().isoformat("T", "seconds")
                    print(printable(f"{f'[{at}]' * self._timestamps}[{run}][{piece['step']}]"))
                print("[stderr]\n" * is_stderr, end="")
                self._place = place
            text = printable(piece["text"])
            if piece["stream"] == "note":
                self.end_line()
                text = f"· {one_line(text, 500)}\n"
            print(text, end="", flush=True)
            self._mid_line = not text.endswith("\n")

    def end_line(self) -> None:
        if self._mid_line:
            print()
        self._mid_line = False


def _lines(piece: Json) -> list[Json]:
    if piece["stream"] == "note":
        return [piece]
    return [piece | {"text": line} for line in piece["text"].splitlines(keepends=True)]
