"""Our own coder as a step has it: with the step's limits, tools and sandbox."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import Any

from surefoot.kernel.agent import Agent
from surefoot.kernel.errors import ToolError
from surefoot.kernel.run import Run
from surefoot.kernel.tool import Tool
from surefoot.tools import sandbox
from surefoot.tools.command import CommandResult, warn
from surefoot.tools.shell import shell_with
from surefoot.workflows.drivers.job import HOSTED_PREFIX
from surefoot.workflows.tasks.attempt_context import AttemptContext
from surefoot.workflows.tasks.hosted_tools import hosted_tools
from surefoot.workflows.tasks.step_sandbox import WritesOnlyWhereAllowed

Risk = Callable[[Run, dict[str, Any]], str | None]

_EFFECTS = {"none": (), "read": ("read",), "write": ("read", "write", "exec")}


def within_step(coder: Agent, context: AttemptContext) -> Agent:
    """With the step's limits, and only the tools that its access allows."""
    options = context.agent.driver.options
    effects = _EFFECTS[context.step.behavior.driver_requirements.workspace_access]
    gated = ("write", "exec") if options.permission_mode == "ask" else ("exec",)
    denies = options.permission_mode == "deny"
    tools: list[Tool] = []
    for tool in coder.tools:
        if isinstance(tool, Tool) and tool.effect in effects:
            asks = tool.effect in gated and tool.name not in options.allowed_tools
            if not (asks and denies):
                tools.append(ours := _shell(context) if tool.name == "shell" else copy(tool))
                ours.approval, ours.risk = asks, _refusing(ours.risk) if denies else ours.risk
    for tool in hosted_tools(context):  # Under the names that a prompt for Claude would use.
        tool.name = HOSTED_PREFIX + tool.name
        tool.spec = replace(tool.spec, name=tool.name)
        tools.append(tool)
    confined = (context.sandbox.profile or context.worktree) and context.sandbox.of_checks
    return replace(
        coder,
        tools=tools,
        guarantees=[*([WritesOnlyWhereAllowed(confined)] if confined else []), *coder.guarantees],
        max_turns=options.max_turns or coder.max_turns,
        max_cost_usd=options.budget_cap_usd or coder.max_cost_usd,
        max_seconds=context.seconds,
    )


def _refusing(risk: Risk) -> Risk:
    def refuse(run: Run, arguments: dict[str, Any]) -> None:
        if why := risk(run, arguments):
            raise ToolError(f"Refused: this needs approval, and the step asks nobody. {why}")

    return refuse


def _shell(context: AttemptContext) -> Tool:
    """In the step's environment, with `orchestrator` on its PATH and its secrets hidden."""
    profile, confined = context.sandbox.profile, context.sandbox.of_checks

    async def execute(
        run: Run, command: str, seconds: float, *, allowed: Sequence[Path]
    ) -> CommandResult:
        approved = bool(run.calling and run.state.open[run.calling.id].approved)
        opened = confined and replace(
            confined, network=confined.network if profile else approved, allowed=allowed
        )
        result = await context.shell(command, seconds=seconds, sandbox=opened)
        if result.failure and result.failure.code == "driver_not_started":
            raise ToolError(result.failure.reason)
        warn(run, result.report.warnings)
        return CommandResult(result.exit_code, result.text, bool(result.report.failure))

    tool = shell_with(execute)
    if profile and not confined:
        tool.caveat = lambda: sandbox.caveat() or "No sandbox: the step's profile has `mode: host`."
        tool.risk = lambda run, arguments: None
    return tool
