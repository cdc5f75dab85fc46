"""Defaults throughout. A bare `tool` has a side effect, which is the costliest kind to save."""

import asyncio

import job

from surefoot import Agent, Harness, tool

AGENT = Agent(name="clerk", tools=[tool(job.record)], max_turns=job.MAX_TURNS)


def harness() -> Harness:
    model = f"openai/{job.MODEL}"
    return Harness(home=job.FOLDER, agents=[AGENT], model=model, base_url=job.URL, api_key=job.KEY)


async def main() -> None:
    async with harness() as opened:
        result = await (opened.resume() if job.RESUMING else opened.run(job.PROMPT, agent="clerk"))
        job.finish(result.reason or result.answer)


if __name__ == "__main__":
    asyncio.run(main())
