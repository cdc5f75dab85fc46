import pytest

from surefoot.testing import Prompt


@pytest.mark.parametrize(
    ("content", "answer"),
    [
        ("<think>Hm.</think>\n\nYes.", "Yes."),
        ("\n<think>Never closed", ""),
        ("Write <think>x</think> first.", "Write <think>x</think> first."),
        ("Close it with </think>\nlike so.", "Close it with </think>\nlike so."),
        ("<table>", "<table>"),
    ],
)
@pytest.mark.parametrize("spec", ["openai/x", "anthropic/x"])
async def test_only_opening_thinking_is_kept_from_the_answer(serve, connect, spec, content, answer):
    client = await connect(spec, serve(content))
    assert (await client.ask()).text == client.streamed == answer


async def test_thinking_that_the_template_opened_is_not_the_answer(serve, connect):
    client = await connect("openai/x", serve("Hm.\n</think>\n\nYes."))
    assert (await client.ask()).text == "Yes."


async def test_thinking_goes_back_inside_the_content(serve, connect):
    client = await connect("minimax/x", provider := serve("<think>Hm.</think>\nYes.", "Done"))
    await client.ask(Prompt("Go"), await client.ask(), Prompt("So?"))
    assert provider.requests[1].messages[1].text == "<think>Hm.</think>\nYes."
