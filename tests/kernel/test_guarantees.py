from support import heard, rungs

from surefoot import Agent, Guarantee, ToolError, Unmet, tool
from surefoot.testing import call


@tool
def sign(name: str) -> str:
    return f"Signed by {name}."


@tool
def doodle() -> str:
    return "A cat."


class Signed(Guarantee):
    def __init__(self, knows_how=False):
        self.knows_how = knows_how

    def check(self, run):
        fix = (lambda: run.call("sign", name="the harness")) if self.knows_how else None
        return None if run.called("sign") else Unmet("It is not signed.", tool="sign", fix=fix)


async def climb(start, script, guarantee, **options):
    clerk = Agent(name="clerk", tools=[sign, doodle], guarantees=[guarantee], **options)
    harness, model = await start(script, clerk)
    result = await harness.run("File this.", agent="clerk")
    return result, model, rungs(await harness.log(result.conversation), guarantee.name)


async def test_a_met_guarantee_costs_no_turn(start):
    result, _, climbed = await climb(start, [call("sign", name="me"), "Done."], Signed())
    assert (result.status, climbed) == ("completed", [])


async def test_a_reminder_gives_the_reason(start):
    result, model, climbed = await climb(
        start, ["Signed!", call("sign", name="me"), "Ok"], Signed()
    )
    assert (result.status, climbed) == ("completed", ["remind"])
    assert "It is not signed." in heard(model.requests[1])


async def test_a_forced_tool_is_offered_alone_for_one_turn(start):
    result, model, climbed = await climb(
        start, ["No", "No", call("sign", name="me"), "Ok"], Signed()
    )
    assert (result.status, climbed) == ("completed", ["remind", "force"])
    offers = [([tool.name for tool in r.tools], r.force) for r in model.requests[2:]]
    assert offers == [(["sign"], True), (["sign", "doodle"], False)]


async def test_the_harness_does_the_step_if_it_knows_how(start):
    result, _, climbed = await climb(start, lambda _: "No.", Signed(knows_how=True))
    assert (result.status, climbed) == ("completed", ["remind", "force", "do"])


async def test_a_run_fails_rather_than_complete_with_a_guarantee_unmet(start):
    result, _, climbed = await climb(start, lambda _: "I signed it.", Signed())
    assert (result.status, climbed) == ("failed", ["remind", "force", "fail"])
    assert "It is not signed." in result.reason


async def test_a_step_that_does_not_meet_the_guarantee_is_not_tried_twice(start):
    class Hopeless(Guarantee):
        async def check(self, run):
            return Unmet("Never.", reminders=0, fix=lambda: None)

    result, _, climbed = await climb(start, ["Done."], Hopeless())
    assert (result.status, climbed) == ("failed", ["do", "fail"])


async def test_a_guarantee_can_act_at_the_start_and_refuse_a_call(start):
    class NoDoodling(Guarantee):
        async def start(self, run):
            run.tell("House rules apply.")

        async def intercept(self, run, tool, arguments):
            raise ToolError(f"No {tool} here.")

    _, model, _ = await climb(start, [call("doodle"), "Sorry."], NoDoodling())
    assert "House rules apply." in heard(model.requests[0])
    assert heard(model.requests[1]).count("House rules") == 1
    assert "No doodle here." in heard(model.requests[1])


async def test_a_guarantee_that_raises_fails_the_run_with_the_cause(start):
    class Buggy(Guarantee):
        def check(self, run):
            return 1 / 0

    result, _, _ = await climb(start, ["Done."], Buggy())
    assert (result.status, result.reason) == ("failed", "ZeroDivisionError: division by zero")


async def test_a_check_that_returns_false_does_not_pass_for_met(start):
    class Slip(Guarantee):
        def check(self, run):
            return run.called("pay")

    harness, _ = await start(["Done."], Agent(name="a", guarantees=[Slip()]))
    result = await harness.run("Go", agent="a")
    assert result.status == "failed"
    assert result.reason == "Slip.check returned False. Return None or Unmet."
