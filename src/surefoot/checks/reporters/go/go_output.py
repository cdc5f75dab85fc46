"""What `go test` would have printed, from what `go test -json` does."""

import re
import sys
from collections import defaultdict
from typing import Any

_PROGRESS = re.compile(r"=== (RUN|PAUSE|CONT|NAME) ")
_SUMMARY = re.compile(r"(ok  |\?   |FAIL)\t|\t.*coverage: ")


class PlainOutput:
    """Without `-v`, Go shows a package's last line, and more only of what failed."""

    def __init__(self, *, verbose: bool, one_folder: bool) -> None:
        self._verbose, self._one_folder = verbose, one_folder
        self._held: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))

    def add(self, event: dict[str, Any]) -> None:
        action, text, test = event["Action"], event.get("Output", ""), event.get("Test", "")
        tests = self._held[event.get("Package", "")]
        if action == "build-output" or self._verbose:
            _print(text)
        elif text.lstrip().startswith("--- FAIL"):  # It heads the test's messages.
            tests[test].insert(0, "    " * test.count("/") + text.lstrip())
        elif text and not _PROGRESS.match(text):
            tests[test].append("    " * test.count("/") * text.startswith(" ") + text)
        elif action == "run":
            tests[test] = []
        elif action in ("pass", "skip") and test:  # What it printed stays, but not what it logged.
            tests[test] = [line for line in tests[test] if not line.startswith((" ", "--- "))]
        elif action in ("pass", "skip", "fail") and not test:
            own = tests.pop("", [])
            in_full = action == "fail" or self._one_folder
            lines = [*(line for each in tests.values() for line in each), *own]
            _print("".join(lines if in_full else [*filter(_SUMMARY.match, own)][-1:]))
            tests.clear()

    def finish(self) -> None:
        """An older Go gives a package no last event if its tests exit early."""
        for tests in self._held.values():
            _print("".join(line for each in tests.values() for line in each))


def _print(text: str) -> None:
    sys.stdout.buffer.write(text.encode(errors="replace"))
    sys.stdout.buffer.flush()
