import json

import pytest
from support import outcomes, rungs

from surefoot.testing import Reply, call

VERDICT = {
    "type": "object",
    "properties": {"score": {"type": "integer", "maximum": 5}},
    "required": ["score"],
}


@pytest.mark.parametrize(
    "reply",
    [
        '```json\n{"score": 4}\n```',
        'As [1] says, {it} is good:\n{"score": 4}\nAnything else?',
        'Draft: {"score": 1}. 最终：{"score": 4}。',
    ],
)
async def test_json_amid_prose_is_unwrapped_with_no_further_turn(declare, run, reply):
    declare({"schema": VERDICT})
    result, log, _ = await run([reply])
    assert (result.status, result.answer) == ("completed", '{"score": 4}')
    assert rungs(log, "AnswerFits") == ["do"]


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        ('{"score": 9}', "score: 9 is greater than the maximum of 5"),
        ('{"score": NaN}', "is not JSON"),
        ('{"old": {"score": 4}}', "'score' is a required property"),
        ('{"rows": [{"score": 4}, {"sco', "is not JSON"),
    ],
)
async def test_an_answer_that_never_fits_fails_with_the_fault(declare, run, reply, said):
    declare({"schema": VERDICT})
    result, log, _ = await run(lambda request: reply)
    assert rungs(log, "AnswerFits") == ["remind", "remind", "force", "fail"]
    assert result.status == "failed" and said in result.reason


async def test_a_schema_that_refers_to_itself_can_be_forced_as_a_tool(declare, run):
    leaf = {"anyOf": [{"$ref": "#"}, {"$ref": "#/$defs/n"}]}
    declare({"schema": {"type": "array", "items": leaf, "$defs": {"n": {"type": "integer"}}}})
    tries = [call("give_answer", answer=[["x"]]), call("give_answer", answer="[1, [2]]")]
    result, _, model = await run([*["Hm."] * 3, *tries, "Done."])
    assert (result.status, result.answer) == ("completed", "[1, [2]]")
    assert model.requests[3].force
    assert [each.error for each in outcomes(model.requests[-1])] == [True, False]


async def test_what_a_halted_run_last_said_is_not_taken_for_its_answer(declare, run):
    declare({"schema": VERDICT})
    result, _, _ = await run([Reply('So far {"score": 1}', (call("fs_list_dir"),))], max_turns=1)
    assert result.status == "failed"


@pytest.mark.parametrize(
    ("format", "wrong", "right"),
    [
        ("date", "soon", "2030-01-07"),
        ("date-time", "soon", "2030-01-07T10:30:00Z"),
        ("time", "25:00", "10:30:00+08:00"),
    ],
)
async def test_a_schemas_formats_are_checked(declare, run, format, wrong, right):
    declare({"schema": {"type": "string", "format": format}})
    result, _, _ = await run([json.dumps(wrong), json.dumps(right)])
    assert (result.status, result.answer) == ("completed", json.dumps(right))
