"""The guarantee that a change which was asked for is made, or said not to be."""

import re
from io import BytesIO
from zipfile import ZipFile, is_zipfile

from surefoot.agents.guarantees.answer_fits import answers_with_data
from surefoot.documents.intent.reading import intent_of
from surefoot.documents.job import of_earlier_writers
from surefoot.documents.job_fold import job_of
from surefoot.documents.prompts import prompt
from surefoot.documents.rewriting import rewritten
from surefoot.documents.translations import translation_for
from surefoot.documents.writing.records import Record, documents, since_the_message
from surefoot.documents.writing.tools import edit_document
from surefoot.kernel.guarantee import Guarantee, Unmet
from surefoot.kernel.run import Run
from surefoot.tools.mcp.listing import PREFIX

_EDIT = (
    r"(?:shorten|lengthen|expand|trimm?|reduc|condens|tighten|edit|revis|reword|chang|updat|amend"
    r"|fix|correct|remov|delet|replac|swapp?|mov|renam|merg|simplif[iy]|translat|adjust|add|insert)"
)
_EDITED = rf"(?:{_EDIT}ed|rewritten|rewrote|cut|split|made)\b(?! no)"
_CLAIMS = re.compile(
    rf"^\W*(?:done\b|{_EDITED})|\bi(?:'ll| will) (?:now )?{_EDIT}|\b(?:is|are) now\b"
    rf"|\b(?:i|i've|i have|ha(?:s|ve) been|here(?:'s| is| are) \w+) (?:\w+ly |now )?{_EDITED}"
    r"|^\W*完成|(?:已经?|我[会将])(?:[为将把按帮]|[修改删加添缩精更调替])|改[好完]了|[改简整]后的",
    re.IGNORECASE | re.MULTILINE,
)


class ChangeMade(Guarantee):
    """Only a claim is met with force: "add up the totals" reads as a change, and is none."""

    async def check(self, run: Run) -> Unmet | None:
        subject = f"message {len(run.state.requests)}"
        translation = translation_for(run.state.words)
        has_tried = run.answer == translation.reworded
        is_over = run.state.rungs[self.name, subject, "do"] and not has_tried
        if is_over or run.state.counts.halted or not _is_asked_for(run):
            return None
        if await _may_have_changed(run):
            return None
        claims = has_tried or bool(_CLAIMS.search(run.answer.replace("’", "'")))
        if not claims and re.search("[?？]", run.answer):
            return None

        async def fix() -> None:
            if edit := await rewritten(run):
                run.say(translation.reworded)
                run.call(edit_document.name, **edit)
            else:
                say()

        def say() -> None:
            run.warn(translation.unchanged)
            if not answers_with_data(run):
                run.say(f"{'' if claims else run.answer}\n\n{translation.unchanged}".strip())

        if has_tried:
            return Unmet(prompt("unchanged"), reminders=0, subject=f"{subject} again", fix=say)
        return Unmet(
            prompt("unchanged"),
            reminders=0 if run.has_small_window else 1,
            tool=edit_document.name if claims else None,
            subject=subject,
            fix=fix,
        )


def _is_asked_for(run: Run) -> bool:
    if (job := job_of(run)).act != "other":
        return job.act == "change"
    # With no attachment there is no job, though the model may have written a document.
    written = [path for path, wrote in documents(run).items() if wrote.record]
    return bool(written) and intent_of(run.state.requests[-1].text, written).act == "change"


async def _may_have_changed(run: Run) -> bool:
    """What a command or an MCP server does to a file is not logged."""
    called = (outcome.call.name for outcome in run.state.outcomes if not outcome.error)
    if any(name == "shell" or name.startswith(PREFIX) for name in called):
        return True
    late = of_earlier_writers(run)
    latest = {x.path: x for x in [*since_the_message(run)][::-1] if x not in late}
    for wrote in latest.values():
        if not (revision := (await Record.of(run.blobs, wrote)).revision) or revision.changes:
            return True
        # Its words are the same, but its formatting may not be.
        before, after = await run.blobs.get(revision.before), await run.blobs.get(wrote.sha256)
        if _contents(before) != _contents(after):
            return True
    return False


def _contents(file: bytes) -> object:
    """Without what any saving changes: times, properties and the ids of shapes."""
    if not is_zipfile(BytesIO(file)):
        return file
    with ZipFile(BytesIO(file)) as package:
        names = (name for name in package.namelist() if not name.startswith("docProps/"))
        return {name: re.sub(rb"<p:cNvPr [^>]*>", b"", package.read(name)) for name in names}
