"""A digest guarantees a choice of deliverables, unless the user has said what they want."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import zip_longest
from pathlib import PurePath
from typing import Any

from surefoot.documents import materials
from surefoot.documents.coverage import has_keywords, keywords
from surefoot.documents.intent.reading import intent_of
from surefoot.documents.job import Batch, Job
from surefoot.documents.job_fold import job_of
from surefoot.documents.prompts import prompt
from surefoot.documents.translations import TRANSLATIONS, Translation
from surefoot.kernel import events as e
from surefoot.kernel.errors import ToolError
from surefoot.kernel.guarantee import Guarantee, Unmet
from surefoot.kernel.run import Run
from surefoot.tools.choice import Option

WRITER = "writer"
_DEFAULT_FORMATS = ("docx", "pptx", "xlsx")
"""Of a translation's options."""


class DeliverablesOffered(Guarantee):
    async def focus(self, run: Run) -> list[str] | None:
        if not has_nothing_else_to_do(run):
            return None
        if (job := job_of(run)).act == "make":
            return []
        is_read = any(batch.material_run(run) for batch in job.batches)
        return ["confirm_choice"] if is_read and job.owes_choice and not job.words else None

    async def receive(self, run: Run, event: e.Input) -> None:
        if isinstance(event, e.Returned) and (batch := _undecided(run, job := job_of(run))):
            material_run = batch.material_run(run)
            if material_run and material_run.returned is event:
                # A small model reports a digest by copying it out, which takes it a minute.
                if reported := run.has_small_window:
                    run.say(event.ending.answer)
                reason = prompt("digest_arrived", reported=reported)
                # Left to talk, it types the card as a reply.
                if has_nothing_else_to_do(run) and not job.words:
                    forced = e.Climbed(self.name, batch.id, "force", reason, "confirm_choice")
                    run.journal.record(forced)
                else:
                    run.tell(reason)

    async def intercept(self, run: Run, tool: str, arguments: Mapping[str, Any]) -> str | None:
        if tool != "confirm_choice" or not materials.readable(run.state.attachments.values()):
            return None
        job, options = job_of(run), arguments["options"]
        formats = [option.format or _format_of(option.label, run) for option in options]
        if not job.owes_choice and job.act in ("make", "ask", "decline") and any(formats):
            raise ToolError(prompt("no_choice_wanted", act=job.act))
        if being_read(run, job):
            raise ToolError(prompt("too_early"))
        if not (batch := _undecided(run, job)):
            return None
        # Nobody should have to choose without having heard what the files hold.
        if not job.card:
            digest = batch.digest(run) or ""
            told = e.Said(digest) in run.state.events
            if not told and not has_keywords(
                run.answer, keywords(digest) - keywords(" ".join(batch.names)), 5
            ):
                run.say(digest)
            if run.has_small_window and not _are_documents(options, batch):
                _offer_default(run, batch)
                return prompt("default_offer")
        for option, format in zip(options, formats, strict=True):
            option.format = format  # So that the card shows what each would make.
        return None

    async def check(self, run: Run) -> Unmet | None:
        if not (batch := _undecided(run, job := job_of(run))):
            return None
        if card := job.card:
            again = partial(_offer, run, card.title, card.options, card.formats)
            return Unmet("The choice is still open.", reminders=0, subject=card.card, fix=again)
        return Unmet(
            prompt("no_offer"),
            reminders=0 if run.has_small_window else 1,
            tool="confirm_choice",
            subject=batch.id,
            fix=partial(_offer_default, run, batch),
        )


def has_nothing_else_to_do(run: Run) -> bool:
    """Than to see its files through. Only a small model is held to that."""
    return run.has_small_window and not any(request.must_pass for request in run.state.requests)


def being_read(run: Run, job: Job) -> bool:
    material_runs = filter(None, (batch.material_run(run) for batch in job.batches))
    return any(not child.returned for child in material_runs)


def leaves_a_file_out(option: str, names: Iterable[str]) -> bool:
    """It names some of them, and not all."""
    return len({bool(keywords(option) & keywords(PurePath(x).stem)) for x in names}) > 1


def translation_of(run: Run, batch: Batch) -> Translation | None:
    material_run = batch.material_run(run)
    return material_run and TRANSLATIONS[material_run.delegated.labels["language"]]


def _undecided(run: Run, job: Job) -> Batch | None:
    """The latest files, if they have a digest and the user has yet to choose."""
    return next(
        (batch for batch in job.batches[-1:] if job.owes_choice and batch.digest(run)), None
    )


def _format_of(label: str, run: Run) -> e.Format | None:
    """None for several files too, which the label's words then decide."""
    intent = intent_of(label, run.state.attachments)
    return (intent.files[0].format or "docx") if len(intent.files) == 1 else None


def _are_documents(options: Sequence[Option], batch: Batch) -> bool:
    """A small model offers the files themselves, a summary of each, or "1", "2" and "3"."""
    labels = [option.label for option in options]
    names_a_file = any(name in label for name in batch.names for label in labels)
    is_narrow = any(leaves_a_file_out(label, batch.names) for label in labels)
    # It would give any option any format, so the words must agree.
    agree = (
        any(x.format in (None, file.format or "docx") for file in intent_of(x.label).files)
        for x in options
    )
    return not (names_a_file or is_narrow) and all(agree)


def _offer_default(run: Run, batch: Batch) -> None:
    translation = translation_of(run, batch)
    assert translation
    _offer(run, translation.question, translation.options, _DEFAULT_FORMATS)


def _offer(run: Run, question: str, labels: Sequence[str], formats: Sequence[str | None]) -> None:
    options = [{"label": label, "format": x} for label, x in zip_longest(labels, formats)]
    run.call("confirm_choice", question=question, options=options)
