import json
from dataclasses import replace

from surefoot.testing import Call, Outcome, Prompt, Reply, call

SIGNATURE = {"extra_content": {"google": {"thought_signature": "c2ln"}}}
THOUGHTFUL = Reply(
    calls=(Call("weather", "{}", opaque=SIGNATURE),), opaque={"reasoning_content": "Ponder"}
)


def after(reply):
    """The next turn's history, as read back from a store."""

    def reloaded(thing):
        return replace(thing, opaque=json.loads(json.dumps(thing.opaque)))

    reply = replace(reloaded(reply), calls=tuple(map(reloaded, reply.calls)))
    return [Prompt("Go"), reply, *(Outcome(each, "Sunny") for each in reply.calls), Prompt("So?")]


async def test_opaque_fields_go_back_after_a_restart(serve, connect, spec):
    provider = serve(THOUGHTFUL, "Done")
    reply = await (await connect(spec, provider)).ask()
    await (await connect(spec, provider)).ask(*after(reply))
    assert provider.requests[1].messages[1].opaque == THOUGHTFUL.opaque


async def test_opaque_fields_go_to_no_other_provider(serve, connect, spec):
    reply = await (await connect(spec, serve(THOUGHTFUL))).ask()
    await (await connect("minimax/x", other := serve("Done"))).ask(*after(reply))
    assert "Ponder" not in str(other.bodies)
    assert "c2ln" not in str(other.bodies)


async def test_a_reply_from_elsewhere_gets_the_fields_that_a_provider_demands(serve, connect):
    provider = serve("One", "Two")
    for spec in ("deepseek/x", "gemini/x"):
        await (await connect(spec, provider)).ask(*after(Reply(calls=(call("weather"),))))
    deepseek, gemini = (request.messages[1] for request in provider.requests)
    assert deepseek.opaque["reasoning_content"]
    assert gemini.calls[0].opaque["extra_content"]["google"]["thought_signature"]


async def test_streamed_reasoning_is_joined_before_it_goes_back(canned, connect):
    text, secret = {"type": "reasoning.text", "index": 0}, {"type": "reasoning.encrypted"}
    canned.chat(
        {"reasoning": "a", "reasoning_details": [text | {"text": "a", "signature": ""}]},
        {"reasoning": "b", "reasoning_details": [text | {"text": "b"}]},
        {"reasoning": None, "reasoning_details": [text | {"signature": "s"}]},
        {"reasoning_details": [secret | {"data": "1"}, secret | {"data": "2"}], "content": "Hi"},
    )
    canned.chat({"content": "Done"})
    client = await connect("openrouter/x", canned)
    await client.ask(*after(await client.ask()))
    sent = canned.bodies[1]["messages"][2]
    assert sent["reasoning"] == "ab"
    assert sent["reasoning_details"] == [
        text | {"text": "ab", "signature": "s"},
        secret | {"data": "1"},
        secret | {"data": "2"},
    ]


async def test_thinking_blocks_go_back_in_their_places(canned, connect):
    use = {"type": "tool_use", "id": "t", "name": "weather", "input": {"city": "Oslo"}}
    blocks = [
        {"type": "thinking", "thinking": "", "signature": "1"},
        {"type": "text", "text": "Looking."},
        use,
        {"type": "redacted_thinking", "data": "2"},
        use,
    ]
    canned.messages(*blocks, stop="tool_use")
    canned.text("anthropic/x")
    client = await connect("anthropic/x", canned)
    await client.ask(*after(await client.ask()))
    sent = canned.bodies[1]["messages"][1]["content"]
    assert [block | {"id": "t"} if "id" in block else block for block in sent] == blocks


async def test_thinking_cut_off_before_its_signature_is_not_kept(canned, connect):
    canned.messages({"type": "thinking", "thinking": "Well"}, stop="max_tokens")
    reply = await (await connect("anthropic/x", canned)).ask()
    assert (reply.cut_off, reply.opaque) == (True, {})
