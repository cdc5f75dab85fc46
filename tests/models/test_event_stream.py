import json
from itertools import pairwise

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from surefoot.models.event_stream import EventStream

TEXT = st.text(st.sampled_from('ab {}"\\<>/\n\u2028龙😀'), max_size=12)
ARGUMENTS = st.dictionaries(TEXT, TEXT | st.just({}), max_size=2).map(json.dumps)


def split(data, whole):
    cuts = data.draw(st.sets(st.integers(0, len(whole)), max_size=6))
    return [whole[start:end] for start, end in pairwise(sorted({0, *cuts, len(whole)}))]


def chat_events(content, calls):
    deltas = [{"content": piece} for piece in content]
    for index, pieces in enumerate(calls):
        functions = [{"name": "f"}, *({"arguments": piece} for piece in pieces)]
        deltas += [{"tool_calls": [{"index": index, "function": f}]} for f in functions]
    last = {"choices": [{"delta": {}, "finish_reason": "stop"}]}
    return [*({"choices": [{"delta": delta}]} for delta in deltas), last]


def messages_events(content, calls):
    blocks = [({"type": "text"}, [{"type": "text_delta", "text": piece} for piece in content])]
    for pieces in calls:
        deltas = [{"type": "input_json_delta", "partial_json": piece} for piece in pieces]
        blocks.append(({"type": "tool_use", "name": "f"}, deltas))
    for index, (block, deltas) in enumerate(blocks):
        yield {"type": "content_block_start", "index": index, "content_block": block}
        yield from ({"type": "content_block_delta", "index": index, "delta": d} for d in deltas)
    yield {"type": "message_stop"}


@pytest.fixture
async def client(canned, connect, spec):
    return await connect(spec, canned)


@settings(max_examples=40, suppress_health_check=list(HealthCheck))
@given(data=st.data(), thinking=st.none() | TEXT, text=TEXT, calls=st.lists(ARGUMENTS, max_size=3))
@pytest.mark.parametrize("spec", ["openai/x", "anthropic/x"])
async def test_any_chunking_gives_the_same_reply(canned, client, spec, data, thinking, text, calls):
    answer = f"A{text}"
    content = answer if thinking is None else f"<think>{thinking}</think>\n{answer}"
    protocol = messages_events if spec == "anthropic/x" else chat_events
    events = protocol(split(data, content), [split(data, each) for each in calls])
    stream = "".join(f"data: {json.dumps(event, ensure_ascii=False)}\n\n" for event in events)
    canned.send(*split(data, stream.encode()))

    client.signals.clear()
    reply = await client.ask()
    assert reply.text == client.streamed == answer
    assert [call.arguments for call in reply.calls] == calls


@given(
    values=st.lists(st.lists(st.text(st.sampled_from("a:\n\r\u2028\x85龙😀 ")), max_size=2)),
    newline=st.sampled_from(["\n", "\r\n", "\r"]),
    bom=st.sampled_from(["", "\ufeff"]),
    cuts=st.sets(st.integers(0, 200)),
)
def test_events_are_the_same_whatever_ends_the_lines_or_splits_the_bytes(
    values, newline, bom, cuts
):
    lines = []
    for value in values:
        data = json.dumps(value, ensure_ascii=False, indent=1).split("\n")
        lines += [*(f"data:{line}" for line in data), "id: 1", "", ": ping", "", "data:", ""]
    raw = (bom + "".join(line + newline for line in lines) + 'data: ["unfinished"]').encode()
    stream = EventStream()
    pieces = (raw[start:end] for start, end in pairwise(sorted({0, *cuts, len(raw)})))
    assert [json.loads(data) for piece in pieces for data in stream.feed(piece)] == values
