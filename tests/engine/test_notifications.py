import asyncio
import json

import httpx2
from server.served import Served

from surefoot import Harness
from surefoot.kernel.model import Delta
from surefoot.testing import Reply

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
    with Served(tmp_path, database_url=url) as served:
        async with (
            Harness(home=tmp_path / "other", database_url=url, model=Talker()) as speaker,
            httpx2.AsyncClient(base_url=served.url, headers=served.headers, timeout=60) as web,
            asyncio.timeout(60),
        ):
            id = await speaker.send("Go", workspace=tmp_path)
            async with web.stream("GET", f"/api/conversations/{id}/events?until_settled=1") as sent:
                async for event in httpx2.EventSource(sent):
                    if (item := json.loads(event.data))["type"] == "live":
                        assert item["signal"]["text"] == LONG
                        heard.set()
    assert item["event"]["answer"] == "Done."
