"""Makes released_midway/<format>/: a data folder that was left in the middle of ladders and tasks.

Run it once for each new format, as `PYTHONPATH=tests python tests/store/release_midway.py FORMAT`.
It needs Chromium. A folder that a release has made is never changed.
"""

import asyncio
import json
import os
import shutil
import sqlite3
import sys
import threading
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx2
from server.served import Served
from support import cast, held, turn_of, until, wait_for

from surefoot import Harness
from surefoot.testing import LoopbackProvider, ScriptedModel, call

FERRY = "三月渡轮运送了 4,200 名乘客，比其他任何一个月都多，码头因此增开了夜间航班。"
ORCHARD = "尽管遭遇晚霜，果园仍然收获了 31 箱杏子，全部卖给山下的罐头厂。"
LIBRARY = "The Riverside library lent 918 books, mostly novels."
HARBOUR = "The harbour dredged 12 berths before winter."
CHANGES = "```markdown\n# Changes\n\nFaster.\n```"
BROKEN_GAME = call("fs_write_file", path="src/main.js", content="export default {")
CHAT = [
    {"role": "system", "content": "Be brief."},
    {"role": "user", "content": "Name a bird. 一种鸟。"},
]
RELEASER = """---
description: prepares releases
tools: [fs_write_file, fs_list_dir]
guarantees:
  - file: CHANGELOG.md
  - tool: fs_list_dir
    arguments: {path: .}
  - schema: {type: object, properties: {version: {type: string}}, required: [version]}
---
releaser
"""
# A task pins its work_dir as an absolute path. Every machine has this one, and no step writes.
MANIFEST = """
apiVersion: orchestrator.dev/v2
kind: Workspace
metadata: {name: here}
spec: {kind: task, work_dir: /tmp}
---
apiVersion: orchestrator.dev/v2
kind: Agent
metadata: {name: ours}
spec: {driver: {provider: surefoot}, capabilities: [implement]}
---
apiVersion: orchestrator.dev/v2
kind: Workflow
metadata: {name: steps}
spec:
  steps:
    - {id: first, type: first, command: echo heron}
    - {id: never, type: never, command: echo never, prehook: {when: cycle > 1}}
    - id: slow
      type: slow
      command: echo at work; while test -e ~/hold; do sleep 1; done
      behavior: {side_effect_class: none}
    - {id: last, type: last, command: "echo after {first_output}"}
---
apiVersion: orchestrator.dev/v2
kind: Workflow
metadata: {name: approval}
spec: {steps: [{id: implement, type: implement}]}
---
apiVersion: orchestrator.dev/v2
kind: Trigger
metadata: {name: leap}
spec:
  cron: {schedule: 0 3 29 2 *, timezone: Asia/Shanghai}
  action: {workflow: steps, workspace: here, start: false}
  concurrencyPolicy: Replace
"""


@contextmanager
def serving(home, user, provider):
    """Gives a client of a `surefoot serve`, and ends that with kill -9. `user` is its HOME."""
    served = Served(home, model="openai/scripted", base_url=provider.url, token="a-dummy-token")
    served.environment["HOME"] = str(user)
    hooks = {"response": [httpx2.Response.raise_for_status]}
    with (
        served,
        httpx2.Client(
            base_url=served.url, headers=served.headers, event_hooks=hooks, timeout=60
        ) as client,
    ):
        yield client


class Stage:
    """Plays one script at a time. At the step `hang`, the model never answers."""

    def __init__(self):
        self.script, self._hung = None, threading.Semaphore(0)

    def __call__(self, request):
        return self.script(request)

    def hang(self, request):
        self._hung.release()
        threading.Event().wait()

    def play(self, *steps):
        self.script = lambda r: steps[turn_of(r)] if turn_of(r) < len(steps) else self.hang(r)

    def wait(self):
        assert self._hung.acquire(timeout=120), "the run never got that far"


def leave_a_server(home, user):
    stage, ids = Stage(), {}
    with LoopbackProvider(stage) as provider, serving(home, user, provider) as client:

        def post(path, **body):
            return client.post(f"/api{path}", json=body)

        def get(path):
            return client.get(f"/api{path}").json()

        def send(files=(), **message):
            uploads = [
                client.post("/api/attachments", params={"name": name}, content=text).json()["id"]
                for name, text in files
            ]
            return post("/conversations", attachments=uploads, **message).json()["conversation"]

        stage.play("Heron.")
        client.post("/v1/chat/completions", json={"model": "general", "messages": CHAT})
        [ids["chat"]] = [listing["id"] for listing in get("/conversations")]

        digest = f"## 渡轮.txt\n{FERRY}\n\n## 果园.txt\n{ORCHARD}"
        stage.script = cast(main="Ok.", material=digest, writer=["I will.", stage.hang])
        id = ids["writer"] = send([("渡轮.txt", FERRY), ("果园.txt", ORCHARD)])
        [choice] = wait_for(
            lambda: [c for c in get(f"/conversations/{id}")["cards"] if c["kind"] == "choice"]
        )
        post(f"/conversations/{id}/cards/{choice['id']}", answer="1")
        stage.wait()
        wait_for(lambda: get(f"/conversations/{id}")["runs"][0]["status"] == "waiting")

        stage.script = cast(
            main="Ok.",
            material="Ok.",
            alone=lambda r: stage.hang(r) if HARBOUR in r.messages[0].text else "Riverside: 918.",
        )
        files = [("library.txt", LIBRARY), ("harbour.txt", HARBOUR)]
        id = ids["material"] = send(files, text="请整理这些材料。")
        stage.wait()
        wait_for(lambda: get(f"/conversations/{id}")["runs"][0]["status"] == "waiting")

        stage.play("Done.", "Done.")
        ids["must_pass"] = send(text="Finish.", must_pass=["test -e done.txt"])
        stage.wait()

        for name, turns in (("file", 2), ("tool", 3), ("schema", 5)):
            stage.play(*[CHANGES] * turns)
            ids[name] = send(text="Release.", agent="releaser")
            stage.wait()

        stage.play(BROKEN_GAME, "It works.")
        game = post("/games", brief="A game.", folder=str(home / "workspaces" / "game"))
        ids["game"] = game.json()["conversation"]
        stage.wait()

        applied = client.post("/api/resources", params={"folder": "/tmp"}, content=MANIFEST).json()
        assert not applied["errors"], applied
        stage.play(call("shell", command="echo approved"))
        ids["approval"] = post("/tasks", workflow="approval", goal="Echo.").json()["task"]["id"]
        wait_for(lambda: get(f"/tasks/{ids['approval']}")["task"]["status"] == "waiting")

        (user / "hold").touch()
        id = ids["steps"] = post("/tasks", workflow="steps", goal="Go.").json()["task"]["id"]
        wait_for(lambda: '"at work' in client.get(f"/api/tasks/{id}/log").text)
    return ids


async def leave_a_program(home):
    """For what only Python can start."""
    (workspace := home / "workspaces" / "program").mkdir()
    never = held(asyncio.Event(), "")
    model = ScriptedModel(cast(explore="Heron.", reviewer=never, general=["Some.", never]))
    async with Harness(home=home, model=model) as harness:
        typed = await harness.send("Count.", agent="general", workspace=workspace, output=list[int])
        steps = [{"task": "Go.", "profile": name} for name in ("explore", "reviewer", "general")]
        squad = asyncio.create_task(harness.squad(steps, workspace=workspace))
        await until(lambda: len(model.requests) == 4)
        squad.cancel()
    # `squad` tells its id only at its end.
    with closing(sqlite3.connect(home / "surefoot.db")) as database:
        [[id]] = database.execute("SELECT conversation FROM runs WHERE agent = 'squad'")
    return {"typed": typed, "squad": id}


def make(folder, user):
    (home := user / "data").joinpath("agents").mkdir(parents=True)
    (home / "agents" / "releaser.md").write_text(RELEASER)
    ids = leave_a_server(home, user) | asyncio.run(leave_a_program(home))

    folder.mkdir(parents=True)
    (folder / "contents.json").write_text(json.dumps(ids, indent=2) + "\n")
    with closing(sqlite3.connect(home / "surefoot.db")) as database:
        database.execute("VACUUM")
    shutil.copy(home / "surefoot.db", folder)
    built = shutil.ignore_patterns("surefoot", "index.html")  # The game's page, and Phaser.
    for name in ("agents", "workspaces"):
        shutil.copytree(home / name, folder / name, ignore=built)
    for workspace in (folder / "workspaces").iterdir():
        if not any(workspace.iterdir()):
            (workspace / ".gitkeep").touch()


if __name__ == "__main__":
    [revision] = sys.argv[1:]
    with TemporaryDirectory() as scratch:
        path = os.environ["PATH"]
        os.environ.clear()  # No key, endpoint or skill of the developer's gets in.
        os.environ.update(PATH=path, HOME=scratch)
        make(Path(__file__).with_name("released_midway") / revision, Path(scratch).resolve())
