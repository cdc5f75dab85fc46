"""The real 360M model: a 726 MB download the first time."""

import json

from surefoot import tool
from surefoot.testing import Prompt


@tool
def weather(city: str) -> None:
    """Get a city's weather."""


async def test_smollm2_answers_streams_and_makes_a_forced_call(model_cache, connect):
    client = await connect("local/HuggingFaceTB/SmolLM2-360M-Instruct", None)
    answer = await client.ask(Prompt("What is the capital of France?"), tools=(), temperature=0)
    question = Prompt("What is the weather in Rome?")
    forced = await client.ask(question, system="", tools=[weather.spec], force=True, temperature=0)

    assert "Paris" in answer.text
    assert len(client.signals) > 1
    assert "".join(delta.text for delta in client.signals) == answer.text
    assert [json.loads(call.arguments) for call in forced.calls] == [{"city": "Rome"}]
