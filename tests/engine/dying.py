"""Runs one conversation in processes that kill themselves with SIGKILL at a chosen commit.

Usage: dying.py FOLDER after|between. Each life is a fork, of a process that has lived one
through, which spares it the imports.
"""

import asyncio
import gc
import json
import os
import signal
import sqlite3
import sys
import traceback
from contextlib import closing
from itertools import count
from pathlib import Path

from sqlalchemy import Engine, event
from sqlalchemy.engine.default import DefaultDialect
from support import agent_of, cast, heard, turn_of

from surefoot import Harness
from surefoot.testing import ScriptedModel, call

PROSE = "The ferry carried 4,200 passengers across the harbour in March, more than in any month."


def delegate(name, **more):
    return call("delegate_task", profile="coder", task=name, **more)


def tally(request):
    return call("shell", command=f"echo ran >> {heard(request).split()[0]}.tally")


# Three background runs wait for approval, so the material run has to queue.
BATCH = (*(delegate(name, background=True) for name in "abc"),)
CHILD = call("delegate_task", profile="general", task="note")
SCRIPT = cast(
    main=[(*BATCH, CHILD), "Ok."],
    general=[call("fs_write_file", path="note.txt", content="A note."), "Noted."],
    coder=[tally, "Ran."],
    material=PROSE,
    writer=PROSE,
)


def die_at(commit, *, before):
    """Counts the commits that hold events."""
    commits, dirty, do_commit = count(1), set(), DefaultDialect.do_commit

    @event.listens_for(Engine, "after_cursor_execute")
    def notice(connection, cursor, statement, *_):
        if statement.startswith("INSERT INTO events"):
            dirty.add(id(connection.connection.dbapi_connection))

    def commit_or_die(dialect, connection):
        key = id(connection.dbapi_connection)
        fatal = key in dirty and next(commits) == commit
        dirty.discard(key)
        if not (fatal and before):
            do_commit(dialect, connection)
        if fatal:
            os.kill(os.getpid(), signal.SIGKILL)

    DefaultDialect.do_commit = commit_or_die


def query(folder, sql):
    with closing(sqlite3.connect(folder / "data" / "surefoot.db")) as database:
        return database.execute(sql).fetchall()


def stored_replies(folder):
    """How many replies each run has in the log, by agent and task."""
    return {
        f"{agent} {task.split()[0]}": replies
        for agent, task, replies in query(
            folder,
            """SELECT agent,
              (SELECT json_extract(body, '$.text') FROM events WHERE run = runs.id AND seq = 1),
              (SELECT count(*) FROM events WHERE run = runs.id AND body LIKE '%"type":"replied"}')
            FROM runs""",
        )
    }


async def live(folder):
    def script(request):
        key = f"{agent_of(request)} {heard(request).split()[0]}"
        if turn_of(request) < finished.get(key, 0):
            (folder / "repeated").write_text(key)
        return SCRIPT(request)

    async with Harness(home=folder / "data", model=ScriptedModel(script)) as harness:
        finished = stored_replies(folder)
        if not (known := query(folder, "SELECT id FROM conversations")):
            file = folder.parent / "ferry.txt"
            known = [[await harness.send("Go", attachments=[file], workspace=folder / "work")]]
        [[id]] = known
        waiting = await harness.resume(id)
        if "queued" in [card.status for card in waiting.cards]:
            (folder / "queued").touch()
        result = await harness.resume(id, yes=True, choose=1)
        report = result.model_dump() | {"log": await harness.log(id)}
        (folder / "report.json").write_text(json.dumps(report))


def life(folder, commit=None, *, before=False):
    """Returns whether it was killed."""
    (folder / "work").mkdir(parents=True, exist_ok=True)
    if not (pid := os.fork()):
        try:
            signal.alarm(120)
            die_at(commit, before=before)
            asyncio.run(live(folder))
        except BaseException:
            traceback.print_exc()
            os._exit(1)
        os._exit(0)
    code = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    assert code in (0, -signal.SIGKILL), f"{folder} exited with {code}"
    return bool(code)


if __name__ == "__main__":
    root = Path(sys.argv[1])
    (root / "ferry.txt").write_text(PROSE)
    (root / "warm" / "work").mkdir(parents=True)
    asyncio.run(live(root / "warm"))
    gc.freeze()
    if sys.argv[2] == "after":
        for commit in count(1):
            if not life(root / f"trial{commit}", commit):
                break
            life(root / f"trial{commit}")
    else:
        # Each life stores one commit, does the work that follows it, and dies before storing that.
        # Writing a file takes two commits in one life, so every third life is allowed them.
        for lives in count(1):
            if not life(root / "trial", 2 if lives % 3 else 3, before=True):
                break
            assert lives < 200, "it makes no progress"
        (root / "lives").write_text(str(lives))
