"""Each file that the user asks for, by a message or a choice, guarantees one run of the writer."""

import re
from collections.abc import Mapping
from functools import partial
from typing import Any

from surefoot.documents import materials, notes
from surefoot.documents.intent.charts import wants_no_chart
from surefoot.documents.job import Job, Order
from surefoot.documents.job_fold import job_of
from surefoot.documents.key_sentences import shorten
from surefoot.documents.offer import (
    WRITER,
    being_read,
    has_nothing_else_to_do,
    leaves_a_file_out,
    translation_of,
)
from surefoot.documents.prompts import prompt
from surefoot.documents.translations import CHINESE, TRANSLATIONS, Translation, translation_for
from surefoot.documents.writing.records import documents
from surefoot.kernel import events as e
from surefoot.kernel.errors import ToolError
from surefoot.kernel.guarantee import Guarantee, Unmet
from surefoot.kernel.run import Run
from surefoot.kernel.tokens import clip_middle
from surefoot.tools.workspace import relative, unclaimed

_FILE_LABEL = re.compile(
    r"^File ([^:\n]+\.\w+):\s*|^\*\*([^*\n]+\.\w+\)?):?\*\*:?\s*", re.MULTILINE
)


class ChoiceDelivered(Guarantee):
    def __init__(self, *, automatic: bool) -> None:
        """Without automatic intake, only a choice or a typed format starts a writer."""
        self._automatic = automatic

    async def receive(self, run: Run, event: e.Input) -> None:
        job = job_of(run)
        # After a message the main agent has a turn first: it alone knows the whole conversation.
        has_turn = isinstance(event, e.Requested) and not (job.is_taken_up or run.has_small_window)
        if self._ready(run, job) and not has_turn:
            self._start(run, job)
        elif isinstance(event, e.Requested) and (due := self._due(job)):
            run.tell(prompt("writer_will_start", formats=[order.format for order in due]))
        if isinstance(event, e.Returned) and event.artifacts and has_nothing_else_to_do(run):
            is_done = event.ending.status == "completed" and not run.state.working
            is_writer = "path" in run.state.children[event.child].delegated.labels
            if is_done and is_writer and job.act == "make":
                reason = "A small model would retell the document, in words that nothing checks."
                run.journal.record(e.Halted("turns", reason))

    async def intercept(self, run: Run, tool: str, arguments: Mapping[str, Any]) -> str | None:
        """Until the user writes again, a second writer could only be the same job twice."""
        delegates = tool == "delegate_task" and arguments["profile"] == WRITER
        assert run.calling
        if not delegates and (
            tool != "write_document" or run.state.open[run.calling.id].by_harness
        ):
            return None
        if (job := job_of(run)).act == "decline":
            raise ToolError(prompt("no_choice_wanted", act=job.act))
        if not delegates:
            return prompt("writer_exists") if _is_being_written(run, arguments["path"]) else None
        if job.owes_choice and any(
            x.call.name == "confirm_choice" for x in run.state.open.values()
        ):
            raise ToolError(prompt("choice_first"))
        if due := self._due(job):
            return prompt("writer_will_start", formats=[order.format for order in due])
        if being_read(run, job) and await materials.too_long(run, run.state.attachments.values()):
            raise ToolError(prompt("still_reading"))
        for event in reversed(run.state.events):
            if isinstance(event, e.Requested):
                break
            if isinstance(event, e.Delegated) and "path" in event.labels:
                return prompt("writer_exists")
        return None

    async def check(self, run: Run) -> Unmet | None:
        if self._ready(run, job := job_of(run)):
            reason, start = "What the user asked for has no writer.", partial(self._start, run, job)
            return Unmet(
                reason, reminders=0, subject=f"message {len(run.state.requests)}", fix=start
            )
        returned = [x for x in run.state.events if isinstance(x, e.Returned)]
        labels = {x.child: run.state.children[x.child].delegated.labels for x in returned}
        writers = [x for x in returned if "path" in labels[x.child]]
        if failed := next((x for x in writers if x.ending.status == "failed"), None):
            return Unmet(f"The writer failed: {failed.ending.reason}", reminders=0)
        written = [x for x in writers if x.artifacts]
        unsaid = run.state.counts.halted or not all(
            any(wrote.path in run.answer for wrote in x.artifacts) for x in written
        )
        if written and unsaid and not run.state.rungs[self.name, last := written[-1].child, "do"]:
            paths = dict.fromkeys(wrote.path for x in written for wrote in x.artifacts)
            ready = TRANSLATIONS[labels[last]["language"]].ready.format(", ".join(paths))
            reason = "The user has not been told where the document is."
            return Unmet(reason, reminders=0, subject=last, fix=partial(run.say, ready))
        return None

    def _due(self, job: Job) -> list[Order]:
        return [order for order in job.due if self._automatic or order.is_typed or order.is_choice]

    def _ready(self, run: Run, job: Job) -> bool:
        is_read = not self._automatic or all(batch.digest(run) for batch in job.batches)
        return is_read and bool(self._due(job))

    def _start(self, run: Run, job: Job) -> None:
        due = self._due(job)
        paths = [_start_writer(run, job, order, alone=len(due) == 1) for order in due]
        run.tell(prompt("writer_started", paths=paths))


def file_name(format: e.Format, translation: Translation) -> str:
    return f"{translation.file_names.get(f'.{format}', translation.file_names['.docx'])}.{format}"


def _is_being_written(run: Run, path: str) -> bool:
    """A file of that format, and not one that the conversation has already."""
    labels = (run.state.children[child].delegated.labels for child in run.state.working)
    formats = tuple(f".{each['format']}" for each in labels if "format" in each)
    return path.lower().endswith(formats) and path not in documents(run)


def _translation(run: Run, job: Job, order: Order) -> Translation:
    said = translation_for(order.words)
    if said is CHINESE or not job.batches or (order.words and not order.is_choice):
        return said
    return translation_of(run, job.batches[-1]) or said


def _start_writer(run: Run, job: Job, order: Order, *, alone: bool) -> str:
    """Returns the path that it is to write."""
    translation = _translation(run, job, order)
    name = order.name or file_name(order.format, translation)
    path = relative(run, unclaimed(run, run.workspace / name, new=True))
    digests = dict.fromkeys(filter(None, (sent.digest(run) for sent in job.batches)))
    files = {file.name: file for sent in job.batches for file in sent.files}
    # Only where the user has asked for nothing narrower.
    every_file = order.is_typed and not job.words and not leaves_a_file_out(order.words, files)
    labels = {"language": translation.language, "path": path, "format": order.format}
    labels |= {"covers": "every file"} if every_file else {}
    labels |= {"length": order.length.label} if order.length else {}
    labels |= {"no chart": ""} if wants_no_chart(f"{order.words}. {job.words}") else {}
    is_follow_up = not any(request.attachments for request in run.state.requests)
    # A message with no text in any of its files makes no batch.
    files |= {name: x for name, x in run.state.materials.items() if x.pictures and not x.text}
    task = prompt(
        "write_task",
        choice=clip_middle(order.words, run.window // 8) or path,
        path=path,
        format=order.format,
        alone=alone,
        length=order.length,
        words_a_page=translation.words_a_page,
        every_file=every_file,
        chinese=translation is CHINESE,
        words=clip_middle(" ".join(x for x in job.messages if x != order.words), run.window // 8),
        documents=[*documents(run)][-10:] if is_follow_up and not run.has_small_window else [],
        last_answer=clip_middle(job.last_answer, run.window // 8) if is_follow_up else "",
        digest=shorten(_FILE_LABEL.sub(r"## \1\2\n\n", "\n\n".join(digests)), run.window // 4),
    )
    run.delegate(
        WRITER,
        task,
        title=translation.writing.format(order.words[:100] if order.is_choice and alone else path),
        background=True,
        attachments=list(files.values()),
        labels=labels | notes.labels(run),
    )
    return path
