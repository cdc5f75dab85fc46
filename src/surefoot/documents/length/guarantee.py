"""The guarantee that a document has the length that the user stated."""

import asyncio
from collections.abc import Iterator
from functools import partial
from pathlib import PurePath
from typing import cast

from surefoot.documents import materials
from surefoot.documents.coverage import usable_prose
from surefoot.documents.drafts import Draft
from surefoot.documents.intent.lengths import Length
from surefoot.documents.intent.reading import intent_of
from surefoot.documents.job import of_earlier_writers
from surefoot.documents.job_fold import job_of
from surefoot.documents.length.counts import count_of, filler_in, slides_in, words_in
from surefoot.documents.prompts import prompt
from surefoot.documents.render import render
from surefoot.documents.writing.assets import pictures_for
from surefoot.documents.writing.records import Record, since_the_message
from surefoot.kernel.events import Format, Replied, Wrote
from surefoot.kernel.guarantee import Guarantee, Unmet
from surefoot.kernel.run import Run

REMINDERS = 2
MAX_FILLER = 0.25
"""A deck may have dividers and a closing slide, and a report may repeat its findings."""
MAX_FIXES = 4
"""For one file. After each, the figure check may add its note again."""


class LengthKept(Guarantee):
    """It is checked last, on the file itself, so it holds for all that the harness has added."""

    async def check(self, run: Run) -> Unmet | None:
        for wrote, length in _stated(run):
            content = await asyncio.to_thread((run.workspace / wrote.path).read_bytes)
            count = await count_of(length.unit, wrote.path, content)
            if count is None and (unmet := await self._estimated(run, wrote.path, content, length)):
                return unmet
            if count is not None and not length.allows(count):
                return await self._ladder(run, wrote, length, count)
            if count and length.least:
                filler = await filler_in(length.unit, wrote.path, content)
                if filler > count * MAX_FILLER and count - filler < length.least:
                    reason = prompt("filler", path=wrote.path, filler=filler, length=length)
                    subject = f"{wrote.path} {len(run.state.requests)} filler"
                    return Unmet(reason, reminders=REMINDERS * _listens(run), subject=subject)
        return None

    async def _estimated(self, run: Run, path: str, content: bytes, length: Length) -> Unmet | None:
        """Pages that cannot be counted get one reminder, if the words are far from filling them."""
        translation = await materials.translation(run, run.state.attachments.values())
        run.warn(translation.pages_unchecked.format(name=path), subject=f"length {path}")
        pages = (await count_of("words", path, content) or 0) / translation.words_a_page
        is_near = length.least - 1 <= pages * 1.5 and pages <= (length.most or pages) * 1.5
        if is_near or not _listens(run) or run.state.rungs[self.name, path, "remind"]:
            return None
        reason = prompt("wrong_length", path=path, count=f"about {pages:.1f}", length=length)
        return Unmet(reason, subject=path)

    async def _ladder(self, run: Run, wrote: Wrote, length: Length, count: int) -> Unmet:
        path, rungs = wrote.path, run.state.rungs
        subject = f"{path} {len(run.state.requests)}"
        say = partial(prompt, path=path, count=count, length=length)
        fixes = sum(rungs[self.name, f"{subject} {n}", "do"] for n in range(MAX_FIXES))
        record = await Record.of(run.blobs, wrote)
        # A revision may hold the user's own edits, so it is not made anew.
        may_fix = fixes < MAX_FIXES and not record.revision

        def fixed(reason: str, text: str) -> Unmet:
            draft = Draft(path, wrote.sha256, text, is_rendered=True, by_model=False, record=record)
            fix = partial(draft.replace_with, run, text)
            return Unmet(say(reason), reminders=0, subject=f"{subject} {fixes}", fix=fix)

        if may_fix and not fixes and (prose := _new_prose(run, length)):
            return fixed("saving_prose", prose)
        if _listens(run) and not fixes and rungs[self.name, subject, "remind"] < REMINDERS:
            return Unmet(say("wrong_length"), reminders=REMINDERS, subject=subject)
        if may_fix and length.unit == "slides" and (deck := await _fitted(run, record, length)):
            return fixed("fitting", deck)
        return Unmet(say("length_not_kept"), reminders=0, subject=subject)


def _stated(run: Run) -> Iterator[tuple[Wrote, Length]]:
    """A writer has its length from a label, and a top-level run from the user's message."""
    state, labels = run.state, run.state.started.labels
    writers = (child for child in state.children.values() if "path" in child.delegated.labels)
    checked = {wrote for child in writers if child.returned for wrote in child.returned.artifacts}
    # "Make it four slides" may have come while the writer was at work.
    if not state.started.parent and job_of(run).act == "change":
        checked -= of_earlier_writers(run)
    latest = {wrote.path: wrote for wrote in [*since_the_message(run)][::-1]}
    for wrote in latest.values():
        format = cast(Format, PurePath(wrote.path).suffix.lower()[1:])
        is_a_document = wrote.record or wrote.path == labels.get("path")
        if not is_a_document or wrote in checked or wrote.path not in run.artifacts:
            continue
        if "length" in labels:
            yield wrote, Length.of(labels["length"])
        elif not state.started.parent:
            intent = intent_of(state.requests[-1].text, state.attachments)
            if length := intent.file_as(format).length:
                yield wrote, length


def _listens(run: Run) -> bool:
    return not run.state.counts.halted and not run.has_small_window


def _new_prose(run: Run, length: Length) -> str:
    """A model that calls no tool answers a reminder with the document itself."""
    replies = [event.reply for event in run.state.events if isinstance(event, Replied)]
    if length.unit != "words" or len(replies) < 2 or any(reply.calls for reply in replies):
        return ""
    prose = usable_prose(replies[-1].text)
    return prose if length.allows(words_in(prose)) and prose != replies[0].text else ""


async def _fitted(run: Run, record: Record, length: Length) -> str | None:
    from surefoot.documents.length.slides import fitted

    template = await run.blobs.get(record.template) if record.template else b""
    pictures = await pictures_for(run, record.markdown)

    def count(markdown: str) -> int:
        return slides_in(render(markdown, ".pptx", pictures=pictures, template=template).content)

    return await asyncio.to_thread(fitted, record.markdown, length, count)
