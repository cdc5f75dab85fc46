"""Makes released/<format>/: a data folder with finished, waiting, queued and interrupted work.

Run it once for each new format, as `PYTHONPATH=tests python tests/store/release.py`. A folder that
a release has made is never changed.
"""

import asyncio
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from support import cast, held, until

from surefoot.attachments.attach import attach
from surefoot.conversations.messages import Message
from surefoot.harness.core import open_core
from surefoot.harness.setup import Setup
from surefoot.store.schema import REVISION
from surefoot.testing import ScriptedModel, call
from surefoot.workflows.tasks.new_task import NewTask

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


async def make(home):
    model = ScriptedModel(script(general=held(asyncio.Event(), "")))
    async with open_core(Setup(home=home, model=model)) as core:

        async def send(conversation=None, **message):
            id = (
                await core.conversations.send_from_app(conversation, Message(**message))
            ).conversation
            await core.worker.takeover.settle(id)
            return id

        file = [(await attach(core.blobs, "渡轮.txt", PROSE.encode())).id]
        ids = {name: await send(attachments=file) for name in ("finished", "waiting")}
        *_, choice = (await core.conversations.result(ids["finished"])).cards
        await core.conversations.answer(ids["finished"], choice.id, "1")
        await core.worker.takeover.settle(ids["finished"])
        ids["queued"] = await send(await send(text="Count"), attachments=file)

        await core.features[-1].projects.apply(WORKFLOW, file="greet.yaml", folder=Path("/tmp"))
        task = await core.features[-1].tasks.create(NewTask(goal="Hello", start=False))
        await core.config({"runtime.maxSeconds": 600})

        asked = len(model.requests)
        sent = await core.conversations.send_from_app(None, Message(text="Think", agent="general"))
        await until(lambda: len(model.requests) > asked)
        await core.conversations.send_from_app(sent.conversation, Message(text="Unread"))
        ids |= {"task": task.task.id, "interrupted": sent.conversation}

    (home / "contents.json").write_text(json.dumps(ids, indent=2) + "\n")
    shutil.rmtree(home / "workers")
    with closing(sqlite3.connect(home / "surefoot.db")) as database:
        database.execute("VACUUM")


if __name__ == "__main__":
    (folder := Path(__file__).with_name("released") / REVISION).mkdir()
    asyncio.run(make(folder))
