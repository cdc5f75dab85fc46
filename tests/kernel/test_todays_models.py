"""Whole runs over HTTP, under the rules of the models that people use."""

import pytest
from documents.scripts import chain
from support import CLAUDE, TODAYS_MODELS, heard, of_type

from surefoot import Agent, Guarantee, Harness, Unmet, tool
from surefoot.testing import LoopbackProvider, Reply, call


@tool
def search() -> str:
    return "word " * 300


@tool
def save() -> str:
    return "Saved."


class Saved(Guarantee):
    def check(self, run):
        if not run.called("save"):
            return Unmet("Nothing is saved.", tool="save", fix=lambda: run.call("save"))
        return None


@pytest.fixture
def play(home, workspace):
    async def play(model, script, *messages, window=None, between=lambda: None, **agent):
        with LoopbackProvider(script, window) as provider:
            id = None
            for text in messages:  # Each in a new harness, as after a restart.
                agents = [Agent(name="own", **agent)]
                async with Harness(agents=agents, model=model, base_url=provider.url) as harness:
                    result = await harness.run(text, agent="own", conversation=id)
                    log = await harness.log(id := result.conversation)
                between()
        assert result.status == "completed"
        assert [each for each in provider.refusals if "too long" not in each] == []
        return provider, log

    return play


def thinking_in(body):
    return str(body).count("'signature'") + str(body.get("input")).count("'encrypted_content'")


@pytest.mark.parametrize("model", TODAYS_MODELS)
@pytest.mark.parametrize(
    ("refusals", "rungs"),
    [(1, ["remind"]), (2, ["remind", "force"]), (3, ["remind", "force", "do"])],
)
async def test_every_rung_works(play, model, refusals, rungs):
    script = [call("search"), *["Done."] * refusals, call("save"), "Done."]
    provider, log = await play(model, script, "Go", tools=[search, save], guarantees=[Saved()])

    assert [event["rung"] for event in of_type(log, "climbed")] == rungs
    if "deepseek" not in model:  # The others keep their prefix, and so all their thinking.
        assert len({str(body["tools"]) for body in provider.bodies[1:]}) == 1
        assert thinking_in(provider.bodies[-1]) == len(of_type(log, "replied")) - 1


@pytest.mark.parametrize("model", TODAYS_MODELS)
async def test_a_guarantee_narrows_the_tools_on_every_protocol(play, model):
    class Narrowing(Guarantee):
        def focus(self, run):
            return [] if run.called("save") else ["save"] if run.called("search") else None

    script = [call("search"), call("save"), "Done."]
    provider, _ = await play(model, script, "Go", tools=[search, save], guarantees=[Narrowing()])

    assert [[t.name for t in r.tools] for r in provider.requests] == [
        ["search", "save"],
        ["save"],
        [],
    ]
    if "gpt" in model:
        assert len({str(body["tools"]) for body in provider.bodies[1:]}) == 1


@pytest.mark.parametrize("model", TODAYS_MODELS)
async def test_a_run_goes_on_after_compaction(play, model):
    searches = iter(range(7))

    def script(request):
        if not request.tools:
            return "Summary."
        number = next(searches, None)
        return "Done." if number is None else [call("search"), call("save", n=number)]

    _, log = await play(model, script, "Go", window=2000, tools=[search, save])
    assert of_type(log, "compacted")


async def test_claude_goes_on_after_agents_md_is_edited(play, workspace):
    (rules := workspace / "AGENTS.md").write_text("Use tabs.")
    provider, _ = await play(
        CLAUDE,
        lambda _: "Done.",
        *["Go"] * 3,
        between=lambda: rules.write_text("Use spaces."),
        tools=["fs_list_dir"],
    )
    assert [*map(thinking_in, provider.bodies)] == [0, 0, 1]


@pytest.mark.parametrize("model", TODAYS_MODELS)
async def test_a_call_written_as_text_runs_and_can_be_sent_back(play, model):
    script = ["I will save.\n<function=save>\n</function>", "Done."]
    provider, _ = await play(model, script, "Go", tools=[save])
    assert "Saved." in heard(provider.requests[-1])


async def test_a_limit_that_thinking_used_up_is_lifted(play):
    class Titled(Guarantee):
        async def start(self, run):
            run.tell(await run.ask("A title?", max_tokens=30))

    script = [Reply(cut_off=True), "Ferries", "Done."]
    provider, _ = await play(CLAUDE, script, "Go", guarantees=[Titled()])
    assert "Ferries" in heard(provider.requests[-1])


@pytest.mark.parametrize("model", TODAYS_MODELS)
async def test_attachments_become_a_document_though_no_choice_is_offered(
    home, workspace, notes, model
):
    with LoopbackProvider(chain()) as provider:
        async with Harness(model=model, base_url=provider.url) as harness:
            result = await harness.run(attachments=notes, choose=1)
    assert (result.status, len(result.artifacts), provider.refusals) == ("completed", 1, [])
