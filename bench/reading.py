"""The CPU seconds that surefoot and markitdown take to read the same text PDFs and Office files.

It needs Linux and bwrap. markitdown is installed into an environment of its own, and both
readers run with no network but loopback. A file that needs OCR, or that either reader refuses,
is left out for both.
"""

import argparse
import json
import os
import resource
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
MARKITDOWN = "markitdown[pdf,docx,pptx,xlsx,xls]==0.1.10"
SUFFIXES = {".pdf", ".doc", ".docx", ".ppt", ".pptx", ".xls", ".xlsx"}
TARGET = 5

EXTRACT = """
import asyncio, pathlib, sys
from surefoot.attachments.extract.reading import extract
async def main():
    for file in map(pathlib.Path, sys.argv[1:]):
        await extract(file.name, file.read_bytes())
asyncio.run(main())
"""
CONVERT = """
import sys
from markitdown import MarkItDown
reader = MarkItDown()
for file in sys.argv[1:]:
    reader.convert(file)
"""
WITH_TEXT = """
import contextlib, json, pathlib, sys
from surefoot.attachments import marks
from surefoot.attachments.extract import formats
found = []
for file in map(pathlib.Path, sys.argv[1:]):
    with contextlib.suppress(Exception):
        if marks.SCAN not in formats.read(file.suffix.lower(), file.read_bytes()).splitlines():
            found.append(str(file))
print(json.dumps(found))
"""


def install(folder: Path) -> Path:
    uv = [shutil.which("uv") or ROOT / ".tools/bin/uv", "--quiet", "--no-config"]
    subprocess.run([*uv, "venv", "-p", sys.executable, folder], check=True)
    python = folder / "bin/python"
    add = ["pip", "install", "--compile-bytecode", "-p", python, MARKITDOWN]
    subprocess.run([*uv, *add], check=True)
    return python


def run(python: Path, script: str, files: list[Path]) -> tuple[float, bytes]:
    """The CPU seconds of a new process and of those that it starts, and its output."""

    def spent() -> float:
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        return used.ru_utime + used.ru_stime

    walls = ["--dev-bind", "/", "/", "--unshare-net", "--die-with-parent"]
    with TemporaryDirectory() as home:
        environment = {"PATH": os.defpath, "LANG": "C.UTF-8", "HOME": home}
        command = [shutil.which("bwrap"), *walls, python, "-c", script, *files]
        before = spent()
        done = subprocess.run(command, cwd=home, env=environment, capture_output=True, check=True)
        return spent() - before, done.stdout


def measure(files: list[Path], peer: Path) -> tuple[list[Path], dict[str, tuple[float, float]]]:
    """The files that both read, and for each way of reading them, our seconds and theirs."""
    ours = Path(sys.executable)
    apart: dict[Path, tuple[float, float]] = {}
    for file in map(Path, json.loads(run(ours, WITH_TEXT, files)[1])):
        try:
            theirs, _ = run(peer, CONVERT, [file])
        except subprocess.CalledProcessError:
            continue
        apart[file] = run(ours, EXTRACT, [file])[0], theirs
    if not (files := list(apart)):
        sys.exit("Those folders hold no file that both can read.")

    def total(chosen: list[Path]) -> tuple[float, float]:
        return sum(apart[file][0] for file in chosen), sum(apart[file][1] for file in chosen)

    pdfs = [file for file in files if file.suffix.lower() == ".pdf"]
    office = [file for file in files if file not in pdfs]
    together = run(ours, EXTRACT, files)[0], run(peer, CONVERT, files)[0]
    return files, {
        "one after another, as in a server": together,
        f"a fresh process for each of {len(files)} files": total(files),
        f"  of those, {len(pdfs)} PDFs": total(pdfs),
        f"  of those, {len(office)} Office files": total(office),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    folders = parser.parse_args().folders
    if missing := [folder for folder in folders if not folder.is_dir()]:
        parser.error(f"{missing[0]} is not a folder.")
    if not shutil.which("bwrap"):
        sys.exit("The benchmark needs bwrap, to cut the peer off the network. Install bubblewrap.")
    found = (file.resolve() for folder in folders for file in sorted(folder.iterdir()))
    files = [file for file in found if file.suffix.lower() in SUFFIXES]
    with TemporaryDirectory() as scratch:
        read, rows = measure(files, install(Path(scratch, "markitdown")))
    print(f"{'CPU seconds':44}{'surefoot':>9}{'markitdown':>12}{'ratio':>7}  (target {TARGET})")
    for name, (ours, theirs) in rows.items():
        if ours:
            print(f"{name:44}{ours:9.2f}{theirs:12.2f}{theirs / ours:7.1f}")
    if left_out := [file.name for file in files if file not in read]:
        print(f"Left out: {', '.join(left_out)}")


if __name__ == "__main__":
    main()
