"""`doctor --model`, with scripted models that each lack one thing."""

import io

import pytest
from PIL import Image, ImageColor
from support import CLAUDE, TODAYS_MODELS

from surefoot.testing import Fault, LoopbackProvider, Outcome, call

STEPS = ["tool_call", "second_turn", "forced_call", "changed_tools", "picture"]


def able(request):
    last = request.messages[-1]
    for picture in request.images.values():
        pixel = Image.open(io.BytesIO(picture)).getpixel((0, 0))
        return next(x for x in ("red", "green", "blue", "yellow") if ImageColor.getrgb(x) == pixel)
    if request.force or "Call write_note now" in last.text:
        return call("write_note", text="Done.")
    if isinstance(last, Outcome):
        return f"It is {last.text}."
    return call("locker_code", locker=7) if "locker 7" in last.text else "OK"


@pytest.fixture
def doctor(cli, monkeypatch):
    def doctor(script, model="openai/x", code=0):
        with LoopbackProvider(script) as provider:
            monkeypatch.setenv("SUREFOOT_MODEL", model)
            monkeypatch.setenv("SUREFOOT_BASE_URL", provider.url)
            checks = cli("doctor", "--model", "-o", "json", code=code).json["checks"]
        assert provider.refusals == []
        return {check["name"].removeprefix("model:"): check for check in checks}

    return doctor


@pytest.mark.parametrize("model", TODAYS_MODELS)
def test_an_able_model_passes_and_what_it_refused_is_said(doctor, model):
    checks = doctor(able, model)
    assert [*checks] == ["database", "model", *STEPS]
    assert {check["status"] for check in checks.values()} == {"pass"}
    assert ("brought no call" in checks["forced_call"]["detail"]) == (model == CLAUDE)
    assert ("Responses API" in checks["tool_call"]["detail"]) == ("gpt" in model)


@pytest.mark.parametrize(
    ("is_at", "instead", "faults"),
    [
        (lambda r: r.tools, "Sure, it is 123456.", dict.fromkeys(STEPS[:3], "fail")),
        (lambda r: isinstance(r.messages[-1], Outcome), "It is 123456.", {"second_turn": "fail"}),
        (lambda r: r.force, call("write_note", wrong=1), {"forced_call": "fail"}),
        (lambda r: len(r.tools) == 1 and not r.force, Fault(400), {"changed_tools": "fail"}),
        (lambda r: r.images, "Red", {"picture": "warn"}),
    ],
)
def test_a_model_that_only_seems_to_do_a_step_does_not_pass_it(doctor, is_at, instead, faults):
    checks = doctor(lambda r: instead if is_at(r) else able(r), code=int("fail" in faults.values()))
    assert {name: x["status"] for name, x in checks.items() if x["status"] != "pass"} == faults


def test_a_model_that_does_not_answer_is_asked_no_more(doctor):
    assert [*doctor([Fault(401)], code=1)] == ["database", "model"]
