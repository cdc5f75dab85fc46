import asyncio
from contextlib import aclosing

from surefoot.conversations.messages import Message
from surefoot.engine.subscribers import Live
from surefoot.harness.core import open_core
from surefoot.harness.setup import Setup
from surefoot.kernel.model import Delta, Reply

LONG = '长"\\\0😀' * 3000  # Far more than one notification holds.


async def test_a_reply_streams_to_a_watcher_in_another_process(postgres, tmp_path):
    heard = asyncio.Event()

    class Talker:
        name, window = "talker", None

        async def reply(self, request, listen):
            while not heard.is_set():
                listen(Delta(LONG))
                await asyncio.sleep(0.1)
            return Reply("Done.")

    url = postgres.database()
    async with (
        open_core(Setup(home=tmp_path / "a", database_url=url, model=Talker())) as speaker,
        open_core(Setup(home=tmp_path / "b", database_url=url)) as listener,
        asyncio.timeout(60),
    ):
        sent = await speaker.conversations.send(None, Message(text="Go", workspace=str(tmp_path)))
        watch = listener.conversations.watch(sent.conversation, 0, until_settled=True)
        async with aclosing(watch):
            async for item in watch:
                if isinstance(item, Live):
                    assert item.signal == Delta(LONG)
                    heard.set()
    assert item.event.answer == "Done."
