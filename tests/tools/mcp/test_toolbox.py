import base64
import io

import pytest
from PIL import Image
from support import outcomes

from surefoot import Agent
from surefoot.testing import call


def offered(request):
    return [tool.name.removeprefix("mcp__") for tool in request.tools if "mcp__" in tool.name]


@pytest.mark.parametrize(
    ("tools", "expected"),
    [
        ("[mcp__a__note, mcp__b__gr*]", ["a__note", "b__grow"]),
        ("mcp__*__note", ["a__note", "b__note"]),
        ("[mcp__b]", ["b__note", "b__grow"]),
        ("[mcp__absent]", []),
        ("[fs_list_dir]", []),
    ],
)
async def test_an_agents_file_chooses_servers_and_tools(
    start, home, configure, toy, tools, expected
):
    configure(a=toy.entry(), b=toy.entry(disabledTools=["crash", "hang", "re*"]))
    (home / "agents").mkdir()
    (home / "agents" / "clerk.md").write_text(f"---\ntools: {tools}\n---\nWork.")
    harness, model = await start([call("mcp__a__crash"), "Done."])
    assert (await harness.run("Go", agent="clerk")).status == "completed"
    assert offered(model.requests[0]) == expected
    assert toy.calls == []
    assert len(toy.pids) == len({name[0] for name in expected})


async def test_a_renamed_tool_is_called_by_its_real_name(start, configure, toy):
    names = ["files.read", "files/read", "读" * 70]
    toy.offer(dict.fromkeys(names, "Odd."))
    configure(文件=toy.entry())

    def script(request):
        odd = [call(tool.name) for tool in request.tools if tool.description == "Odd."]
        return "Done." if outcomes(request) else odd

    harness, _ = await start(script)
    await harness.run("Go")
    assert toy.calls == names


async def test_a_small_window_is_shown_the_tools_that_it_needs_and_can_find_the_rest(
    start, configure, toy
):
    filler = {f"widget{n}": f"Adjust widget number {n} of the machine." for n in range(300)}
    toy.offer({**filler, "getForecast": "查询城市的天气预报", "send_invoice": "Bill a customer."})
    configure(toy=toy.entry())
    steps = [call("find_tools", query="invoices"), call("mcp__toy__send_invoice"), "Done.", "Ok."]
    harness, model = await start(steps, window=4096)
    result = await harness.run("明天天气怎么样？")
    await harness.run("Thanks", conversation=result.conversation)

    assert result.status == "completed"
    assert offered(model.requests[0]) == ["toy__getForecast"]
    assert "toy (308 tools)" in model.requests[0].tools[-1].description
    assert offered(model.requests[1]) == ["toy__getForecast", "toy__send_invoice"]
    assert offered(model.requests[3]) == ["toy__send_invoice"]


async def test_a_schema_that_we_cannot_check_is_left_to_the_server(start, configure, toy):
    word = {"type": "string", "pattern": r"^\p{L}+$"}
    toy.offer({"spell": ""}, {"type": "object", "properties": {"word": word}})
    configure(toy=toy.entry())
    harness, _ = await start([call("mcp__toy__spell", word="字"), "Done."])
    await harness.run("Go")
    assert toy.calls == ["spell"]


async def test_the_format_of_an_argument_is_left_to_the_server(start, configure, toy):
    page = {"type": "string", "format": "uuid"}
    toy.offer({"open": ""}, {"type": "object", "properties": {"page": page}})
    configure(toy=toy.entry())
    harness, _ = await start([call("mcp__toy__open", page="ab" * 16), "Done."])
    await harness.run("Go")
    assert toy.calls == ["open"]


@pytest.mark.parametrize(
    ("step", "status"),
    [
        (call("mcp__toy__note", text="docs/计划.md"), "completed"),
        (call("mcp__toy__note", text="other.md"), "failed"),
        (call("mcp__toy__refuse", text="docs/计划.md"), "failed"),
    ],
)
async def test_a_file_that_a_server_took_need_not_be_in_the_workspace(
    start, configure, toy, step, status
):
    configure(toy=toy.entry())
    harness, _ = await start([step, *["已保存到计划.md。"] * 3])
    assert (await harness.run("Go")).status == status


async def test_each_kind_of_result_reaches_the_model_once(start, configure, toy):
    Image.new("RGB", (3136, 100)).save(jpeg := io.BytesIO(), "JPEG")
    data = base64.b64encode(jpeg.getvalue()).decode()
    picture = {"type": "image", "mimeType": "image/jpeg", "data": data}

    def text(words):
        return [{"type": "text", "text": words}]

    cases = [
        ({"content": [], "structuredContent": {"n": "一"}}, '{"n": "一"}'),
        ({"content": text('{"n":1}'), "structuredContent": {"n": 1}}, '{"n":1}'),
        ({"content": text("Hi"), "structuredContent": {"result": "Hi"}}, "Hi"),
        ({"content": text("One row."), "structuredContent": {"n": 1}}, 'One row.\n{"n": 1}'),
        ({"content": []}, "[Done, with no output.]"),
        ({"content": [{**picture, "data": "AAAA"}]}, "[Left out: image/jpeg]"),
        ({"content": text("No such row."), "isError": True}, "No such row."),
        ({"content": [picture]}, "[A picture comes with this result.]"),
    ]
    configure(toy=toy.entry())
    calls = [call("mcp__toy__result", **result) for result, _ in cases]
    harness, model = await start([calls, "Done."], Agent(name="own", tools=["mcp__toy"]))
    await harness.run("Go", agent="own")

    heard = outcomes(request := model.requests[-1])
    assert [each.text for each in heard] == [expected for _, expected in cases]
    assert [each.text for each in heard if each.error] == ["No such row."]
    shown = Image.open(io.BytesIO(request.images[heard[-1].image]))
    assert (shown.format, shown.size) == ("PNG", (1568, 50))
