"""The user's choice for the interrupted steps whose outcome is unknown."""

import sys
from collections.abc import Iterator

from typer import Exit

from surefoot.client.follow import EXIT_CODES
from surefoot.client.http import Json
from surefoot.client.text import printable


def chosen(view: Json, skip_runs: list[str]) -> dict[str, Json]:
    """As a resume's parameters. If nobody answers, it says how to choose, and exits."""
    if not (unknown := [run for run in view["unknown"] if run["id"] not in skip_runs]):
        return {}
    if sys.stdin.isatty() and sys.stderr.isatty():
        try:
            skipped = [run["id"] for run in unknown if _skips(run)]
        except (EOFError, KeyboardInterrupt):
            print(file=sys.stderr)
        else:
            return {"unknown": "rerun", "skip_run": [*skip_runs, *skipped]}
    print(printable("\n".join(how_to_choose(view))), file=sys.stderr)
    raise Exit(EXIT_CODES["waiting"])


def how_to_choose(view: Json) -> Iterator[str]:
    if view["unknown"]:
        yield from map(_described, view["unknown"])
        resume = f"surefoot task resume {view['task']['id'][:8]}"
        yield f"Check what it did. Then run it again with `{resume} --rerun`,"
        yield f"or go on without it with `{resume} --skip`."


def _skips(run: Json) -> bool:
    print(printable(_described(run)), file=sys.stderr)
    answer = ""
    while answer not in ("r", "run", "rerun", "s", "skip"):
        print("Run it again, or skip it? [r/s] ", end="", file=sys.stderr, flush=True)
        answer = input().strip().lower()
    return answer.startswith("s")


def _described(run: Json) -> str:
    item = f" of item {run['item']}" if run["item"] else ""
    return f"Step {run['step']}{item} ({run['id']}) was interrupted, and its outcome is unknown."
