"""One tool call, from the model's arguments to its single result."""

import asyncio
import json
import logging
import time
from typing import Any

from surefoot.kernel import events as e
from surefoot.kernel import permission
from surefoot.kernel.errors import SurefootError, ToolError
from surefoot.kernel.fold import OpenCall
from surefoot.kernel.limits import GRACE_SECONDS, out_of_time, seconds_left
from surefoot.kernel.model import PICTURE_FOLLOWS, new_id
from surefoot.kernel.prompts import prompt
from surefoot.kernel.run import Run, seconds_since
from surefoot.kernel.spill import fit, read_result
from surefoot.kernel.tool import Tool, awaited

_logger = logging.getLogger("surefoot")

FAULTS = (Exception, SystemExit, asyncio.CancelledError)
"""What users' code may raise. None of it may end the process, or leave a run hanging."""


def stopping() -> bool:
    """Whether the run itself is being cancelled, rather than something that a tool awaited."""
    task = asyncio.current_task()
    return bool(task and task.cancelling())


def tools_of(run: Run) -> dict[str, Tool]:
    tools = [*run.agent.tools, *([read_result] if run.state.spilled else [])]
    return {tool.name: tool for tool in tools if isinstance(tool, Tool)}


async def use(run: Run, pending: OpenCall) -> None:
    """Ends with the call answered, or waiting for a person or a child."""
    began = time.monotonic()
    run.calling, run.image, run.seen = pending.call, None, {}
    try:
        text, error = await _attempt(run, pending), False
    except SurefootError as refusal:
        text, error = str(refusal), True
    except FAULTS as fault:
        if stopping():
            raise
        _logger.debug("%s raised", pending.call.name, exc_info=True)
        text, error = f"{type(fault).__name__}: {fault}", True
    finally:
        run.calling = None
    if pending.call.id in run.state.open and not pending.waits_on:
        text, blob = await fit(run, text)
        image = await run.blobs.put(run.image) if run.image else None
        seconds = seconds_since(began)
        run.journal.record(e.Resulted(pending.call.id, text, error, blob, seconds, image, run.seen))


async def _attempt(run: Run, pending: OpenCall) -> str:
    call, tools = pending.call, tools_of(run)
    if pending.began:
        raise ToolError(prompt("interrupted"))
    if pending.by_harness and call.name == permission.CALL:
        return prompt("granted")
    if (tool := tools.get(call.name)) is None:
        known = ", ".join(tools) or "none"
        raise ToolError(f"Refused: {call.name} is not one of your tools. You have: {known}.")
    arguments = tool.parse(call.arguments)
    for guarantee in run.agent.guarantees:
        if (result := await awaited(guarantee.intercept(run, tool.name, arguments))) is not None:
            return result
    if not pending.approved and ((risk := tool.risk(run, arguments)) or tool.approval):
        question = f"{run.agent.name} wants to run {tool.name}: {_shown(arguments)}"
        # The question is last, so that no long argument can push the rest out of sight.
        title = "\n".join(filter(None, [tool.caveat(), risk, question]))
        run.journal.record(e.Asked(new_id("card"), "approval", title, e.APPROVAL_OPTIONS, call.id))
        return ""

    if not tool.repeatable:
        run.journal.record(e.Began(call.id))
    await run.journal.commit()
    grace = GRACE_SECONDS if pending.by_harness else 0
    deadline = asyncio.timeout(seconds_left(run.state, run.agent, grace))
    try:
        async with deadline:
            result = await tool.invoke(run, arguments)
            return result if isinstance(result, str) else await _with_picture(run, result)
    except TimeoutError:
        if deadline.expired():
            raise ToolError(f"Stopped midway. {out_of_time(run.agent).reason}") from None
        raise


async def _with_picture(run: Run, file: bytes) -> str:
    run.image = await run.picture_of(file)
    if not run.image:
        raise ToolError("The tool gave a picture that is damaged or too large.")
    return PICTURE_FOLLOWS


def _shown(arguments: dict[str, Any]) -> str:
    """Exactly what would run: a lone text as it is, and anything else as JSON."""
    match list(arguments.values()):
        case [str(text)]:
            return text
        case _:
            return json.dumps(arguments, ensure_ascii=False, default=str)
