"""Checkpoints before each next step, with the beta DeltaChannel, which stores only new messages."""

from functools import reduce
from typing import Annotated

import job
from langchain.agents import AgentState, create_agent
from langchain_openai import ChatOpenAI
from langgraph.channels import DeltaChannel
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.graph.message import add_messages


class Deltas(AgentState):
    messages: Annotated[list, DeltaChannel(lambda old, new: reduce(add_messages, new, old))]


model = ChatOpenAI(model=job.MODEL, base_url=job.URL, api_key=job.KEY)
with SqliteSaver.from_conn_string(job.DATABASE) as checkpointer:
    graph = create_agent(model, [job.record], checkpointer=checkpointer, state_schema=Deltas)
    state = graph.invoke(
        None if job.RESUMING else {"messages": [{"role": "user", "content": job.PROMPT}]},
        {"configurable": {"thread_id": "job"}, "recursion_limit": job.MAX_TURNS},
        durability="sync",
    )
    job.finish(state["messages"][-1].content)
