import pytest

from surefoot import tool
from surefoot.testing import Call, LoopbackProvider, Outcome, Prompt, Reply, call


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


@pytest.mark.parametrize("spec", ["openai/x", "anthropic/x"])
async def test_consecutive_prompts_go_as_one_message(serve, connect, spec):
    client = await connect(spec, provider := serve("Hi"))
    await client.ask(Prompt('One "1"'), Prompt("Two\\"), system="")
    assert len(provider.bodies[0]["messages"]) == 1
    assert "\n\n".join(m.text for m in provider.requests[0].messages) == 'One "1"\n\nTwo\\'


@tool
def other() -> None: ...


@pytest.mark.parametrize("tools", [[], [other.spec]])
async def test_calls_stay_sendable_when_their_tool_is_not_on_offer(serve, connect, spec, tools):
    client = await connect(spec, provider := serve("Hi"))
    await client.ask(*turn(call("weather")), tools=tools)
    assert [each.name for each in provider.requests[0].tools] == [each.name for each in tools]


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


async def test_ids_that_a_server_repeats_become_ids_of_our_own(connect, spec):
    with LoopbackProvider([call("weather"), call("weather")], repeats_ids=True) as provider:
        client = await connect(spec, provider)
        first, second = await client.ask(), await client.ask()
    assert first.calls[0].id != second.calls[0].id
