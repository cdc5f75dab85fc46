"""What the reporters for Go and Cargo share. Each links it into its own folder."""

import json
import os
from collections.abc import Iterable
from pathlib import Path

MAX_CANARIES = 10

FOLDER = Path(__file__).resolve().parent

_PASSED_BEFORE = FOLDER / "passed.json"


def write(runner: str, **line: object) -> None:
    with (FOLDER / "report.jsonl").open("ab", buffering=0) as report:
        report.write(json.dumps({"runner": runner, **line}).encode() + b"\n")


def relative(path: Path | str) -> str:
    return os.path.relpath(Path(path).resolve(), os.environ["CHECK_WORKSPACE"])


def is_baseline() -> bool:
    return not _PASSED_BEFORE.exists()


def choose_canaries(passed: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    """By file and test: a spread of those that did not pass before. Failing that, any one."""
    before, names = {*map(tuple, json.loads(_PASSED_BEFORE.read_text()))}, [*passed]
    mended = [name for name in names if name not in before]
    return mended[:: len(mended) // MAX_CANARIES + 1] or names[:1]
