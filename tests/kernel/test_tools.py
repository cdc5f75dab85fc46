import asyncio

import pytest
from pydantic import BaseModel
from support import outcomes

from surefoot import Agent, Run, ToolError, tool
from surefoot.testing import Call, Reply, call


@tool(effect="read")
def price(sku: str, counts: list[int] = [1], rush: bool = False) -> float:  # noqa: B006
    """Look up a price."""
    return {"A-1": 2.5, "7": 1.0}[sku] * sum(counts) * (2 if rush else 1)


async def outcome_of(start, step, *tools):
    harness, model = await start([step, "Done."], Agent(name="shop", tools=tools or [price]))
    assert (await harness.run("Go", agent="shop")).status == "completed"
    return outcomes(model.requests[-1])[0]


async def test_a_function_becomes_a_tool_that_the_model_calls(start):
    shop = Agent(name="shop", prompt="You sell.", tools=[price])
    harness, model = await start([call("price", sku="A-1"), "It costs 2.5."], shop)
    result = await harness.run("What does A-1 cost?", agent="shop")

    assert (result.status, result.answer, result.reason) == ("completed", "It costs 2.5.", None)
    [spec] = model.requests[0].tools
    assert (spec.name, spec.description) == ("price", "Look up a price.")
    assert spec.parameters["required"] == ["sku"]
    assert outcomes(model.requests[1])[0].text == "2.5"
    assert price("A-1") == 2.5


@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        ('{"sku": 7}', "1.0"),
        ('{"sku": "7", "counts": "[1, 2]"}', "3.0"),
        ('{"sku": "7", "counts": ["2"], "rush": "true"}', "4.0"),
        ('{"sku": "7", "counts": null}', "1.0"),
        (r'"{\"sku\": \"7\"}"', "1.0"),
    ],
)
async def test_the_right_meaning_in_the_wrong_type_is_coerced(start, arguments, text):
    assert (await outcome_of(start, Call("price", arguments))).text == text


@pytest.mark.parametrize(
    ("step", "said"),
    [
        (Call("price", '{"counts":[1]</parameter>'), "not valid JSON"),
        (Call("price", "[" * 100_000), "not valid JSON"),
        (Call("price", "[]"), "Invalid arguments"),
        (call("price"), "sku: Field required"),
        (call("price", sku="7", colour="red"), "colour"),
        (call("steal"), "not one of your tools. You have: price"),
        (call("price", sku="B-2"), "KeyError: 'B-2'"),
        (Reply(calls=(call("price", sku="7"),), cut_off=True), "smaller pieces"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_call_that_cannot_work_goes_back_to_the_model(start, step, said):
    outcome = await outcome_of(start, step)
    assert outcome.error
    assert said in outcome.text


async def test_an_async_tool_gets_its_run_and_validated_models(start, workspace):
    class Box(BaseModel):
        width: int

    @tool
    async def pack(run: Run, schema: Box) -> dict:
        return {"where": run.workspace, "width": schema.width}

    outcome = await outcome_of(start, call("pack", schema={"width": "3"}), pack)
    assert outcome.text == f'{{"where":"{workspace}","width":3}}'


async def test_a_tool_error_is_the_result_word_for_word(start):
    @tool
    def refuse():
        raise ToolError("Closed on Sundays.")

    assert (await outcome_of(start, call("refuse"), refuse)).text == "Closed on Sundays."


async def test_a_huge_result_is_spilled_and_can_be_paged_to_its_end(start):
    whole = "".join(f"{n:07} " for n in range(83_500))

    @tool(effect="read")
    def dump() -> str:
        return whole

    def read_the_end(request):
        [spilled] = outcomes(request)
        assert "668000" in spilled.text
        id = spilled.text.split('id="')[1].split('"')[0]
        return call("read_result", id=id, offset=len(whole) - 8)

    steps = iter([lambda _: call("dump"), read_the_end, lambda _: "Done."])
    harness, model = await start(
        lambda request: next(steps)(request), Agent(name="a", tools=[dump]), window=16_000
    )
    assert (await harness.run("Go", agent="a")).status == "completed"
    assert [tool.name for tool in model.requests[0].tools] == ["dump"]
    assert outcomes(model.requests[-1])[-1].text == "0083499 "


@pytest.mark.parametrize("fault", [SystemExit(7), asyncio.CancelledError()])
async def test_no_fault_in_a_tool_ends_the_process_or_hangs_the_run(start, fault):
    @tool
    async def wild():
        raise fault

    assert type(fault).__name__ in (await outcome_of(start, call("wild"), wild)).text


def test_starred_parameters_are_not_asked_of_the_model():
    @tool
    def greet(name: str, *more, **options) -> str:
        return name

    assert greet.spec.parameters["required"] == ["name"]
