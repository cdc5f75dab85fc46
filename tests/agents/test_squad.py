import asyncio

import pytest
from support import agents, asked, cast, heard

from surefoot import SurefootError
from surefoot.testing import Reply


async def test_a_squad_runs_stages_in_order_and_passes_their_reports_on(start):
    harness, model = await start(cast(general=lambda r: f"Did {heard(r)[:3]}", reviewer="Fine."))
    steps = [["one", "two"], {"task": "Check.", "profile": "reviewer", "hint": "Be strict."}]
    result = await harness.squad(steps)

    assert (result.status, result.answer) == ("completed", "Did one\n\nDid two\n\nFine.")
    assert agents(result) == ["squad", "general", "general", "reviewer"]
    review = heard(asked(model, "reviewer")[0])
    assert all(part in review for part in ("Be strict.", "Did one", "Did two"))


async def test_a_parallel_squad_runs_side_by_side(start):
    together = asyncio.Barrier(5)

    async def meet(_):
        await together.wait()
        return "Here."

    harness, _ = await start(meet)
    result = await asyncio.wait_for(harness.squad(list("abcde"), parallel=True), 60)
    assert result.status == "completed"


async def test_a_squad_stops_at_a_report_that_was_cut_off(start):
    harness, _ = await start(cast(general=Reply("First, op", cut_off=True)))
    result = await harness.squad(["one", "two"])
    assert (result.status, "cut off" in result.reason) == ("failed", True)


async def test_a_squad_stops_at_a_step_that_fails(start):
    harness, _ = await start(cast(general=""))
    result = await harness.squad(["one", "two"])
    assert (result.status, agents(result)) == ("failed", ["squad", "general"])
    assert "Step 1 did not finish" in result.reason
    with pytest.raises(SurefootError, match="takes no message"):
        await harness.run("Why?", conversation=result.conversation)
    with pytest.raises(SurefootError, match="no agent 'wizard'"):
        await harness.squad([{"task": "Go", "profile": "wizard"}])
