"""Two machines, each with a data folder of its own, take turns at one conversation."""

import pytest
from server.served import Served

from surefoot import Harness
from surefoot.testing import LoopbackProvider, ScriptedModel, call


@pytest.fixture
async def machines(postgres, tmp_path):
    """Each is its data folder. They are programs, as a server's run may go to any worker."""
    url, steps = postgres.database(), []
    model = ScriptedModel(lambda _: steps.pop(0) if steps else "Ok.")
    with LoopbackProvider(["Hi."]) as provider, Served(tmp_path, database_url=url) as served:
        served.use(provider)
        id = served.run("Hi")["conversation"]

    async def write(home, **files):
        """Returns that machine's copy of the workspace."""
        steps.extend(call("fs_write_file", path=k, content=v) for k, v in files.items())
        async with Harness(home=home, database_url=url, model=model) as harness:
            assert (await harness.run("Go", conversation=id)).status == "completed"
        return next((home / "workspaces").glob("work_*"))

    return write, tmp_path / "a", tmp_path / "b"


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
