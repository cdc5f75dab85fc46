"""A step's run has no model, and one guarantee: that the step has been carried out and judged."""

import asyncio
from dataclasses import replace
from functools import partial

from surefoot.engine.worker import Worker
from surefoot.kernel import events as e
from surefoot.kernel.guarantee import Guarantee, Unmet
from surefoot.kernel.model import Reply, Usage
from surefoot.kernel.run import Run
from surefoot.store import records
from surefoot.store.database import Database, StoreError
from surefoot.store.tables import runs
from surefoot.tools.process import wait_until_ended
from surefoot.workflows.drivers import Result
from surefoot.workflows.drivers.events import ToolCall, ToolResult
from surefoot.workflows.tasks import facts as f
from surefoot.workflows.tasks import native
from surefoot.workflows.tasks.attendant import Attendant, last_answer
from surefoot.workflows.tasks.bench import Bench
from surefoot.workflows.tasks.prompts import prompt
from surefoot.workflows.tasks.verdict import judge


class StepRan(Guarantee):
    def __init__(
        self, bench: Bench, database: Database, worker: Worker, attendants: dict[str, Attendant]
    ) -> None:
        """`attendants`: this server's live processes, by run."""
        self._bench, self._database, self._worker = bench, database, worker
        self._attendants = attendants

    async def check(self, run: Run) -> Unmet:
        subject = str(len(run.state.events))
        if exited := next((x for x in _facts(run) if isinstance(x, f.Exited)), None):
            finish = partial(self._finish, run, exited)
            return Unmet("The step has not been judged.", subject=subject, fix=finish)
        return Unmet("The step has not run.", subject=subject, fix=partial(self._work, run))

    async def _work(self, run: Run) -> None:
        bench = self._bench
        if not any(isinstance(fact, f.Launched | e.Delegated) for fact in _facts(run)):
            await asyncio.sleep(bench.assigned.delay_seconds)
        if bench.step.running_builtin:
            run.journal.record(f.note(f.Exited(0)))
        elif bench.assigned.provider == "surefoot":
            await self._work_natively(run)
        else:
            attendant = await self._waiting(run) or await self._launch(run)
            if attendant and (result := await attendant.attend(run)):
                self._exit(run, result)

    async def _waiting(self, run: Run) -> Attendant | None:
        """The process that asked, unless another worker has carried the step on since."""
        attendant = self._attendants.get(run.id)
        if attendant and not attendant.asked_last(run):
            return await attendant.stop()
        return attendant

    async def _launch(self, run: Run) -> Attendant | None:
        bench, granted = self._bench, None
        await wait_until_ended(bench.lock)
        signs = [x for x in run.state.events if isinstance(x, e.Noted | e.Called)]
        if not signs:
            text = await bench.prompt()
        elif isinstance(signs[-1], e.Called):
            # The last process ended while it waited at a card, so we know what it had done.
            request, allowed = last_answer(run)
            text = prompt("answered", request=request, granted=allowed)
            granted = request if allowed else None
        else:
            return run.journal.record(e.Ended("cancelled", reason="Its server stopped midway."))
        resume = await bench.session()
        run.journal.record(f.note(f.Launched(text)))
        await run.journal.commit()
        may_return = partial(self._may_return, run.id)
        attendant = Attendant(run, bench, text, resume, granted=granted, may_return=may_return)
        self._attendants[run.id] = attendant
        attendant.work.add_done_callback(lambda _: self._attendants.pop(run.id))
        return attendant

    async def _may_return(self, run: str) -> bool:
        try:
            rows = await self._database.read(lambda sql: records.run_rows(sql, runs.c.id == run))
        except StoreError:  # The process can wait for the database as well as for a person.
            return True
        return any(row.status == "waiting" or row.worker == self._worker.id for row in rows)

    def _exit(self, run: Run, result: Result) -> None:
        if result.usage != Usage():
            run.journal.record(
                e.Consulted(self._bench.assigned.provider, Reply(usage=result.usage))
            )
        failure = result.failure and f"[{result.failure.code}] {result.failure.reason}".strip()
        exited = f.Exited(result.exit_code, result.text, failure, result.usage, result.turns)
        run.journal.record(f.note(exited))

    async def _work_natively(self, run: Run) -> None:
        returned = next((x for x in run.state.events if isinstance(x, e.Returned)), None)
        if returned is None:
            return await native.delegate(run, self._bench)
        await self._bench.sessions.put(self._bench.assigned.session or "", returned.child)
        turns = sum(isinstance(event, e.Replied) for event in await self._agents_events(run))
        return run.journal.record(f.note(native.exited(returned, turns)))

    async def _finish(self, run: Run, exited: f.Exited) -> None:
        seen = [*_facts(run), *map(f.read, await self._agents_events(run))]
        tools = [x.tool for x in seen if isinstance(x, ToolCall)]
        tools += [call.name for x in seen if isinstance(x, e.Replied) for call in x.reply.calls]
        finished = replace(
            await judge(self._bench, exited),
            made_session=await self._bench.session() is not None,
            tools_called=tuple(tools),
            tool_errors=sum(x.error for x in seen if isinstance(x, ToolResult | e.Resulted)),
        )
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

    async def _agents_events(self, run: Run) -> list[e.Event]:
        return await self._database.read(lambda s: records.events_of(s, runs.c.parent == run.id))


def _facts(run: Run) -> list[f.Fact | e.Event]:
    return [f.read(event) for event in run.state.events]
