import json
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

from support import of_type

TESTS = Path(__file__).parents[1]


def die(folder, mode, **variables):
    command = [sys.executable, TESTS / "engine" / "dying.py", folder, mode]
    subprocess.run(command, env={**os.environ, "PYTHONPATH": str(TESTS), **variables}, check=True)
    return list(folder.glob("trial*"))


def assert_whole(trial):
    report = json.loads((trial / "report.json").read_text())
    assert report["status"] == "completed", trial
    assert [artifact["path"] for artifact in report["artifacts"]] == ["note.txt", "report.docx"]
    runs = Counter((run["agent"], run["status"]) for run in report["runs"])
    once = {(agent, "completed"): 1 for agent in ("main", "general", "material", "writer")}
    assert runs == once | {("coder", "completed"): 3}
    assert (trial / "queued").exists()
    assert not (trial / "repeated").exists()
    assert len(of_type(report["log"], "returned")) == 6

    # A command that was cut off may not have run at all, and then the model was told so.
    tallies = [file.read_text() for file in (trial / "work").glob("*.tally")]
    unknown = [e for e in of_type(report["log"], "resulted") if "outcome unknown" in e["text"]]
    assert set(tallies) <= {"ran\n", ""}
    assert tallies.count("ran\n") >= 3 - len(unknown)
    others = {file.name for file in (trial / "work").iterdir() if file.suffix != ".tally"}
    assert others == {"note.txt", "report.docx"}


def test_a_kill_after_any_commit_loses_nothing_and_repeats_nothing(tmp_path):
    trials = die(tmp_path, "after", SUREFOOT_SANDBOX="off")  # The next test has one.
    assert len(trials) > 30
    for trial in trials:
        assert_whole(trial)


def test_a_kill_before_every_commit_in_turn_loses_nothing_and_doubles_nothing(tmp_path):
    [trial] = die(tmp_path, "between")
    assert int((tmp_path / "lives").read_text()) > 20
    assert_whole(trial)
