"""For each number on stdin, leaves that many more runs waiting for a person's choice."""

import asyncio
import sys

import job
from on_surefoot import harness

AT_ONCE = 20


async def main() -> None:
    async with harness() as opened:
        waiting = 0
        while line := await asyncio.to_thread(sys.stdin.readline):
            for left in range(int(line), 0, -AT_ONCE):
                runs = (opened.run("Ask me.") for _ in range(min(left, AT_ONCE)))
                waiting += sum(each.status == "waiting" for each in await asyncio.gather(*runs))
            job.tell(waiting=waiting)


asyncio.run(main())
