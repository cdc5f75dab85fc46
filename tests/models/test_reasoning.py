"""Thinking goes back for as long as the provider will take it, and no longer."""

from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support import CLAUDE

from surefoot import tool
from surefoot.testing import Fault, Prompt, Reply

THOUGHT = {"reasoning_content": "Hm"}


@tool
def one() -> None: ...


@tool
def two() -> None: ...


def thinking_sent(request):
    return [bool(message.opaque) for message in request.messages if isinstance(message, Reply)]


async def talk(client, history, **settings):
    history += [await client.ask(*history, **settings), Prompt("More")]


@pytest.fixture
async def claude(serve, connect):
    provider = serve(lambda _: Reply("Hi", opaque=THOUGHT))
    return provider, await connect(CLAUDE, provider)


TURNS = st.fixed_dictionaries(
    {
        "system": st.sampled_from(["A", "A", "B"]),
        "tools": st.sampled_from([[one.spec], [one.spec], [one.spec, two.spec]]),
        "images": st.sampled_from([{}, {}, {"a": b"\x89PNG"}]),
    }
)


@settings(max_examples=25, suppress_health_check=list(HealthCheck))
@given(turns=st.lists(st.tuples(TURNS, st.sampled_from([0, 0, 0, 1])), min_size=2, max_size=7))
async def test_claude_gets_all_the_thinking_since_the_prefix_last_changed(claude, turns):
    provider, client = claude
    history, before, fitting = [Prompt("Go", "a")], None, 0
    for turn, compacts in turns:
        if compacts := compacts and len(history) > 3:
            del history[1:3]
        fitting = fitting if turn == before and not compacts else 0
        await talk(client, history, **turn)
        sent = thinking_sent(provider.requests[-1])
        assert sent == [False] * (len(sent) - fitting) + [True] * fitting
        before, fitting = turn, fitting + 1
    assert provider.refusals == []


async def test_thinking_stored_with_no_record_of_its_prefix_is_left_out(claude):
    provider, client = claude
    await talk(client, history := [Prompt("Go")])
    history[1] = replace(
        history[1], opaque={k: v for k, v in history[1].opaque.items() if "binding" not in k}
    )
    await talk(client, history, system="Changed")
    assert (thinking_sent(provider.requests[-1]), provider.refusals) == ([False], [])


async def test_another_model_gets_all_its_thinking_whatever_has_changed(serve, connect, spec):
    client = await connect(spec, provider := serve(lambda _: Reply("Hi", opaque=THOUGHT)))
    await talk(client, history := [Prompt("Go")])
    await talk(client, history, system="Changed", tools=[two.spec])
    assert thinking_sent(provider.requests[-1]) == [True]


@pytest.mark.parametrize(
    ("spec", "said"),
    [
        ("anthropic/x", "Invalid `signature`. The block is bound to a different conversation."),
        ("anthropic/x", "messages.1.content.0: Invalid `signature` in `thinking` block"),
        ("responses/x", "The encrypted content gAAA could not be verified."),
        ("openai/x", "Corrupted thought signature."),
    ],
)
async def test_reasoning_that_is_refused_stays_out_and_later_reasoning_goes_back(
    serve, connect, spec, said
):
    steps = [Reply(text, opaque={"reasoning_content": text}) for text in "ABC"]
    provider = serve(steps[0], Fault(400, said), *steps[1:])
    client = await connect(spec, provider)
    await talk(client, history := [Prompt("Go")])
    history[1] = replace(history[1], text="As if from another account")
    for _ in range(2):
        await talk(client, history)
    assert [*map(thinking_sent, provider.requests[1:])] == [[True], [False], [False, True]]
