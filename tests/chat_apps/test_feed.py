import asyncio
import random

import pytest

from surefoot import Agent, Harness, tool
from surefoot.chat_apps.chat import Chat, Turn
from surefoot.chat_apps.exchange import exchange
from surefoot.chat_apps.feed import TextPiece
from surefoot.kernel.model import Delta, Retry
from surefoot.testing import Reply, call


@tool(effect="read")
def look(at: int) -> str:
    return "Seen."


class Speaker:
    """Says each text a character at a time, and then calls a tool."""

    name, window = "speaker", None

    def __init__(self, texts, pause):
        self.texts, self.pause = list(texts), pause

    async def reply(self, request, listen):
        for character in (text := self.texts.pop(0)):
            listen(Retry("Busy", 0) if character == "|" else Delta(character))
            await self.pause()
        calls = (call("look", at=len(self.texts)),) if self.texts else ()
        return Reply(text.rpartition("|")[2], calls)

    async def close(self):
        pass


async def told(model, pause):
    async with Harness(agents=[Agent(name="a", prompt="", tools=[look])], model=model) as harness:
        messages = []
        async with exchange(harness._core, Chat("a", [Turn("user", "Go")])) as opened:
            async for news in opened.feed.follow():
                if isinstance(news, TextPiece):
                    messages += [[]] * news.opens
                    messages[-1].append(news.text)
                await pause()
        return messages


@pytest.mark.parametrize("seed", range(3))
async def test_each_word_is_told_once_whether_the_reader_or_the_model_is_faster(home, seed):
    chance = random.Random(seed)

    async def pause():
        await asyncio.sleep(chance.choice([0, 0, 0, 0.001, 0.02]))

    texts = [f" same {chance.choice('ab')}\n" for _ in range(8)]
    messages = await told(Speaker(texts, pause), pause)
    assert ["".join(pieces) for pieces in messages] == [text.strip() for text in texts]


async def test_words_are_told_before_the_reply_ends_and_a_retry_starts_a_new_message(home):
    heard = asyncio.Semaphore(0)

    async def release():
        heard.release()

    heard.release()  # For the retry, which is not told.
    async with asyncio.timeout(60):
        messages = await told(Speaker(["ab|cde"], heard.acquire), release)
    assert messages == [["a", "b"], ["c", "d", "e"]]


@pytest.mark.parametrize("ticks", range(4))
async def test_hanging_up_in_the_instant_that_a_word_arrives_still_cancels_the_work(home, ticks):
    following, spoke = asyncio.Event(), asyncio.Event()

    class Brief(Speaker):
        async def reply(self, request, listen):
            await following.wait()
            while not spoke.is_set():
                listen(Delta("a"))
                await asyncio.sleep(0.01)
            listen(Delta("b"))
            for _ in range(ticks):
                await asyncio.sleep(0)
            app.cancel()
            await asyncio.Event().wait()

    async def follow():
        async with exchange(harness._core, Chat("main", [Turn("user", "Go")])) as opened:
            ids.append(opened.conversation)
            following.set()
            async for _ in opened.feed.follow():
                spoke.set()

    ids = []
    async with Harness(model=Brief([], None)) as harness:
        await asyncio.wait([app := asyncio.create_task(follow())], timeout=20)
        assert app.cancelled()
        assert (await harness.resume(ids[0])).status == "cancelled"
