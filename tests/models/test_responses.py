import pytest

from surefoot.kernel.errors import ContextOverflow, ModelError
from surefoot.testing import Outcome, Prompt

SPEC = "responses/x"
REASONING = {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "secret"}
CALL = {"type": "function_call", "id": "fc_1", "call_id": "1", "name": "weather", "arguments": "{}"}


def said(text, phase=None):
    return {"type": "message", "phase": phase, "content": [{"type": "output_text", "text": text}]}


async def sent_back(canned, client, reply):
    canned.text(SPEC)
    await client.ask(Prompt("Go"), reply, *(Outcome(c, "Sun") for c in reply.calls), Prompt("So?"))
    return [item for item in canned.bodies[-1]["input"] if item.get("role") != "user"]


async def test_items_go_back_in_their_order_with_their_phases_and_our_ids(canned, connect):
    canned.responses(REASONING, said("Looking.", "commentary"), CALL, REASONING, CALL)
    client = await connect(SPEC, canned)
    items = await sent_back(canned, client, reply := await client.ask())

    message = {"type": "message", "phase": "commentary", "role": "assistant", "content": "Looking."}
    assert [items[0], items[1], items[3]] == [REASONING, message, REASONING]
    assert [item["call_id"] for item in items if "call_id" in item] == [
        c.id for c in reply.calls
    ] * 2
    assert "fc_1" not in str(items)
    assert "Looking." not in str(reply.opaque)


@pytest.mark.parametrize(("rest", "text"), [([said("42", "final_answer")], "42"), ([], "")])
async def test_commentary_is_no_answer(canned, connect, rest, text):
    canned.responses(said("I will work it out.", "commentary"), *rest)
    client = await connect(SPEC, canned)
    assert (reply := await client.ask()).text == text
    assert (await sent_back(canned, client, reply))[0]["content"] == "I will work it out."


@pytest.mark.parametrize(
    "items", [[REASONING], [{"type": "reasoning", "id": "rs_1", "summary": []}, said("Hi")]]
)
async def test_reasoning_that_would_be_refused_does_not_go_back(canned, connect, items):
    canned.responses(*items, status="incomplete", reason="max_output_tokens")
    client = await connect(SPEC, canned)
    items = await sent_back(canned, client, await client.ask())
    assert [item["type"] for item in items] == ["message"]


async def test_a_call_that_was_only_begun_is_cut_off(canned, connect):
    ending = {"incomplete_details": {"reason": "max_output_tokens"}}
    canned.events(
        {"type": "response.output_item.added", "item": CALL | {"arguments": ""}},
        {"type": "response.incomplete", "response": ending},
    )
    reply = await (await connect(SPEC, canned)).ask()
    assert (reply.cut_off, [call.name for call in reply.calls]) == (True, ["weather"])


async def test_a_call_that_was_begun_runs_only_with_its_whole_arguments(canned, connect):
    whole = CALL | {"arguments": '{"city":"Oslo"}'}
    for output in ([], [whole]):
        canned.events(
            {"type": "response.output_item.added", "item": CALL | {"arguments": ""}},
            {"type": "response.completed", "response": {"output": output}},
        )
    [call] = (await (await connect(SPEC, canned)).ask()).calls
    assert call.arguments == whole["arguments"]


@pytest.mark.parametrize(
    ("code", "error"), [("context_length_exceeded", ContextOverflow), ("bio_policy", ModelError)]
)
@pytest.mark.parametrize("as_event", [True, False])
async def test_an_error_in_the_stream_is_read_by_its_code(canned, connect, code, error, as_event):
    fault = {"code": code, "message": "No."}
    failed = {"type": "response.failed", "response": {"error": fault}}
    canned.events({"type": "error", **fault} if as_event else failed)
    with pytest.raises(error, match="No"):
        await (await connect(SPEC, canned)).ask()
    assert len(canned.raw) == 1


async def test_a_server_may_ignore_stream(canned, connect):
    usage = {"input_tokens": 9, "output_tokens": 2}
    canned.json({"object": "response", "output": [said("Hi"), CALL], "usage": usage})
    reply = await (client := await connect(SPEC, canned)).ask()
    assert (reply.text, client.streamed, len(reply.calls)) == ("Hi", "Hi", 1)
    assert reply.usage.input_tokens == 9


async def test_the_smallest_limit_is_one_that_openai_takes(serve, connect):
    await (await connect(SPEC, provider := serve("Hi"))).ask(max_tokens=1)
    assert provider.requests[0].max_tokens == 16
