"""A step's run has no model, and one guarantee: that the step has been carried out and judged."""

import asyncio
from dataclasses import replace
from functools import partial
from itertools import dropwhile

from surefoot.engine.worker import Worker
from surefoot.kernel import events as e
from surefoot.kernel.guarantee import Guarantee, Unmet
from surefoot.kernel.model import Reply, Usage
from surefoot.kernel.run import Run
from surefoot.store import records
from surefoot.store.database import Database, StoreError
from surefoot.store.tables import runs
from surefoot.tools.command import warn
from surefoot.tools.process import wait_until_ended
from surefoot.workflows.drivers import JobResult
from surefoot.workflows.drivers.events import ToolCall, ToolResult
from surefoot.workflows.tasks import facts as f
from surefoot.workflows.tasks import surefoot_driver
from surefoot.workflows.tasks.attempt_context import AttemptContext
from surefoot.workflows.tasks.interruptions import facts_of
from surefoot.workflows.tasks.prompts import prompt
from surefoot.workflows.tasks.step_process import StepProcess, last_answer
from surefoot.workflows.tasks.verdict import checked, judge


class StepRan(Guarantee):
    def __init__(
        self,
        context: AttemptContext,
        database: Database,
        worker: Worker,
        processes: dict[str, StepProcess],
    ) -> None:
        """`processes`: this server's live processes, by run."""
        self._context, self._database, self._worker = context, database, worker
        self._processes = processes

    async def check(self, run: Run) -> Unmet:
        subject = str(len(run.state.events))
        if self._context.assigned.only_merges:
            return Unmet("Its work is not checked.", subject=subject, fix=partial(self._skip, run))
        if exited := next((x for x in _facts(run) if isinstance(x, f.Exited)), None):
            finish = partial(self._finish, run, exited)
            return Unmet("The step has not been judged.", subject=subject, fix=finish)
        return Unmet("The step has not run.", subject=subject, fix=partial(self._work, run))

    async def _work(self, run: Run) -> None:
        context = self._context
        if not any(isinstance(fact, f.Launched | e.Delegated) for fact in _facts(run)):
            await asyncio.sleep(context.assigned.delay_seconds)
        if context.step.running_builtin:
            run.journal.record(f.note(f.Exited(0)))
        elif context.assigned.provider == "surefoot":
            await self._work_natively(run)
        else:
            process = await self._waiting(run) or await self._launch(run)
            if process and (result := await process.watch(run)):
                await self._exit(run, result)

    async def _waiting(self, run: Run) -> StepProcess | None:
        """The process that asked, unless another worker has carried the step on since."""
        process = self._processes.get(run.id)
        if process and not process.asked_last(run):
            return await process.stop()
        return process

    async def _launch(self, run: Run) -> StepProcess | None:
        context, granted = self._context, None
        await wait_until_ended(context.lock)
        launched = dropwhile(lambda x: not isinstance(x, f.Launched), _facts(run))
        recorded = [x for x in launched if isinstance(x, f.Fact | e.Called)]
        resume = await context.session()
        if recorded and isinstance(recorded[-1], e.Called):
            # The last process ended while it waited at a card, so we know what it had done.
            request, allowed = last_answer(run)
            text = prompt("answered", request=request, granted=allowed)
            granted = request if allowed else None
        elif not await self._launches(run):
            text = await context.prompt()
        elif resume:  # With the step's prompt, which the CLI may have had no time to store.
            text = prompt("interrupted", text=await context.prompt())
        else:
            return _unknown(run, "Its server stopped midway.")
        run.journal.record(f.note(f.Launched(text)))
        await run.journal.commit()
        may_return, post = partial(self._may_return, run.id), partial(self._post, run.id)
        process = StepProcess(
            run, context, text, resume, granted=granted, may_return=may_return, post=post
        )
        self._processes[run.id] = process
        self._worker.pin(run.id, until=process.work)
        process.work.add_done_callback(lambda _: self._processes.pop(run.id))
        return process

    async def _may_return(self, run: str) -> bool:
        try:
            rows = await self._database.read(lambda sql: records.run_rows(sql, runs.c.id == run))
        except StoreError:  # The process can wait for the database as well as for a person.
            return True
        return any(row.status == "waiting" or row.worker == self._worker.id for row in rows)

    async def _post(self, run: str, answer: e.Answered) -> None:
        await self._worker.transact(self._context.task.id, lambda t: t.post(run, answer))

    async def _exit(self, run: Run, result: JobResult) -> None:
        warn(run, result.report.warnings)
        lost = result.failure and result.failure.code == "driver_session_resume_failed"
        if lost and await self._launches(run) > 1:
            return _unknown(run, "It was interrupted, and its session cannot be continued.")
        if result.usage != Usage():
            run.journal.record(
                e.Consulted(self._context.assigned.provider, Reply(usage=result.usage))
            )
        failure = result.failure and f"[{result.failure.code}] {result.failure.reason}".strip()
        exited = f.Exited(result.exit_code, result.text, failure, result.usage, result.turns)
        return run.journal.record(f.note(exited))

    async def _launches(self, run: Run) -> int:
        return sum(isinstance(fact, f.Launched) for fact in await self._whole_log(run))

    async def _work_natively(self, run: Run) -> None:
        log = await self._whole_log(run)
        returned = next((x for x in log if isinstance(x, e.Returned)), None)
        if returned is None:
            cut_short = next((x.child for x in reversed(log) if isinstance(x, e.Delegated)), None)
            return await surefoot_driver.delegate(run, self._context, cut_short)
        await self._context.sessions.put(self._context.assigned.session or "", returned.child)
        exited = surefoot_driver.exited(returned.ending, await self._agents_events(run))
        return run.journal.record(f.note(exited))

    async def _skip(self, run: Run) -> None:
        """With no `Finished`, the task takes the step as skipped."""
        await wait_until_ended(self._context.lock)
        finished = await checked(run, self._context, f.Finished(None))
        warn(run, self._context.warnings)
        if failure := finished.failure:
            run.journal.record(f.note(finished))
        run.journal.record(e.Ended("failed" if failure else "completed", reason=failure))

    async def _finish(self, run: Run, exited: f.Exited) -> None:
        seen = [*await self._whole_log(run), *map(f.read, await self._agents_events(run))]
        tools = [x.tool for x in seen if isinstance(x, ToolCall)]
        tools += [call.name for x in seen if isinstance(x, e.Replied) for call in x.reply.calls]
        finished = replace(
            await judge(run, self._context, exited),
            made_session=await self._context.session() is not None,
            tools_called=tuple(tools),
            tool_errors=sum(x.error for x in seen if isinstance(x, ToolResult | e.Resulted)),
        )
        warn(run, self._context.warnings)
        if not finished.failure:
            finished = replace(
                finished,
                claimed=next((x for x in reversed(seen) if isinstance(x, f.Claimed)), None),
                generated=tuple(x for x in seen if isinstance(x, f.Generated)),
                metrics={x.name: x.value for x in seen if isinstance(x, f.Measured)},
            )
        run.journal.record(f.note(finished))
        status = "failed" if finished.failure else "completed"
        run.journal.record(e.Ended(status, exited.output, finished.failure))

    async def _whole_log(self, run: Run) -> list[f.Fact | e.Event]:
        """With the interrupted runs that this one continues."""
        earlier = self._context.assigned.continues
        return [*await self._database.read(lambda sql: facts_of(sql, earlier)), *_facts(run)]

    async def _agents_events(self, run: Run) -> list[e.Event]:
        ours = runs.c.parent.in_([*self._context.assigned.continues, run.id])
        return await self._database.read(lambda sql: records.events_of(sql, ours))


def _unknown(run: Run, reason: str) -> None:
    run.journal.record(f.note(f.OutcomeUnknown(reason)))
    run.journal.record(e.Ended("cancelled", reason=reason))


def _facts(run: Run) -> list[f.Fact | e.Event]:
    return [f.read(event) for event in run.state.events]
