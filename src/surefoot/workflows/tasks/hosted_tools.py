"""The tools that a step with `toolHosting: stdio` may have.

What they ask of the task is noted in the caller's log, and counts once the step has succeeded.
"""

from pathlib import PurePosixPath
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, FiniteFloat

from surefoot.kernel.errors import ToolError
from surefoot.kernel.run import Run
from surefoot.kernel.tool import Tool
from surefoot.tools.command import warn
from surefoot.workflows.tasks import facts as f
from surefoot.workflows.tasks.attempt_context import AttemptContext
from surefoot.workflows.tasks.tickets import EVIDENCE_CHARS, file_ticket

MAX_ITEMS = 1000
"""Of a task, so that items which generate items come to an end."""

Status = Literal[
    "qa_passed", "qa_failed", "fixed", "verified", "skipped", "unresolved", "eliminated"
]
Identifier = Annotated[str, Field(pattern=r"^[A-Za-z_][A-Za-z0-9_]*$", max_length=100)]
Short = Annotated[str, Field(max_length=4000, pattern=r"^[^\x00]*$")]


def _relative(id: str) -> str:
    path = PurePosixPath(id.strip())
    if not path.parts or path.is_absolute() or ".." in path.parts or not id.isprintable():
        raise ValueError("give a name, or a path inside the workspace")
    return str(path)


class Item(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    id: Annotated[str, Field(max_length=512), AfterValidator(_relative)]
    label: Short | None = None
    vars: dict[Identifier, Short] = Field(default_factory=dict, max_length=50)


def hosted_tools(context: AttemptContext) -> list[Tool]:
    """Those that the step asks for and its agent allows."""
    tools = _Tools(context)
    return [
        Tool(getattr(tools, name), "write", idempotent=name != "run_tests", approval=False)
        for name in _names(context)
    ]


def commands_of_run_tests(context: AttemptContext) -> list[str]:
    """The manifest chooses them, and never the agent. Empty if it has no tool that runs them."""
    if {"run_tests", "create_ticket"}.isdisjoint(_names(context)):
        return []
    steps = context.task.steps.values()
    tests = [step.command for step in steps if step.command and "test" in (step.id, step.type)]
    cargo = ["cargo test --workspace"] if (context.task.folder / "Cargo.toml").exists() else []
    return [*context.step.behavior.must_pass] or tests or cargo


def _names(context: AttemptContext) -> list[str]:
    hosts = context.step.behavior.driver_requirements.tool_hosting == "stdio"
    return context.agent.driver.options.hosted_tools if hosts else []


class _Tools:
    def __init__(self, context: AttemptContext) -> None:
        self._context, self._task = context, context.task
        self._item = context.assigned.slot.item or context.task.first_item
        self._tested: dict[str, object] | None = None

    async def run_tests(
        self, run: Run, target: Literal["workspace"] = "workspace"
    ) -> dict[str, object]:
        """Run the project's tests."""
        outcome: dict[str, object] = {}
        for command in self._test_commands():
            values = await self._context.values(command)
            result = await self._context.shell(command, values)
            warn(run, result.report.warnings)
            outcome = {"command": command, "success": result.succeeded}
            outcome |= {"exit_code": result.exit_code, "output": result.text[-EVIDENCE_CHARS:]}
            if result.failure:
                outcome["failure"] = result.failure.reason.strip()
                break
        self._tested = outcome
        return outcome

    async def mark_item(self, run: Run, status: Status, summary: Short = "") -> dict[str, object]:
        """Give the current item its status, and say why."""
        run.journal.record(f.note(f.Claimed(status, summary)))
        return {"accepted": True, "status": status}

    async def mark_done(self, run: Run, summary: Short = "") -> dict[str, object]:
        """Mark the current item as verified."""
        return await self.mark_item(run, "verified", summary)

    async def create_ticket(self, run: Run) -> dict[str, object]:
        """File a ticket for the current item, with the output of its failing tests."""
        task, context = self._task, self._context
        if not task.place.ticket_dir:
            raise ToolError("This workspace has no ticket_dir, so it can hold no ticket.")
        tested = self._tested or await self.run_tests(run)
        if tested["success"]:
            raise ToolError("Refused: the tests pass, and a ticket needs a failure.")
        evidence = f"{tested['command']}\n{tested['failure']}\n{tested['output']}"
        path = file_ticket(
            task.place, context.run, context.step.id, task.items[self._item], evidence
        )
        return {"created": True, "path": path}

    async def scan_tickets(self) -> dict[str, object]:
        """List the current item's active tickets."""
        item = self._context.assigned.slot.item
        tickets = self._task.tickets()
        found = [path for each in ([item] if item else tickets) for path in tickets[each]]
        return {"count": len(found), "tickets": found}

    async def generate_items(
        self,
        run: Run,
        items: Annotated[list[Item], Field(min_length=1, max_length=100)],
        replace: bool = False,
    ) -> dict[str, object]:
        """Add work items to the task. An id is a name or a file. `replace` drops all others."""
        if replace and self._context.assigned.slot.item:
            raise ToolError("Refused: only a step of the whole task may replace its items.")
        if len(files := {item.id for item in items}) < len(items):
            raise ToolError("Two of the items have the same id. Give each its own.")
        earlier = [x for x in map(f.read, run.state.events) if isinstance(x, f.Generated)]
        known = {*self._task.items.values(), *(new.file for x in earlier for new in x.items)}
        if not replace and len(known | files) > MAX_ITEMS:
            raise ToolError(f"Refused: a task may grow to {MAX_ITEMS:,} items, and no further.")
        new = tuple(f.NewItem(item.id, item.label, item.vars) for item in items)
        run.journal.record(f.note(f.Generated(new, replace)))
        return {"created": len(files if replace else files - known), "replace": replace}

    async def record_metric(
        self, run: Run, name: Identifier, value: FiniteFloat
    ) -> dict[str, object]:
        """Record a number, such as a score, for the workflow's conditions."""
        run.journal.record(f.note(f.Measured(name, value)))
        return {"recorded": name, "value": value}

    def _test_commands(self) -> list[str]:
        if commands := commands_of_run_tests(self._context):
            return commands
        raise ToolError("The workflow names no tests. It needs `mustPass` here, or a `test` step.")
