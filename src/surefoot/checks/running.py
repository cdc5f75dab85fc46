"""Running a check's command with a reporter in whichever test runner it starts."""

import asyncio
import json
import shlex
import shutil
import sys
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from surefoot.checks.report import Report, fold
from surefoot.tools.command import CommandResult

MAX_REPORT_BYTES = 256 * 2**20

_REPORTERS = Path(__file__).with_name("reporters")

Shell = Callable[[str, Path], Awaitable[CommandResult]]
"""Runs the check's command after a line of shell, and lets it write to a folder."""


@dataclass(frozen=True)
class Ran:
    code: int | None
    """None: it ran out of time."""
    output: str
    report: Report


async def run(shell: Shell, before: Report | None = None, *, reporters: bool = True) -> Ran:
    """`before`: the baseline's report, unless this is the baseline."""
    with TemporaryDirectory(prefix="surefoot-check-", ignore_cleanup_errors=True) as name:
        folder = Path(name).resolve()
        script = await asyncio.to_thread(_prepare, folder, before, reporters)
        result = await shell(f". {shlex.quote(str(script))}", folder)
        return Ran(result.code, result.output, await asyncio.to_thread(_read, folder))


def _prepare(folder: Path, before: Report | None, reporters: bool) -> Path:
    shutil.copytree(_REPORTERS, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    folder.chmod(0o700)
    for program in folder.glob("*/bin/*"):  # An installer need not have kept the mode.
        program.chmod(0o700)
    if before:
        passed = [
            [t.file, t.name] for t in before.tests.values() if t.count("passed") == len(t.cases)
        ]
        (folder / "passed.json").write_text(json.dumps(passed))
    lines = [
        f"export CHECK_FOLDER={shlex.quote(str(folder))}",
        f"export CHECK_PYTHON={shlex.quote(sys.executable)}",
        'export CHECK_WORKSPACE="$(pwd -P)"',
        # Python would trust the baseline's bytecode after an edit of equal size in the same second.
        "export PYTHONDONTWRITEBYTECODE=1",
        *(f". {shlex.quote(str(each))}" for each in sorted(folder.glob("*/setup.sh")) if reporters),
    ]
    (script := folder / "setup.sh").write_text("\n".join(lines))
    return script


def _read(folder: Path) -> Report:
    file = folder / "report.jsonl"
    if file.is_symlink() or not file.is_file() or file.stat().st_size > MAX_REPORT_BYTES:
        return Report()
    with file.open("rb") as lines:
        return fold(lines)
