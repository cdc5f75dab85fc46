import json
from dataclasses import dataclass
from datetime import date, time
from typing import Literal

import pytest
from pydantic import BaseModel, field_validator
from support import heard, rungs

from surefoot import Agent, Harness, Result, SurefootError, tool
from surefoot.testing import ScriptedModel, call


@dataclass
class Line:
    item: str
    price: float


class Invoice(BaseModel):
    due: date
    lines: list[Line]

    @field_validator("due")
    @classmethod
    def on_a_weekday(cls, due):
        if due.weekday() > 4:
            raise ValueError("it falls on a weekend")
        return due


def invoice(due="2030-01-07"):
    return {"due": due, "lines": [{"item": "茶", "price": 2.5}]}


INVOICE = Invoice(due=date(2030, 1, 7), lines=[Line("茶", 2.5)])


@tool(approval=True)
def pay() -> str:
    return "Paid."


CLERK = Agent(name="clerk", tools=[pay])


@pytest.mark.parametrize(
    ("output", "reply", "expected"),
    [
        (Invoice, f"Here:\n```json\n{json.dumps(invoice())}\n```", INVOICE),
        (list[Line], '[{"item": "a", "price": 1}]', [Line("a", 1)]),
        (int, "42", 42),
        (Literal["yes", "no"], '"no"', "no"),
        (Literal["yes", "no"], "no", "no"),
        (time, '"10:30"', time(10, 30)),
        (list[str], '["Li created budget.xlsx."]', ["Li created budget.xlsx."]),
        (Line | None, "null", None),
    ],
)
async def test_the_output_is_of_the_type_and_the_json_is_a_plain_results(
    start, output, reply, expected
):
    harness, _ = await start([reply])
    result = await harness.run("Go", output=output)
    assert result.output == expected
    assert json.loads(result.model_dump_json()).keys() == Result.model_fields.keys()


async def test_the_types_own_validators_are_on_the_ladder(start):
    saturday = invoice("2030-01-05")
    script = [*[json.dumps(saturday)] * 3, call("give_answer", **saturday)]
    harness, model = await start([*script, call("give_answer", **invoice()), "Done."])
    result = await harness.run("Go", output=Invoice)

    assert result.output == INVOICE
    assert "due: Value error, it falls on a weekend" in heard(model.requests[1])
    climbed = rungs(await harness.log(result.conversation), "AnswerFits")
    assert climbed == ["remind", "remind", "force", "do"]


async def test_a_run_that_fails_has_no_output_and_says_why(start):
    harness, _ = await start(lambda request: "I would rather not.")
    result = await harness.run("Go", output=Invoice)
    assert result.status == "failed"
    with pytest.raises(SurefootError, match="AnswerFits is not met"):
        _ = result.output


@pytest.mark.parametrize("output", [Invoice, None])
async def test_the_type_is_enforced_after_a_restart_even_where_it_is_unknown(start, output):
    async with Harness(agents=[CLERK], model=ScriptedModel([call("pay")])) as first:
        conversation = (await first.run("Go", agent="clerk", output=Invoice)).conversation
    wrong = invoice("2030-01-05" if output else "soon")
    harness, _ = await start([json.dumps(wrong), json.dumps(invoice())], CLERK)
    assert (await harness.resume(conversation, yes=True, output=output)).status == "completed"
    assert (await harness.resume(conversation, output=Invoice)).output == INVOICE


async def test_a_type_holds_for_its_own_message_only(start):
    harness, _ = await start(["1", "Just words.", "true"])
    conversation = (await harness.run("One", output=int)).conversation
    assert (await harness.run("Two", conversation=conversation)).answer == "Just words."
    assert (await harness.run("Three", conversation=conversation, output=bool)).output is True


async def test_a_run_at_work_cannot_be_given_another_type(start):
    harness, _ = await start([call("pay"), "3"], CLERK)
    conversation = (await harness.run("Go", agent="clerk", output=int)).conversation
    with pytest.raises(SurefootError, match="still at work"):
        await harness.run("Skip it", conversation=conversation, output=bool)
    assert (await harness.run("Skip it", conversation=conversation, output=int)).output == 3


async def test_the_answer_fits_both_the_type_and_the_agents_own_schema(start, home):
    (home / "agents").mkdir()
    (home / "agents" / "judge.md").write_text("---\nguarantees:\n  schema: {maximum: 5}\n---\n")
    harness, _ = await start(["9", "2.5", "4"])
    assert (await harness.run("Go", agent="judge", output=int)).output == 4


async def test_attachments_can_be_read_into_a_type(start, notes):
    harness, model = await start(["4200"])
    assert (await harness.run("How many passengers?", attachments=notes, output=int)).output == 4200
    assert "harbour" in heard(model.requests[0])


async def test_a_type_with_no_json_form_is_refused_before_anything_runs(start):
    harness, model = await start([])
    with pytest.raises(SurefootError, match="cannot be written as JSON"):
        await harness.run("Go", output=Harness)
    assert model.requests == []
