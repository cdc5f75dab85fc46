"""Calculates a workbook that was saved without its formulas' values, through formualizer.

It runs as a process of its own, since a formula can ask for any amount of time or memory, and
the workbook must be read all the same.
"""

import os
import re
import signal
import subprocess
import sys
from html import unescape
from io import BytesIO
from zipfile import ZipFile

MAX_SECONDS = 30

FORMULA = re.compile(rb"<(?:\w+:)?f(?: [^<>]*)?(?<!/)>([^<]+)")
CALL = re.compile(r""""[^"]*"|'[^']*'|\[[^\]]*\]|(?<![\w.])([^\W\d][\w.]*)\(""")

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

    content = sys.stdin.buffer.read()
    if not all(map(_is_known, _functions(content))):
        return 1
    result = formualizer.recalculate_xlsx_bytes(content)
    if result["summary"].get("error_summary", {}).keys() - HONEST_ERRORS:
        return 1
    sys.stdout.buffer.write(result["bytes"])
    return 0


def _functions(content: bytes) -> set[str]:
    archive = ZipFile(BytesIO(content))
    parts = (archive.read(name) for name in archive.namelist() if name.endswith(".xml"))
    formulas = (formula for part in parts for formula in FORMULA.findall(part))
    return {name for each in formulas for name in CALL.findall(unescape(each.decode())) if name}


def _is_known(function: str) -> bool:
    """The engine does not report an unknown function whose error was caught."""
    from formualizer import Workbook

    book = Workbook()
    book.add_sheet("Trial")
    book.set_formula("Trial", 1, 1, f"={function}()")
    result = book.evaluate_cell("Trial", 1, 1)
    return not (isinstance(result, dict) and result.get("kind") in ("Name", "NImpl"))


if __name__ == "__main__":
    sys.exit(main())
