"""A SQLiteSession saves each turn. A run on that session with no new input carries on from it."""

from contextlib import closing

import agents
import job
from openai import AsyncOpenAI

agents.set_tracing_disabled(True)
model = agents.OpenAIChatCompletionsModel(job.MODEL, AsyncOpenAI(base_url=job.URL, api_key=job.KEY))
clerk = agents.Agent(name="clerk", model=model, tools=[agents.function_tool(job.record)])
with closing(agents.SQLiteSession("job", job.DATABASE)) as session:
    words = [] if job.RESUMING else job.PROMPT
    result = agents.Runner.run_sync(clerk, words, session=session, max_turns=job.MAX_TURNS)
    job.finish(result.final_output)
