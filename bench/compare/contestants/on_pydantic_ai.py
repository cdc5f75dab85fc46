"""A DBOS workflow. The tool is a step, or else recovery would repeat every finished call too."""

import asyncio

import job
from dbos import DBOS, SetWorkflowID
from pydantic_ai import Agent, UsageLimits
from pydantic_ai.durable_exec.dbos import DBOSDurability
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider

database = f"sqlite:///{job.DATABASE}"
DBOS(config={"name": "clerk", "system_database_url": database, "enable_otlp": False})
clerk = Agent(
    OpenAIChatModel(job.MODEL, provider=OpenAIProvider(base_url=job.URL, api_key=job.KEY)),
    name="clerk",
    tools=[DBOS.step()(job.record)],
    capabilities=[DBOSDurability()],
)


@DBOS.workflow()
async def work() -> str:
    result = await clerk.run(job.PROMPT, usage_limits=UsageLimits(request_limit=job.MAX_TURNS))
    return result.output


async def main() -> None:
    DBOS.launch()
    with SetWorkflowID("job"):  # Under a known id, this waits for what launching has recovered.
        job.finish(await work())


asyncio.run(main())
DBOS.destroy()
