"""Calculates a workbook that was saved without its formulas' values, through formualizer.

It runs as a process of its own, since a formula can ask for any amount of time or memory, and
the workbook must be read all the same.
"""

import os
import signal
import subprocess
import sys

MAX_SECONDS = 30

# Any other error may be the engine's, and an IFERROR would turn it into a wrong value.
HONEST_ERRORS = {"#DIV/0!", "#N/A", "#NUM!", "#REF!", "#VALUE!"}


def calculated(content: bytes) -> bytes | None:
    """The same xlsx with its values filled in, unless they could not all be trusted."""
    child = subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        input=content,
        capture_output=True,
        env=os.environ | {"RAYON_NUM_THREADS": "1"},  # each thread reserves address space
    )
    return child.stdout if child.returncode == 0 else None


def main() -> int:
    signal.alarm(MAX_SECONDS)  # which also ends it if its parent has been killed
    import formualizer

    result = formualizer.recalculate_xlsx_bytes(sys.stdin.buffer.read())
    summary = result["summary"]
    if summary.get("unknown_functions") or summary.get("error_summary", {}).keys() - HONEST_ERRORS:
        return 1
    sys.stdout.buffer.write(result["bytes"])
    return 0


if __name__ == "__main__":
    sys.exit(main())
