import asyncio

import pytest
import sqlalchemy as sa

from surefoot import SurefootError
from surefoot.attachments.attach import attach
from surefoot.conversations.messages import Message
from surefoot.harness.core import open_core
from surefoot.harness.setup import Setup
from surefoot.testing import ScriptedModel


@pytest.fixture
async def core(database):
    async with open_core(Setup(model=ScriptedModel(lambda _: "Ok."))) as core:
        yield core


async def send(core, file):
    id = (
        await core.conversations.send_from_app(None, Message(text="Hi", attachments=[file.id]))
    ).conversation
    await core.worker.takeover.settle(id)
    return id


def stored(database):
    with database.connect() as sql:
        return [sql.scalar(sa.text(f"SELECT count(*) FROM {t}")) for t in ("attachments", "blobs")]


async def test_a_shared_file_goes_with_the_last_of_its_conversations(core, database):
    file = await attach(core.blobs, "ferry.csv", b"month;trips\nMarch;4200\n")
    first, *others = [await send(core, file) for _ in range(4)]
    await core.conversations.delete(first)
    assert stored(database) == [1, 2]
    await asyncio.gather(*map(core.conversations.delete, others))
    assert stored(database) == [0, 0]


async def test_a_message_that_races_a_deletion_keeps_its_file_or_is_refused(core, database):
    for attempt in range(5):
        file = await attach(core.blobs, "ferry.csv", b"month;trips\nMarch;%d\n" % attempt)
        old = await send(core, file)
        _, new = await asyncio.gather(
            core.conversations.delete(old), send(core, file), return_exceptions=True
        )
        if isinstance(new, SurefootError):
            assert "Upload" in str(new)
        else:
            assert stored(database) == [1, 2]
            await core.conversations.delete(new)
        assert stored(database) == [0, 0]
