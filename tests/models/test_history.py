import gc
import weakref

import pytest
from hypothesis import given
from hypothesis import strategies as st

from surefoot.kernel.model import Request, ToolSpec
from surefoot.models import chat, messages
from surefoot.models.endpoint import resolve
from surefoot.testing import Call, Outcome, Prompt, Reply, call


def turn(*calls, result="Sunny"):
    return [Prompt("Go"), Reply(calls=calls), *(Outcome(each, result) for each in calls)]


async def test_calls_get_our_ids_though_the_provider_repeats_its_own(serve, connect, spec):
    both = [call("weather", city="杭州"), call("weather", city="Oslo")]
    client = await connect(spec, provider := serve(both, both, "Done"))
    history = [Prompt("Go")]
    while (reply := await client.ask(*history)).calls:
        assert [c.arguments for c in reply.calls] == [c.arguments for c in both]
        history += [reply, *(Outcome(each, "Sunny") for each in reply.calls)]
    assert len({m.call.id for m in provider.requests[-1].messages if isinstance(m, Outcome)}) == 4
    assert client.streamed == "Done"


async def test_consecutive_prompts_go_as_one_message(serve, connect, spec):
    client = await connect(spec, provider := serve("Hi"))
    await client.ask(Prompt('One "1"'), Prompt("Two\\"), system="")
    assert len(provider.bodies[0]["messages"]) == 1
    assert "\n\n".join(m.text for m in provider.requests[0].messages) == 'One "1"\n\nTwo\\'


@pytest.mark.parametrize("tools", [[], [ToolSpec("other", "", {"type": "object"})]])
async def test_calls_stay_sendable_when_their_tool_is_not_on_offer(serve, connect, spec, tools):
    client = await connect(spec, provider := serve("Hi"))
    await client.ask(*turn(call("weather")), tools=tools)
    assert [tool.name for tool in provider.requests[0].tools] == [tool.name for tool in tools]


@pytest.mark.parametrize("raw", ['{"ids":[1]</parameter>', "[1]", '{"a":NaN}', '{"a":1e999}'])
async def test_bad_arguments_are_kept_raw_and_sent_back_valid(serve, connect, spec, raw):
    client = await connect(spec, provider := serve(Call("not a name!", raw), "Sorry"))
    [made] = (await client.ask()).calls
    assert made.arguments == raw
    await client.ask(*turn(made))
    [sent] = provider.requests[1].messages[1].calls
    assert (sent.name, sent.arguments) == ("not_a_name_", "{}")


async def test_a_reply_cut_off_mid_call_is_marked_and_not_repaired(serve, connect, spec):
    client = await connect(spec, serve(Reply(calls=(Call("weather", '{"ci'),), cut_off=True)))
    reply = await client.ask()
    assert (reply.cut_off, reply.calls[0].arguments) == (True, '{"ci')


@pytest.mark.parametrize("blank", [Reply(), Reply(" \n"), Reply(opaque={"reasoning": "Hm"})])
async def test_blank_messages_stay_sendable(serve, connect, spec, blank):
    client = await connect(spec, serve(blank, "Hi"))
    reply = await client.ask()
    assert not reply.text.strip()
    history = [Prompt(""), reply, *turn(call("weather"), result="")]
    assert (await client.ask(*history)).text == "Hi"


async def test_lone_surrogates_and_nuls_are_sent(serve, connect, spec):
    client = await connect(spec, provider := serve("Hi"))
    odd = "a\ud800b\0😀"
    await client.ask(*turn(Call("weather", r'{"city":"\ud800"}'), result=odd), system=odd)
    assert provider.requests[0].system == provider.requests[0].messages[-1].text == "a?b\0😀"


async def test_each_request_begins_with_the_bytes_of_the_one_before(canned, connect, spec):
    client, history = await connect(spec, canned), turn(call("weather"))
    for _ in range(2):
        canned.text(spec)
        history += [await client.ask(*history), Prompt("And?")]
    first, second = canned.raw
    assert second.startswith(first[: first.index(b'],"model"')])


async def test_anthropic_is_asked_to_cache_the_system_prompt_and_the_history(serve, connect):
    await (await connect("anthropic/x", provider := serve("Hi"))).ask()
    [body] = provider.bodies
    assert body["cache_control"] == body["system"][0]["cache_control"] == {"type": "ephemeral"}


async def test_a_message_is_encoded_once_and_not_kept_alive(monkeypatch, serve, connect, spec):
    encoded = []
    for dialect in (chat, messages):
        monkeypatch.setattr(dialect, "filled", lambda text, *_: encoded.append(text) or text)
    client, prompt = await connect(spec, serve("One", "Two")), Prompt("Once")
    reply = await client.ask(prompt)
    await client.ask(prompt, reply, Prompt("More"))
    assert encoded == ["Once", "One", "More"]
    alive = weakref.ref(prompt)
    del prompt
    gc.collect(1)
    assert alive() is None


MESSAGES = st.one_of(
    st.builds(Prompt, st.sampled_from(["Go", "x" * 70_000])),
    st.builds(Reply, st.just("Yes")),
    st.builds(Outcome, st.just(call("f")), st.just("Ok"), image=st.sampled_from([None, "a", "b"])),
)
CHANGES = st.tuples(
    st.sampled_from([0, 0, 0, 1, 3]), st.lists(MESSAGES, max_size=3), st.sets(st.sampled_from("ab"))
)


@pytest.mark.parametrize("dialect", [chat.Chat, lambda e: messages.Messages(e, None)])
@given(changes=st.lists(CHANGES, max_size=8))
def test_however_a_history_has_changed_it_is_sent_as_if_for_the_first_time(dialect, changes):
    endpoint = resolve("openai/x", "http://localhost/v1", None)
    used, history = dialect(endpoint), [Prompt("First")]
    for dropped, added, images in changes:
        history = history[: max(1, len(history) - dropped)] + added
        request = Request("Be brief.", history, images=dict.fromkeys(images, b"png"))
        fresh = dialect(endpoint).body(request, {"model": "x"})
        assert b"".join(used.body(request, {"model": "x"})) == b"".join(fresh)
