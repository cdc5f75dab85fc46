"""Makes released/<format>/: a data folder with finished, waiting, queued and interrupted work.

Run it once for each new format, as `PYTHONPATH=tests python tests/store/release.py FORMAT`.
A folder that a release has made is never changed.
"""

import json
import shutil
import sqlite3
import sys
import threading
from contextlib import closing
from pathlib import Path

from server.served import Served
from support import cast

from surefoot.testing import LoopbackProvider, call

PROSE = "三月渡轮运送了 4,200 名乘客。The ferry carried more passengers than in any other month."
DELEGATE = call("delegate_task", profile="coder", task="Count.", background=True)
WORKFLOW = b"""
apiVersion: orchestrator.dev/v2
kind: Workspace
metadata: {name: here}
spec: {kind: task, work_dir: .}
---
apiVersion: orchestrator.dev/v2
kind: SecretStore
metadata: {name: keys}
spec: {data: {WORD: a-dummy-secret}}
---
apiVersion: orchestrator.dev/v2
kind: Agent
metadata: {name: greeter}
spec: {command: "echo Hello; echo $WORD | wc -c", capabilities: [greet], env: [{fromRef: keys}]}
---
apiVersion: orchestrator.dev/v2
kind: Workflow
metadata: {name: greet}
spec: {steps: [{id: greet, type: greet}]}
"""


def script(general):
    return cast(
        main=lambda request: (DELEGATE,) * 3 if request.messages[-1].text == "Count" else "Ok.",
        coder=[call("shell", command="echo counted"), "Counted."],
        general=general,
        material=PROSE,
        writer=PROSE,
    )


def make(home):
    thinking, dead = threading.Event(), threading.Event()

    def think(_):
        thinking.set()
        dead.wait()
        return "Too late."

    with (
        LoopbackProvider(script(general=think)) as provider,
        Served(home, model="openai/scripted", base_url=provider.url, token="dummy") as served,
    ):

        def post(path, **options):
            return served.api.post(path, **options).raise_for_status()

        file = [served.upload("渡轮.txt", PROSE)]
        results = {name: served.run(attachments=file) for name in ("finished", "waiting")}
        results["queued"] = served.run("Count")
        ids = {name: result["conversation"] for name, result in results.items()}
        choice = results["finished"]["cards"][-1]["id"]
        post(f"/conversations/{ids['finished']}/cards/{choice}", json={"answer": "1"})
        post(f"/conversations/{ids['queued']}/messages", json={"attachments": file})
        for id in ids.values():
            served.settle(id)

        post("/resources", params={"file": "greet.yaml", "folder": "/tmp"}, content=WORKFLOW)
        ids["task"] = post("/tasks", json={"goal": "Hello", "start": False}).json()["task"]["id"]
        served.api.patch("/config", json={"runtime.maxSeconds": 600}).raise_for_status()

        ids["interrupted"] = served.send("Think", agent="general")
        thinking.wait()
        post(f"/conversations/{ids['interrupted']}/messages", json={"text": "Unread"})
        served.kill()
        dead.set()

    (home / "contents.json").write_text(json.dumps(ids, indent=2) + "\n")
    shutil.rmtree(home / "workers")
    for file in home.glob("server*"):
        file.unlink()
    with closing(sqlite3.connect(home / "surefoot.db")) as database:
        database.execute("VACUUM")


if __name__ == "__main__":
    (folder := Path(__file__).resolve().with_name("released") / sys.argv[1]).mkdir()
    make(folder)
