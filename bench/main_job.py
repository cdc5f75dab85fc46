"""How often the main job ends in a document that draws on every file, with and without guarantees.

    python bench/main_job.py --runs 5 FILE=WORD,WORD ...

It uses the model of the environment. A document draws on a file if it has one of that file's WORDs.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def attempt(files: dict[Path, list[str]], *, guarantees: bool, keep: Path) -> tuple[bool, str]:
    folder = Path(tempfile.mkdtemp(dir=keep, prefix="on-" if guarantees else "off-"))

    def surefoot(*arguments: object) -> str:
        command = [sys.executable, "-m", "surefoot", *map(str, arguments)]
        environment = os.environ | {"SUREFOOT_HOME": str(folder / "home")}
        return subprocess.run(command, env=environment, capture_output=True, text=True).stdout

    (workspace := folder / "workspace").mkdir()
    surefoot("config", "set", "runtime.materialIntake", guarantees)
    began = time.monotonic()
    attachments = (f"-a{file}" for file in files)
    result = json.loads(
        surefoot("run", *attachments, "--workspace", workspace, "--choose", 1, "-o", "json")
    )
    seconds = time.monotonic() - began

    text = " ".join(surefoot("extract", workspace / a["path"]) for a in result["artifacts"]).lower()
    drawn = sum(any(word.lower() in text for word in words) for words in files.values())
    log = json.loads(surefoot("log", result["conversation"], "-o", "json"))
    rungs = [f"{e['guarantee']}:{e['rung']}" for e in log if e["type"] == "climbed"]
    line = f"{result['status']}, {seconds:.0f} s, draws on {drawn} of {len(files)}, rungs {rungs}"
    return result["status"] == "completed" and drawn == len(files), line


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", metavar="FILE=WORD,WORD")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    pairs = (given.rpartition("=") for given in options.files)
    files = {Path(file).absolute(): words.split(",") for file, _, words in pairs}
    keep = Path(tempfile.mkdtemp(prefix="surefoot-main-job-"))
    print(f"The runs are kept in {keep}")
    for guarantees in (True, False):
        delivered = 0
        for _ in range(options.runs):
            success, line = attempt(files, guarantees=guarantees, keep=keep)
            delivered += success
            print(f"  {line}, load {os.getloadavg()[0]:.1f}", flush=True)
        print(f"guarantees {'on' if guarantees else 'off'}: {delivered} of {options.runs}")


if __name__ == "__main__":
    main()
