import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import docx
import pytest
from store.release import PROSE, script
from support import asked, heard

RELEASED = Path(__file__).with_name("released")


@pytest.fixture(params=sorted(folder.name for folder in RELEASED.iterdir()))
def ids(request, home):
    shutil.copytree(RELEASED / request.param, home, dirs_exist_ok=True)
    return json.loads((home / "contents.json").read_text())


def within(stored, read):
    """A later version may add fields, but loses none."""
    if isinstance(stored, dict):
        return all(key in read and within(value, read[key]) for key, value in stored.items())
    if isinstance(stored, list):
        return len(stored) == len(read) and all(map(within, stored, read))
    return stored == read


async def test_the_current_format_has_its_folders(start, home):
    await start([])
    with closing(sqlite3.connect(home / "surefoot.db")) as database:
        [(format,)] = database.execute("SELECT version_num FROM alembic_version")
    for maker, folder in (("release", "released"), ("release_midway", "released_midway")):
        assert (RELEASED.with_name(folder) / format).is_dir(), f"Make it with {maker}.py."


async def test_a_released_data_folder_opens_whole_and_its_work_resumes(ids, home, start):
    with closing(sqlite3.connect(home / "surefoot.db")) as database:
        stored = database.execute("SELECT conversation, position, body FROM events").fetchall()
    harness, model = await start(script(general="Thought."))
    logs = {id: await harness.log(id) for id in ids.values()}
    assert len(stored) == sum(map(len, logs.values())) > 50
    for id, position, body in stored:
        assert within(json.loads(body), logs[id][position - 1])

    finished = await harness.resume(ids["finished"])
    assert (finished.status, model.requests) == ("completed", [])
    [report] = (home / "workspaces").glob(f"*/{finished.artifacts[0].path}")
    assert PROSE in [paragraph.text for paragraph in docx.Document(report).paragraphs]

    assert "queued" in [run.status for run in (await harness.resume(ids["queued"])).runs]
    for name in ("waiting", "queued"):
        assert (await harness.resume(ids[name])).status == "waiting"
        result = await harness.resume(ids[name], choose=1, yes=True)
        assert {run.status for run in result.runs} == {"completed"}
        assert len(result.artifacts) == 1
    assert "4,200" in heard(asked(model, "material")[0])

    assert (await harness.resume(ids["interrupted"])).answer == "Thought."
    assert heard(asked(model, "general")[0]) == "Think\nUnread"


def test_a_released_task_runs_with_its_secret_and_the_settings_hold(ids, cli):
    cli("task", "start", ids["task"])
    assert "Hello\n15\n" in cli("task", "logs", ids["task"]).stdout
    assert "600" in cli("config", "get", "runtime.maxSeconds").stdout
