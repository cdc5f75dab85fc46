"""The providers' own SDKs judge our requests: by their types, with no field that they lack."""

import anthropic.types.message_create_params as messages
import openai.types.chat.completion_create_params as chat
import openai.types.responses.response_create_params as responses
import pytest
from jsonschema import Draft202012Validator
from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema
from support import CLAUDE

from surefoot import tool
from surefoot.testing import Outcome, Prompt, Reply, call


@tool
def plot(points: list[float], title: str = "") -> None:
    """Plot the points."""


@tool
def other() -> None: ...


class AnyClass(GenerateJsonSchema):
    """Some fields also take a file or a model, which JSON cannot hold."""

    def is_instance_schema(self, schema):
        return {"not": {}}


def closed(schema):
    if isinstance(schema, dict):
        schema = {key: closed(value) for key, value in schema.items()}
        if schema.get("type") == "object" and "properties" in schema:
            # Anthropic's type of a tool's schema names only some of JSON Schema's keywords.
            schema.setdefault("additionalProperties", "InputSchema" in schema.get("title", ""))
    return [*map(closed, schema)] if isinstance(schema, list) else schema


@pytest.mark.parametrize(
    ("spec", "type"),
    [
        ("openai/x", chat.CompletionCreateParamsStreaming),
        ("responses/gpt-6.1-sol", responses.ResponseCreateParamsStreaming),
        (CLAUDE, messages.MessageCreateParamsStreaming),
    ],
)
async def test_every_kind_of_request_fits_the_sdks_type(serve, connect, spec, type):
    provider = serve(Reply("Plotting.", (call("plot", points=[1]),)), *["Done."] * 4)
    client, both = await connect(spec, provider), [plot.spec, other.spec]
    images = {"a": b"\x89PNG", "b": b"\xff\xd8"}
    history = [Prompt("Look", "a")]
    reply = await client.ask(*history, tools=both, images=images)
    history += [reply, Outcome(reply.calls[0], "Drawn.", image="b")]
    for tools, force in ((both, False), (both[:1], False), (both[:1], True), ([], False)):
        narrowed = {"tools": tools, "declared": both, "force": force}
        await client.ask(*history, **narrowed, images=images, max_tokens=99)

    adapter = TypeAdapter(list[type], config={"arbitrary_types_allowed": True})
    judge = Draft202012Validator(closed(adapter.json_schema(schema_generator=AnyClass)))
    assert [error.message[:300] for error in judge.iter_errors(provider.bodies)] == []
    assert not judge.is_valid([provider.bodies[-1] | {"surplus": 1}])
