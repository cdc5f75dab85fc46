"""Our own coder as a step has it: with the step's limits, tools and sandbox."""

from copy import copy
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from surefoot.kernel.agent import Agent
from surefoot.kernel.errors import ToolError
from surefoot.kernel.tool import Tool
from surefoot.tools import sandbox
from surefoot.workflows.drivers.job import HOSTED_PREFIX
from surefoot.workflows.tasks.attempt_context import AttemptContext
from surefoot.workflows.tasks.hosted_tools import hosted_tools
from surefoot.workflows.tasks.step_sandbox import WritesOnlyWhereAllowed

_EFFECTS = {"none": (), "read": ("read",), "write": ("read", "write", "exec")}


def within_step(coder: Agent, context: AttemptContext) -> Agent:
    """With the step's limits, and only the tools that its access allows."""
    options = context.agent.driver.options
    effects = _EFFECTS[context.step.behavior.driver_requirements.workspace_access]
    gated = ("write", "exec") if options.permission_mode == "ask" else ("exec",)
    tools: list[Tool] = []
    for tool in coder.tools:
        if isinstance(tool, Tool) and tool.effect in effects:
            asks = tool.effect in gated and tool.name not in options.allowed_tools
            if not (asks and options.permission_mode == "deny"):
                tools.append(_shell(context) if tool.name == "shell" else copy(tool))
                tools[-1].approval = asks
    for tool in hosted_tools(context):  # Under the names that a prompt for Claude would use.
        tool.name = HOSTED_PREFIX + tool.name
        tool.spec = replace(tool.spec, name=tool.name)
        tools.append(tool)
    confined = [WritesOnlyWhereAllowed(context.sandbox)] if context.sandbox else []
    return replace(
        coder,
        tools=tools,
        guarantees=[*confined, *coder.guarantees],
        max_turns=options.max_turns or coder.max_turns,
        max_cost_usd=options.budget_cap_usd or coder.max_cost_usd,
        max_seconds=context.seconds,
    )


def _shell(context: AttemptContext) -> Tool:
    """In the step's environment, with `orchestrator` on its PATH and its secrets hidden."""

    async def shell(command: str, timeout: Annotated[float, Field(gt=0, le=3600)] = 120) -> str:
        """Run a command in the workspace. `timeout` is in seconds.

        Keep files in the workspace: those elsewhere may be gone by the next command.
        """
        result = await context.shell(command, seconds=timeout)
        if result.failure:
            raise ToolError(f"{result.failure.reason}\n{result.text}")
        return f"Exit code 0.\n{result.text}"

    tool = Tool(shell, "exec", idempotent=False, approval=True)
    if not context.sandbox:
        tool.caveat = lambda: sandbox.caveat() or "No sandbox: the step's profile has `mode: host`."
    return tool
