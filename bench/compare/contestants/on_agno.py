"""`tool-batch` saves after each turn's tools. Agno's default saves only when the run ends."""

import job
from agno.agent import Agent
from agno.db.sqlite import SqliteDb
from agno.models.openai import OpenAIChat

clerk = Agent(
    id="clerk",
    model=OpenAIChat(id=job.MODEL, base_url=job.URL, api_key=job.KEY),
    tools=[job.record],
    db=SqliteDb(db_file=job.DATABASE),
    checkpoint="tool-batch",
    telemetry=False,
)
ids = {"run_id": "run", "session_id": "job"}
job.finish((clerk.continue_run(**ids) if job.RESUMING else clerk.run(job.PROMPT, **ids)).content)
