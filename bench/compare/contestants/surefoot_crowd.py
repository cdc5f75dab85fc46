"""Starts COUNT conversations in the same instant.

python surefoot_crowd.py BASE_URL FOLDER COUNT [unthrottled]
"""

import asyncio
import resource
import sys
import time

import job
from on_surefoot import harness

from surefoot.models import hosted, throttle


async def main(count: int) -> None:
    async with harness() as opened:
        await opened.run("Job 0", agent="clerk", max_turns=1)  # Loads what loads lazily.
        cpu, wall = time.process_time(), time.perf_counter()
        runs = (opened.run(f"Job {number + 1}", agent="clerk") for number in range(count))
        results = await asyncio.gather(*runs)
        job.tell(
            completed=sum((each.status, each.answer) == ("completed", "done") for each in results),
            cpu=time.process_time() - cpu,
            wall=time.perf_counter() - wall,
            peak_bytes=resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024,
        )


if "unthrottled" in sys.argv:  # For comparison only: the product has no such switch.
    throttle.FIRST_LIMIT, hosted.EXCUSED_RETRIES = sys.maxsize, 0
    throttle.Throttle.refuse = lambda *_: None
asyncio.run(main(int(job.MODE)))
