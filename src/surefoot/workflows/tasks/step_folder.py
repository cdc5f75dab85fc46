"""A step's folder: made ready before it runs and, if it is a worktree, merged afterwards."""

import asyncio
import fcntl
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from surefoot.kernel.errors import SurefootError
from surefoot.kernel.guarantee import Guarantee, Unmet
from surefoot.kernel.run import Run
from surefoot.workflows.drivers.events import Notice
from surefoot.workflows.tasks import facts as f
from surefoot.workflows.tasks.attempt_context import AttemptContext
from surefoot.workflows.workspace.logs import logs_of
from surefoot.workflows.workspace.worktree import Worktree

T = TypeVar("T")

MISSING = "The worktree {} is missing. With several machines, share `tasks/` in the data folder."

_thread = ThreadPoolExecutor(1, "worktrees")
"""So that the items which wait for their turn hold none of the server's other threads."""


class FolderReady(Guarantee):
    def __init__(self, context: AttemptContext) -> None:
        self._context = context

    async def start(self, run: Run) -> None:
        context = self._context
        if "{diff" in context.task.model_dump_json():
            await asyncio.to_thread(context.diff.mark_start, context.task.folder)

    async def check(self, run: Run) -> Unmet | None:
        """A worktree is made once. After its merge, a crash may call for another, to be judged."""
        if not (worktree := self._context.worktree) or worktree.exists:
            return None
        return Unmet(
            MISSING.format(worktree.folder),
            subject=str(len(run.state.events)) if _merged(run) else "",
            fix=partial(self._create, run, worktree),
        )

    async def _create(self, run: Run, worktree: Worktree) -> None:
        context = self._context
        command, workspace = context.assigned.command or "", context.task.folder
        await _in_turn(context, lambda: worktree.create(logs_of(command, workspace)))
        told = f"It works in {worktree.folder}. Its changes stay there until the step has ended."
        run.journal.record(f.note(Notice(told)))


async def merge(run: Run, context: AttemptContext) -> str | None:
    """Why the step's changes could not be merged. They are merged even if the step has failed."""
    if not (worktree := context.worktree):
        return None
    if not (merged := _merged(run)):
        outcome = await _in_turn(context, partial(worktree.merge, context.unmerged))
        run.warn(*outcome.warnings)
        if outcome.notice:
            run.journal.record(f.note(Notice(outcome.notice)))
        run.journal.record(f.note(merged := f.Merged(outcome.failure)))
        await run.journal.commit()  # Or a crash could leave neither the worktree nor its conflict.
    await _in_turn(context, worktree.remove)
    return merged.conflict


def _merged(run: Run) -> f.Merged | None:
    return next((x for x in map(f.read, run.state.events) if isinstance(x, f.Merged)), None)


async def _in_turn(context: AttemptContext, work: Callable[[], T]) -> T:
    """One at a time, also among processes, so that no copy sees half a merge."""

    def locked() -> T:
        try:
            with (context.scratch.parent / "worktrees.lock").open("a") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                return work()
        except OSError as error:
            raise SurefootError(
                f"The item's worktree failed at {error.filename}: {error.strerror}. Mend that, and "
                f"retry the item. What it has done so far stays in {context.folder}."
            ) from None

    return await asyncio.get_running_loop().run_in_executor(_thread, locked)
