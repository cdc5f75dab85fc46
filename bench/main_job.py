"""The main job on a real model, with a setting off and on: how it ends, and what it says.

    python bench/main_job.py [--runs 10] [--setting KEY] [--only off|on] [FILE=WORD,WORD ...]

It uses the model of the environment. A document draws on a file if it has one of that file's WORDs.
"""

import argparse
import asyncio
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from surefoot import verify
from surefoot.verification.marks import is_marked

MATERIALS = Path(__file__).parents[1] / "examples" / "materials"
SAMPLES = [
    f"{MATERIALS}/meeting-notes.docx=oven,thermostat",
    f"{MATERIALS}/sales.csv=croissant,cinnamon,revenue",
    f"{MATERIALS}/supplier-letter.md=flour,sack",
]


class Outcome(NamedTuple):
    completed: bool
    seconds: float
    covered: int
    claims: int
    marked: int
    unmarked: int
    """Of the unsupported claims."""


def attempt(files: dict[Path, list[str]], setting: str, mode: str, keep: Path) -> Outcome:
    folder = Path(tempfile.mkdtemp(dir=keep, prefix=f"{mode}-"))

    def surefoot(*arguments: object) -> str:
        command = [sys.executable, "-m", "surefoot", *map(str, arguments)]
        environment = os.environ | {"SUREFOOT_HOME": str(folder / "home")}
        return subprocess.run(command, env=environment, capture_output=True, text=True).stdout

    (workspace := folder / "workspace").mkdir()
    surefoot("config", "set", setting, mode == "on")
    began = time.monotonic()
    attachments = (f"-a{file}" for file in files)
    result = json.loads(
        surefoot("run", *attachments, "--workspace", workspace, "--choose", 1, "-o", "json")
    )
    seconds, completed = time.monotonic() - began, result["status"] == "completed"
    if not result["artifacts"]:
        return Outcome(completed, seconds, 0, 0, 0, 0)

    document = workspace / result["artifacts"][-1]["path"]
    (folder / "document.txt").write_text(text := surefoot("extract", document))
    covered = sum(any(word.lower() in text.lower() for word in each) for each in files.values())
    checked = asyncio.run(verify(document, files))
    marked = sum(is_marked(text, claim.end) for claim in checked.unsupported)
    claims = len(checked.figures) + len(checked.quotations)
    return Outcome(completed, seconds, covered, claims, marked, len(checked.unsupported) - marked)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", metavar="FILE=WORD,WORD", default=SAMPLES)
    parser.add_argument("--runs", type=int, default=10)
    parser.add_argument("--setting", default="runtime.verifyDocuments")
    parser.add_argument("--only", choices=["off", "on"])
    options = parser.parse_args()
    pairs = (given.rpartition("=") for given in options.files)
    files = {Path(file).absolute(): words.split(",") for file, _, words in pairs}
    keep = Path(tempfile.mkdtemp(prefix="surefoot-main-job-"))
    print(f"The runs are kept in {keep}")
    for mode in [options.only] if options.only else ["on", "off"]:
        outcomes: list[Outcome] = []
        for _ in range(options.runs):
            outcomes.append(attempt(files, options.setting, mode, keep))
            print(f"  {outcomes[-1]}, load {os.getloadavg()[0]:.1f}", flush=True)
        completed, seconds, *counts = zip(*outcomes, strict=True)
        covered, claims, marked, unmarked = map(sum, counts)
        print(
            f"{mode}: {sum(completed)} of {options.runs} completed, "
            f"{covered} of {options.runs * len(files)} files covered, {claims} claims, "
            f"unsupported {marked} marked and {unmarked} not, {statistics.median(seconds):.0f} s "
            f"({min(seconds):.0f} to {max(seconds):.0f})",
            flush=True,
        )


if __name__ == "__main__":
    main()
