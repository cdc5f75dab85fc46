"""What every contestant shares: its arguments, its one tool and the clock.

    python CONTESTANT.py BASE_URL FOLDER [steady|hang|resume]

With `hang`, the tool stops for good once the entry `HANGS_AT` has had its effect.
"""

import json
import os
import sys
import time
from pathlib import Path

URL, FOLDER, MODE = sys.argv[1], Path(sys.argv[2]).resolve(), [*sys.argv, "steady"][3]
RESUMING = MODE == "resume"
DATABASE = str(FOLDER / "peer.db")
MODEL = "gpt-4.1"  # Listed, so a contestant that counts cost does. Its window holds 2,000 turns.
KEY = "dummy"
PROMPT = "Job 1"
MAX_TURNS = 100_000
HANGS_AT = "entry 3"

(FOLDER / "workspace").mkdir(exist_ok=True)
os.chdir(FOLDER / "workspace")  # A run that resumes expects the folder that it began in.

_first_call: tuple[float, float] | None = None


def record(entry: str) -> str:
    """Record an entry in the ledger."""
    global _first_call
    _first_call = _first_call or (time.process_time(), time.perf_counter())
    if MODE in ("hang", "resume"):
        with (FOLDER / "ledger").open("a") as ledger:
            print(entry, file=ledger)
    if MODE == "hang" and entry == HANGS_AT:
        tell(hanging=True)
        time.sleep(600)
    return os.urandom(512).hex()


def finish(answer: object) -> None:
    """The time is that of all threads since the first call, which leaves out lazy imports."""
    cpu, wall = _first_call or (0, 0)
    tell(answer=answer, cpu=time.process_time() - cpu, wall=time.perf_counter() - wall)


def tell(**facts: object) -> None:
    print("FACTS", json.dumps(facts), flush=True)
