import pytest

from surefoot import tool
from surefoot.kernel.errors import ContextOverflow, ModelError
from surefoot.testing import Fault, Outcome, Prompt, Reply, Request, ScriptedModel, call

GO, F = Prompt("Go"), call("f", name="Ada")


async def ask(model, *messages, listen=lambda signal: None, **fields):
    return await model.reply(Request("", messages or [GO], **fields), listen)


async def test_steps_are_played_in_order_until_none_is_left():
    model = ScriptedModel(["Hi", F, [call("f"), call("g")], Reply("Lo", cut_off=True)])
    replies = [await ask(model) for _ in range(4)]
    assert [(r.text, len(r.calls), r.cut_off) for r in replies] == [
        ("Hi", 0, False),
        ("", 1, False),
        ("", 2, False),
        ("Lo", 0, True),
    ]
    with pytest.raises(ModelError, match="no step left for request 5"):
        await ask(model)


async def test_a_script_may_be_an_async_function_of_the_request():
    async def echo(request):
        return request.messages[-1].text

    assert (await ask(ScriptedModel(echo))).text == "Go"


async def test_one_call_played_twice_has_two_ids():
    model = ScriptedModel(lambda request: F)
    assert (await ask(model)).calls[0].id != (await ask(model)).calls[0].id


async def test_a_recorded_request_does_not_change_with_the_callers_list():
    model, history = ScriptedModel(["Hi"]), [GO]
    history.append(await model.reply(Request("", history), print))
    assert model.requests[0].messages == (GO,)


async def test_a_passing_fault_is_retried_and_a_lasting_one_raised():
    model = ScriptedModel([Fault(429, retry_after=60), Fault(cut=True), "A", Fault(401, "Bad key")])
    signals = []
    assert (await ask(model, listen=signals.append)).text == "A"
    assert [signal.type for signal in signals] == ["retry", "delta", "retry", "delta"]
    with pytest.raises(ModelError, match="Bad key"):
        await ask(model)


async def test_endless_faults_end_in_an_error():
    with pytest.raises(ModelError, match="503"):
        await ask(ScriptedModel(lambda request: Fault(503)))


@pytest.mark.parametrize(
    ("history", "reason"),
    [
        ([Reply("Hi"), GO], "first message"),
        ([GO, Reply("Hi")], "last message"),
        ([GO, Reply(calls=(F,))], "no result"),
        ([GO, Reply(calls=(F,)), GO, Outcome(F, "")], "no result"),
        ([GO, Outcome(F, "")], "follows no call"),
        ([GO, Reply(calls=(F,)), Outcome(F, ""), Outcome(F, "")], "follows no call"),
        ([GO, *[Reply(calls=(F,)), Outcome(F, "")] * 2], "used twice"),
    ],
)
async def test_a_malformed_history_is_refused_and_uses_no_step(history, reason):
    model = ScriptedModel(["Hi"])
    with pytest.raises(ModelError, match=reason):
        await ask(model, *history)
    assert (await ask(model)).text == "Hi"


@tool
def left() -> None: ...


@tool
def right() -> None: ...


@pytest.mark.parametrize("tools", [[], [left.spec, right.spec]])
async def test_forcing_needs_exactly_one_tool(tools):
    with pytest.raises(ModelError, match="forced tool"):
        await ask(ScriptedModel(["Hi"]), tools=tools, force=True)


async def test_a_reply_must_come_back_with_its_opaque_fields():
    model = ScriptedModel([Reply("Hi", opaque={"signature": "s"}), "Done"])
    reply = await ask(model)
    with pytest.raises(ModelError, match="passed back unchanged"):
        await ask(model, GO, Reply("Hi"), GO)
    assert (await ask(model, GO, reply, GO)).text == "Done"


async def test_a_request_past_the_window_overflows():
    with pytest.raises(ContextOverflow, match="prompt is too long"):
        await ask(ScriptedModel(["Hi"], window=10), Prompt("word " * 10))
