"""The life of a run: fold the log, decide, act, append. Resuming is the same as starting."""

import asyncio
import time
from collections.abc import Awaitable
from typing import TypeVar

from surefoot.kernel import calls, compaction, limits
from surefoot.kernel import events as e
from surefoot.kernel.errors import BadInput, ContextOverflow, ModelError, Unavailable
from surefoot.kernel.guarantee import Guarantee, Unmet, next_rung
from surefoot.kernel.model import Request
from surefoot.kernel.run import Run, seconds_since
from surefoot.kernel.tool import awaited

T = TypeVar("T")


async def advance(run: Run) -> None:
    """Work until the run ends or has to wait. A waiting run is only its log."""
    state, journal = run.state, run.journal
    while not state.ended:
        if ready := next((call for call in state.open.values() if not call.waits_on), None):
            await calls.use(run, ready)
            continue
        await journal.commit()
        if journal.leaving:
            return
        if any(not call.waits_on for call in state.open.values()):
            continue  # An approval has just arrived.

        if state.unbriefed:
            await _in_time(run, _brief(run))
        elif state.owes_reply and not state.open and _model_may_speak(run):
            try:
                await _think(run)
            except ModelError as error:
                await _fail(run, str(error))
        elif not state.open and (unmet := await _in_time(run, _first_unmet(run))):
            await _in_time(run, _climb(run, *unmet))
        elif state.ended:
            break  # A check ran out of time.
        elif not state.open and not state.working:
            journal.record(_ending(run))
        elif not await journal.commit(park=True):
            return
    await journal.commit()


async def _in_time(run: Run, work: Awaitable[T]) -> T | None:
    """The guarantees' work counts towards the time limit, and is stopped soon after it."""
    if (left := limits.seconds_left(run.state, run.agent, limits.GRACE_SECONDS)) is None:
        return await work
    began, counted, result = time.monotonic(), run.state.counts.seconds, None
    deadline = asyncio.timeout(left)
    try:
        async with deadline:
            result = await work
    except TimeoutError:
        if not deadline.expired():
            raise
        run.journal.record(limits.out_of_time(run.agent))
        run.journal.record(_failure(run))
    uncounted = seconds_since(began) - (run.state.counts.seconds - counted)
    if uncounted > 0.1 and not run.state.ended:
        run.journal.record(e.Spent(round(uncounted, 3)))
    return result


async def _brief(run: Run) -> None:
    """Let the guarantees act on new input before the model sees it."""
    for guarantee in run.agent.guarantees:
        if (event := run.state.unbriefed[0]) is run.state.requests[0]:
            await awaited(guarantee.start(run))
        await awaited(guarantee.receive(run, event))
    run.journal.record(e.Briefed())


async def _think(run: Run) -> None:
    """One turn of the model's, unless a breaker trips or the history must shrink first."""
    if halted := limits.tripped(run.state, run.agent):
        return run.journal.record(halted)
    request = await _request(run)
    if compaction.crowded(run, request):
        return await compaction.compact(run)

    model, began = run.model, time.monotonic()
    try:
        async with asyncio.timeout(limits.seconds_left(run.state, run.agent)):
            reply = await run.model_reply(request, run.listen)
    except TimeoutError:
        run.journal.record(limits.out_of_time(run.agent))
    except ContextOverflow as overflow:
        if run.state.compactions >= compaction.MAX_IN_A_ROW:
            raise ModelError(f"{overflow} Shortening the history did not help.") from None
        await compaction.compact(run)
    except Unavailable as outage:
        await run.fall_back(model, outage)
    else:
        declared = tuple(spec.name for spec in request.declared)
        changed = declared if declared != run.state.declared else None
        run.journal.record(e.Replied(reply, seconds_since(began), changed))


async def _request(run: Run) -> Request:
    foci = [await awaited(guarantee.focus(run)) for guarantee in run.agent.guarantees]
    agent, tools, forced = run.agent, calls.tools_of(run), run.state.forced
    wanted = {name for name in tools if name == forced or all(f is None or name in f for f in foci)}
    offered = {forced} if forced in tools else wanted
    declared = run.state.declared if wanted.issubset(run.state.declared) else wanted
    return Request(
        system=agent.prompt,
        messages=tuple(run.state.history.messages),
        tools=[tool.spec for name, tool in tools.items() if name in offered],
        force=forced in tools,
        temperature=agent.temperature,
        max_tokens=agent.max_tokens,
        images=await run.images(),
        declared=[tool.spec for name, tool in tools.items() if name in declared],
    )


async def _first_unmet(run: Run) -> tuple[Guarantee, Unmet] | None:
    for guarantee in run.agent.guarantees:
        if run.state.working and guarantee.waits_for_children:
            continue
        if isinstance(unmet := await awaited(guarantee.check(run)), Unmet):
            return guarantee, unmet
        if unmet is not None:  # A False must not pass for "met".
            raise BadInput(f"{guarantee.name}.check returned {unmet!r}. Return None or Unmet.")
    return None


async def _climb(run: Run, guarantee: Guarantee, unmet: Unmet) -> None:
    """Take the next rung. The fold turns `remind` and `force` into the model's next turn."""
    rung = next_rung(run.state, guarantee.name, unmet, model_may_speak=_model_may_speak(run))
    run.journal.record(e.Climbed(guarantee.name, unmet.subject, rung, unmet.reason, unmet.tool))
    if rung == "do" and unmet.fix:
        await awaited(unmet.fix())
    elif rung == "fail":
        await _fail(run, f"{guarantee.name} is not met. {unmet.reason}")


async def _fail(run: Run, reason: str) -> None:
    for guarantee in run.agent.guarantees:
        await awaited(guarantee.fail(run))
    run.journal.record(_failure(run, reason))


def _ending(run: Run) -> e.Ended:
    """Every guarantee is met. A halted run has still failed, unless one of them answered for it."""
    if run.state.counts.halted and not run.state.answered_by_harness:
        return _failure(run)
    cut_off = run.state.answer_cut_off and not run.state.answered_by_harness
    if cut_off and not run.state.started.parent:  # A parent reads the reason.
        run.warn(limits.CUT_OFF)
    return e.Ended("completed", run.answer, limits.CUT_OFF if cut_off else None)


def _failure(run: Run, reason: str = "") -> e.Ended:
    if halted := run.state.counts.halted:
        return e.Ended("failed", run.answer, f"{halted.reason} {reason}".strip(), halted.breaker)
    return e.Ended("failed", run.answer, reason)


def _model_may_speak(run: Run) -> bool:
    return run.agent.model is not None and not run.state.counts.halted
