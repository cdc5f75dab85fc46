"""The real 360M model: a 726 MB download the first time."""

import json

from surefoot.kernel.model import Prompt, Request, ToolSpec
from surefoot.models.local import open_local

CITY = {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}


async def test_smollm2_answers_streams_and_makes_a_forced_call(model_cache):
    model = await open_local("HuggingFaceTB/SmolLM2-360M-Instruct", lambda signal: None)
    question, deltas = [Prompt("What is the capital of France?")], []
    weather = [Prompt("What is the weather in Rome?")]
    tools = [ToolSpec("weather", "Get a city's weather.", CITY)]
    try:
        answer = await model.reply(Request("Be brief.", question, temperature=0), deltas.append)
        forced = await model.reply(Request("", weather, tools, True, temperature=0), deltas.append)
    finally:
        await model.close()

    assert "Paris" in answer.text
    assert len(deltas) > 1
    assert "".join(delta.text for delta in deltas) == answer.text
    assert [json.loads(call.arguments) for call in forced.calls] == [{"city": "Rome"}]
