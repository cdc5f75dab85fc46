"""Attachments guarantee one background run of the material agent."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from surefoot.documents import materials, notes
from surefoot.documents.job import MATERIAL, Batch, Job
from surefoot.documents.job_fold import job_of
from surefoot.documents.prompts import prompt
from surefoot.kernel.events import Input, Requested, Returned
from surefoot.kernel.guarantee import Guarantee, Unmet
from surefoot.kernel.run import Run
from surefoot.kernel.tokens import clip_middle


class MaterialsOrganised(Guarantee):
    waits_for_children = False

    def __init__(self, *, automatic: bool, threshold: int) -> None:
        self._automatic = automatic
        self._threshold = threshold

    async def receive(self, run: Run, event: Input) -> None:
        if isinstance(event, Returned):
            delegated = run.state.children[event.child].delegated
            if delegated.agent == MATERIAL and event.ending.status == "completed":
                await _show_after_digest(run, job_of(run), Batch(delegated.request.attachments))
        if not isinstance(event, Requested):
            return
        job, sent = job_of(run), Batch(event.attachments)
        for batch in job.batches if job.is_taken_up and self._automatic else ():
            is_left = batch.id != sent.id and not batch.material_run(run)
            if is_left and (_needs_digest(job) or self._is_large(batch)):
                await _start(run, batch, job.words)
                run.tell(prompt("intake_started"))
        if not sent.names:
            return
        if (child := sent.material_run(run)) and (child.answer or not child.returned):
            run.tell(_intake_status(run, sent))
            if child.answer:
                await _show_after_digest(run, job, sent)
        elif self._automatic and (not event.text or await self._cannot_wait(run, job, sent)):
            await _start(run, sent, job.words)
            run.tell(prompt("intake_started"))
        else:
            await materials.show(run, sent.files)

    async def intercept(self, run: Run, tool: str, arguments: Mapping[str, Any]) -> str | None:
        """The model's own delegation becomes the one run, or finds it."""
        if tool == "confirm_choice" and self._automatic and (job := job_of(run)).owes_choice:
            # The card then waits for the digest, so that nobody chooses without having heard it.
            for batch in job.batches:
                if not batch.material_run(run):
                    await _start(run, batch, job.words)
        if tool != "delegate_task" or arguments["profile"] != MATERIAL:
            return None
        everything = Batch(tuple(run.state.attachments.values()))
        sent = job_of(run).batches or [everything]
        if not everything.names:
            return None
        if not (new := [batch for batch in sent if not batch.material_run(run)]):
            return _intake_status(run, sent[-1])
        await _start(run, new[0], f"{arguments['task']} {arguments.get('hint', '')}")
        return prompt("intake_started")

    async def check(self, run: Run) -> Unmet | None:
        job = job_of(run)
        for batch in job.batches if self._automatic else ():
            child = batch.material_run(run)
            if not child and _needs_digest(job):
                start = partial(_start, run, batch, job.words)
                reason = "The attachments have not been organised."
                return Unmet(reason, reminders=0, subject=batch.id, fix=start)
            if child and child.returned and child.returned.ending.status == "failed":
                reason = f"The material run failed: {child.returned.ending.reason}"
                return Unmet(reason, reminders=0, subject=batch.id)
        return None

    async def _cannot_wait(self, run: Run, job: Job, batch: Batch) -> bool:
        """Otherwise the main agent has the first turn, with the text."""
        if job.act == "ask" and await materials.too_long(run, batch.files):
            return True  # It would answer from the start of the file.
        return self._is_large(batch) or (bool(job.due) and run.has_small_window)

    def _is_large(self, batch: Batch) -> bool:
        return sum(file.chars for file in batch.files) >= self._threshold


def _needs_digest(job: Job) -> bool:
    return job.owes_choice or bool(job.due)


async def _start(run: Run, batch: Batch, words: str) -> None:
    translation = await materials.translation(run, batch.files, job_of(run).words)
    words = clip_middle(words, run.window // 8)
    run.delegate(
        MATERIAL,
        prompt("digest_task", names=batch.names, words=words),
        title=translation.reading.format(", ".join(batch.names)),
        background=True,
        attachments=batch.files,
        labels={"batch": batch.id, "language": translation.language} | notes.labels(run),
    )


async def _show_after_digest(run: Run, job: Job, batch: Batch) -> None:
    """A digest is too short to answer from. Totals can wait until there is a question."""
    if job.act in ("ask", "change"):
        await materials.show(run, batch.files)
        run.tell(prompt("answer_now", words=clip_middle(job.words, run.window // 8)))
    else:
        files = [file for file in batch.files if job.words or notes.exist(run, file)]
        await materials.show(run, files, only_notes=True)


def _intake_status(run: Run, batch: Batch) -> str:
    digest = batch.digest(run)
    return prompt("intake_done", digest=digest) if digest else prompt("intake_running")
