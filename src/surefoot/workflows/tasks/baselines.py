"""The state of a task's checks before an agent writes.

A check often belongs to a step after the agent's, so each agent step that may write first
records the baselines of all the checks to come. A later one adds the tests that are new by then.
"""

import asyncio
import re
from itertools import dropwhile, takewhile
from pathlib import Path

from surefoot.checks import notes
from surefoot.checks.baseline import CannotStart, record
from surefoot.checks.changes import extended
from surefoot.checks.notes import CheckNote
from surefoot.kernel.errors import SurefootError
from surefoot.kernel.guarantee import Guarantee
from surefoot.kernel.run import Run
from surefoot.tools.command import CommandResult, warn
from surefoot.tools.sandbox import needs_consent
from surefoot.workflows.drivers import JobResult
from surefoot.workflows.drivers.events import DriverEvent, Output
from surefoot.workflows.manifests import Step
from surefoot.workflows.placeholders import fill_prompt
from surefoot.workflows.tasks import facts as f
from surefoot.workflows.tasks.attempt_context import AttemptContext, Unheard

_OF_THE_ITEM = ("rel_path", "item_id", "item_label")
_CHANGING = re.compile(r"\{(cycle|phase|ticket_paths|diff|[\w.-]+_(output|errors|failures))\}")


class BaselinesRecorded(Guarantee):
    def __init__(self, context: AttemptContext) -> None:
        self._context = context
        steps = context.task.steps.values()
        self._ahead = [*dropwhile(lambda step: step.id != context.step.id, steps)]
        to_come = self._ahead if context.task.spec.loop.mode == "once" else steps
        self._checks = [(step, each) for step in to_come for each in step.behavior.must_pass]

    async def check(self, run: Run) -> None:
        context, step = self._context, self._context.step
        writes = step.capability and step.behavior.driver_requirements.workspace_access == "write"
        if not writes or context.assigned.only_merges:
            return
        known = await context.baselines() if self._checks else {}
        for owner, template in self._checks:
            check = StepCheck(context.as_step(owner), template)
            earlier = known.get(name := await check.name())
            if not earlier or step.id not in earlier.steps:
                known[name] = await self._record(run, owner, name, check, earlier)
        warn(run, context.warnings)
        protect = [*context.task.protect, *step.behavior.protect]
        if protect and not await files_before(run, context):
            commands = " ".join(template for _, template in self._checks)
            baseline = await record(commands, context.folder, protect, None)
            await notes.write_baseline(run, "", baseline, protect)
        await run.journal.commit()

    def _can_run(self, owner: Step, name: str) -> bool:
        """If not, the files are still recorded."""
        context = self._context
        # With no sandbox, the user has approved only this step's own commands.
        allowed = owner.id == context.step.id or context.is_first_agent or not needs_consent()
        lacks_item = any(f"{{{key}}}" in name for key in _OF_THE_ITEM)
        return allowed and not lacks_item and not _CHANGING.search(name)

    async def _record(
        self, run: Run, owner: Step, name: str, check: "StepCheck", earlier: CheckNote | None
    ) -> CheckNote:
        context = self._context
        protect = [*context.task.protect, *owner.behavior.protect]
        shell = check if self._can_run(owner, name) else None
        try:
            baseline = await record(name, context.folder, protect, shell)
        except CannotStart as error:
            between = [*takewhile(lambda step: step.id != owner.id, self._ahead), owner]
            if not earlier and all(step.command in (None, name) for step in between):
                raise SurefootError(f"Step {owner.id}: {error}") from None
            baseline = await record(name, context.folder, protect, None)  # A step may install it.
        if earlier:
            first = await notes.baseline_of(run, earlier)
            baseline = await asyncio.to_thread(extended, first, baseline)
        steps = [*(earlier.steps if earlier else ()), context.step.id]
        return await notes.write_baseline(run, name, baseline, protect, steps)


class StepCheck(Unheard):
    """One `mustPass` command, as a `Shell`."""

    def __init__(self, context: AttemptContext, template: str, logs_to: Run | None = None) -> None:
        self._context, self._template, self._run = context, template, logs_to
        self.result: JobResult | None = None

    async def name(self) -> str:
        """The command, with only the item filled in, if the attempt has one."""
        context = self._context
        if not context.assigned.slot.item and len(context.task.items) > 1:
            return self._template
        values = await context.values(cut=False)
        return fill_prompt(self._template, {key: values[key] for key in _OF_THE_ITEM})

    async def __call__(self, first: str = "", *writable: Path) -> CommandResult:
        context, command = self._context, f"{first}\n{self._template}"
        values = await context.values(self._template)
        self.result = await context.shell(command, values, writable=writable, listener=self)
        return CommandResult(self.result.exit_code, self.result.text)

    async def event(self, event: DriverEvent, /) -> None:
        if self._run and isinstance(event, Output):
            self._run.journal.record(f.note(event))
            await self._run.journal.commit()


async def files_before(run: Run, context: AttemptContext) -> CheckNote | None:
    """The protected files as they were when this attempt, or the one that it continues, began."""
    if not (context.task.protect or context.step.behavior.protect):
        return None
    return (await context.baselines([*context.assigned.continues, run.id])).get("")
