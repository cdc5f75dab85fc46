"""Two machines, each with a data folder of its own, take turns at one conversation."""

from contextlib import AsyncExitStack

import pytest

from surefoot.conversations.messages import Message
from surefoot.harness.core import open_core
from surefoot.harness.setup import Setup
from surefoot.testing import ScriptedModel, call


@pytest.fixture
async def machines(postgres, tmp_path):
    url, steps, id = postgres.database(), [], None
    model = ScriptedModel(lambda _: steps.pop(0) if steps else "Ok.")

    async def write(core, **files):
        """Returns that machine's copy of the workspace."""
        nonlocal id
        steps.extend(call("fs_write_file", path=k, content=v) for k, v in files.items())
        id = (await core.conversations.send_from_app(id, Message(text="Go"))).conversation
        await core.worker.takeover.settle(id)
        assert (await core.conversations.result(id)).status == "completed"
        return next((core.home / "workspaces").glob("work_*"))

    async with AsyncExitStack() as stack:
        setups = (Setup(home=tmp_path / name, database_url=url, model=model) for name in "ab")
        yield write, *[await stack.enter_async_context(open_core(setup)) for setup in setups]


async def test_each_machine_gets_the_others_latest_version(machines):
    write, a, b = machines
    await write(a, note="one")
    assert (await write(b) / "note").read_text() == "one"
    await write(b, note="two")
    assert (await write(a) / "note").read_text() == "two"


async def test_what_a_command_did_to_an_artifact_is_not_undone(machines):
    write, a, _ = machines
    folder = await write(a, changed="one", removed="two")
    (folder / "changed").write_text("mine")
    (folder / "removed").unlink()
    await write(a)
    assert {file.name: file.read_text() for file in folder.iterdir()} == {"changed": "mine"}


async def test_a_file_may_become_a_folder(machines):
    write, a, b = machines
    (await write(a, notes="one") / "notes").unlink()
    await write(a, **{"notes/a.md": "two"})
    assert (await write(b) / "notes" / "a.md").read_text() == "two"
