import asyncio
import socket

import pytest
from support import CLAUDE, TODAYS_MODELS, of_type

from surefoot import Agent, Guarantee, Harness, SurefootError, tool
from surefoot.testing import Fault, ScriptedModel, call

NO_CREDIT = Fault(429, "insufficient_quota")


@tool
def note() -> str:
    return "word " * 400


@tool(effect="exec")
def deploy() -> str:
    return "Deployed."


AGENT = Agent(name="own", tools=[note, deploy])


@pytest.fixture
def opened(home, workspace, shorten):
    shorten("hosted.FIRST_WAIT", 0.0001)

    def opened(first, second, model=CLAUDE, fallback="openai/gpt-6.1-sol"):
        return Harness(
            agents=[AGENT],
            model=model,
            base_url=getattr(first, "url", first),
            fallback_model=fallback,
            fallback_base_url=second.url,
        )

    return opened


@pytest.mark.parametrize("fallback", TODAYS_MODELS)
@pytest.mark.parametrize("faults", [[NO_CREDIT], [Fault(503)] * 4, [Fault(429, retry_after=3600)]])
async def test_the_fallback_finishes_the_run_and_the_log_says_so(serve, opened, faults, fallback):
    first, second = serve(call("note"), *faults), serve(call("note"), "Done.")
    async with opened(first, second, "anthropic/claude-opus-5-6", fallback) as harness:
        result = await harness.run("Go", agent="own")
        log = await harness.log(result.conversation)

    assert (result.status, first.refusals + second.refusals) == ("completed", [])
    [event] = of_type(log, "fell_back")
    assert (event["fallback"], str(faults[0].status) in event["reason"]) == (fallback, True)
    assert [e["reply"]["model"] for e in of_type(log, "replied")][1:] == [fallback] * 2
    assert result.warnings == [f"{event['model']} was unavailable, so {fallback} took over."]


async def test_a_server_that_is_not_running_is_fallen_back_from(serve, opened):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        async with opened(f"http://127.0.0.1:{unused.getsockname()[1]}", serve("Hi")) as harness:
            assert (await harness.run("Go", agent="own")).answer == "Hi"


@pytest.mark.parametrize("fault", [Fault(401), Fault(404), Fault(400)])
async def test_a_mistake_in_the_setup_is_not_hidden_by_the_fallback(serve, opened, fault):
    async with opened(serve(fault), second := serve()) as harness:
        assert (await harness.run("Go", agent="own")).status == "failed"
    assert second.bodies == []


async def test_a_rate_limit_is_waited_out_and_not_fallen_back_from(serve, opened):
    async with opened(serve(*[Fault(429)] * 6, "Hi"), serve()) as harness:
        assert (await harness.run("Go", agent="own")).answer == "Hi"


async def test_a_run_keeps_its_fallback_through_a_restart_and_the_next_run_does_not(serve, opened):
    first, second = serve(NO_CREDIT, "Back."), serve(call("deploy"), "Done.")
    async with opened(first, second) as harness:
        id = (await harness.run("Go", agent="own")).conversation
    async with opened(first, second) as harness:
        assert (await harness.resume(id, yes=True)).answer == "Done."
        again = await harness.run("Again", conversation=id)
    assert (again.answer, again.warnings) == ("Back.", [])


async def test_when_both_are_out_the_run_fails_with_both_named(serve, opened):
    async with opened(serve(NO_CREDIT), serve(NO_CREDIT)) as harness:
        result = await harness.run("Go", agent="own")
    assert result.status == "failed"
    assert "gpt-6.1-sol is out of credit" in result.reason
    assert CLAUDE in result.warnings[0]


async def test_the_history_is_fitted_to_the_fallbacks_window(start):
    small = ScriptedModel(lambda request: "Done." if request.tools else "Summary.", window=1500)
    harness, _ = await start([*[call("note")] * 3, NO_CREDIT], AGENT, fallback_model=small)
    assert (await harness.run("Go", agent="own")).answer == "Done."
    assert [bool(request.tools) for request in small.requests] == [False, True]


async def test_questions_that_fail_together_fall_back_once(start):
    class Asks(Guarantee):
        async def start(self, run):
            run.tell(" ".join(await asyncio.gather(run.ask("A?"), run.ask("B?"))))

    second = ScriptedModel(lambda request: request.messages[-1].text)
    agent = Agent(name="own", guarantees=[Asks()])
    harness, _ = await start(lambda _: NO_CREDIT, agent, fallback_model=second)
    result = await harness.run("Go", agent="own")
    assert result.answer.endswith("A? B?")
    assert len(of_type(await harness.log(result.conversation), "fell_back")) == 1


def test_each_key_goes_only_to_its_own_server(cli, canned, serve, monkeypatch):
    canned.text("openai/x", "Hi")
    variables = {
        "MODEL": "openai/x",
        "BASE_URL": serve(NO_CREDIT).url,
        "API_KEY": "first-secret",
        "FALLBACK_MODEL": "openai/y",
        "FALLBACK_BASE_URL": canned.url,
    }
    for name, value in variables.items():
        monkeypatch.setenv(f"SUREFOOT_{name}", value)
    done = cli("run", "Hello", "-o", "json")
    assert "first-secret" not in str(canned.headers[0])
    assert "fell back to openai/y" in cli("log", done.json["conversation"]).stdout


async def test_a_fallback_with_no_key_is_refused_before_it_is_needed(home, workspace, serve):
    models = {"model": "openai/x", "fallback_model": CLAUDE}
    async with Harness(**models, base_url=serve().url, api_key="first-secret") as harness:
        with pytest.raises(SurefootError, match="ANTHROPIC_API_KEY or SUREFOOT_FALLBACK_API_KEY"):
            await harness.run("Go")


async def test_a_fallbacks_own_key_is_not_sent_to_the_first_models_server(home, workspace, serve):
    models = {"model": "openai/x", "fallback_model": "openai/gpt-6.1-sol"}
    async with Harness(**models, base_url=serve().url, fallback_api_key="secret") as harness:
        with pytest.raises(SurefootError, match="Set SUREFOOT_FALLBACK_BASE_URL"):
            await harness.run("Go")
