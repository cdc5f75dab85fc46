import json
import sys
from pathlib import Path

import pytest
from support import TODAYS_MODELS, outcomes, until

from surefoot import Harness
from surefoot.testing import LoopbackProvider, call

OBJECT = {"type": "object"}


def tool(name, schema=OBJECT, **more):
    return {"name": name, "inputSchema": schema, **more}


def offered(request):
    names = [spec.name for spec in request.tools]
    return [name.removeprefix("mcp__toy__") for name in names if name.startswith("mcp__")]


@pytest.fixture
def listing(configure, toy):
    def listing(pages):
        (toy.folder / "pages.json").write_text(json.dumps(pages))
        configure(toy=toy.entry())

    return listing


async def test_an_odd_tool_is_mended_or_left_out_alone_with_one_warning(
    start, listing, toy, caplog
):
    deep = OBJECT
    for _ in range(150):
        deep = {"properties": {"a": deep}}
    mended = [
        tool("untyped", {"properties": {"a": {"type": "string"}}}),
        {"name": "bare"},
        tool("nulls", {"type": None, "properties": [], "required": None}, description=7),
        tool("extras", outputSchema="text", annotations={"readOnlyHint": "maybe"}, icons=1),
        tool("cut", description="Half an emoji: \ud83d"),
        tool("deep", deep),
    ]
    huge = {"properties": {"a": {"enum": [*range(100_000)]}}}
    unfit = [tool("list", {"type": "array"}), tool("text", "{}"), tool("huge", huge), tool("bare")]
    unfit[-1]["description"] = "Another of that name."
    listing({"first": {"tools": [None, tool(""), *mended, *unfit]}})
    harness, model = await start([call("mcp__toy__untyped", a="x"), call("mcp__toy__nulls"), "Ok."])
    await harness.run("Go")
    assert offered(model.requests[0]) == [each["name"] for each in mended]
    assert toy.calls == ["untyped", "nulls"]
    warned = [line.partition(" of the MCP")[0] for line in caplog.messages if "left out" in line]
    assert warned == ["A tool", *(f"The tool '{n}'" for n in ("list", "text", "bare", "huge"))]


@pytest.mark.parametrize(
    ("after", "names"),
    [
        ({"": {"tools": [tool("b")]}}, ["a", "b"]),
        ({"": {"tools": [tool("a")], "nextCursor": ""}}, ["a"]),
        ({"": {"tools": None}}, ["a"]),
        ({}, ["a"]),
    ],
)
async def test_an_empty_cursor_is_followed_but_never_in_circles(start, listing, after, names):
    listing({"first": {"tools": [tool("a")], "nextCursor": ""}, **after})
    harness, model = await start(["Done."])
    await harness.run("Go")
    assert offered(model.requests[0]) == names


async def test_arguments_must_fit_the_servers_schema_and_not_just_the_one_sent(start, listing, toy):
    either = [{"properties": {name: {"type": "string"}}, "required": [name]} for name in "ab"]
    listing({"first": {"tools": [tool("pick", {"oneOf": either})]}})
    both, one = call("mcp__toy__pick", a="x", b="y"), call("mcp__toy__pick", b="y")
    harness, model = await start([both, one, "Done."])
    await harness.run("Go")
    (spec,) = [spec for spec in model.requests[0].tools if spec.name == "mcp__toy__pick"]
    assert [*spec.parameters["properties"]] == ["a", "b"]
    assert [outcome.error for outcome in outcomes(model.requests[-1])] == [True, False]
    assert toy.calls == ["pick"]


async def test_a_current_server_gains_tools_in_a_call_and_between_calls(
    start, configure, home, tmp_path
):
    words = [str(Path(__file__).with_name("growing.py")), str(tmp_path / "now")]
    configure(toy={"command": sys.executable, "args": words, "autoApprove": True})
    harness, model = await start([call("mcp__toy__grow"), "Done.", "Done."])
    await harness.run("Go")
    assert outcomes(model.requests[1])[0].text == "2026-07-28"
    assert offered(model.requests[1]) == ["grow", "grown"]

    (tmp_path / "now").touch()
    await until(lambda: any("later" in f.read_text() for f in home.glob("cache/mcp/*.json")))
    await harness.run("Again")
    assert offered(model.requests[2]) == ["grow", "grown", "later"]


async def test_one_large_tool_costs_no_other_its_place(start, listing):
    large = tool("large", {"properties": {"a": {"enum": [f"value {n}" for n in range(5000)]}}})
    listing({"first": {"tools": [large, tool("good")]}})
    harness, model = await start(["Hi."])
    await harness.run("Hi")
    assert offered(model.requests[0]) == ["good"]


async def test_one_malformed_part_of_a_result_costs_no_other(start, listing):
    listing({"first": {"tools": [tool("result")]}})
    parts = [{"type": "text", "text": "Saved."}, {"type": "image", "data": ""}, {"type": "odd"}]
    harness, model = await start([call("mcp__toy__result", content=parts), "Done."])
    await harness.run("Go")
    [outcome] = outcomes(model.requests[-1])
    assert outcome.text == "Saved.\n[Left out: image]\n[Left out: a malformed part]"


@pytest.mark.parametrize("model", TODAYS_MODELS)
async def test_a_provider_takes_odd_schemas_and_a_list_that_changes(
    configure, toy, workspace, model
):
    odd = tool("odd", {"anyOf": [{"properties": {"a": {"type": "array"}}}], "not": {}})
    (toy.folder / "more.json").write_text(json.dumps([odd]))
    configure(toy=toy.entry())
    with LoopbackProvider([call("mcp__toy__grow"), "Done."]) as provider:
        async with Harness(model=model, base_url=provider.url) as harness:
            assert (await harness.run("Go")).status == "completed"
    assert [offered(request)[-1] for request in provider.requests] == ["odd", "grown"]
    assert provider.refusals == []
