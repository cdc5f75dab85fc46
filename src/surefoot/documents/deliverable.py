"""The writer's guarantees: the chosen document exists, and no file of the user's is lost to it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from pydantic_core import from_json

from surefoot.documents import materials
from surefoot.documents.coverage import has_keywords, keywords, sections, usable_prose
from surefoot.documents.drafts import Draft, drafts_of
from surefoot.documents.file_names import DEFAULT_FORMAT
from surefoot.documents.key_sentences import shorten
from surefoot.documents.outline import (
    is_bland,
    lacks_title,
    subject_of,
    usable_title,
    with_tables,
    with_title,
    with_topics,
    without_tables,
)
from surefoot.documents.prompts import prompt
from surefoot.documents.render import FORMATS
from surefoot.documents.render.normalize import normalize
from surefoot.documents.tables import tables_in
from surefoot.documents.tools import write_document
from surefoot.documents.translations import TRANSLATIONS
from surefoot.kernel.errors import ModelError, ToolError
from surefoot.kernel.events import Climbed, Halted, Replied
from surefoot.kernel.guarantee import Guarantee, Unmet
from surefoot.kernel.run import Run
from surefoot.text.language import is_chinese
from surefoot.tools.workspace import inside, is_users

TITLE_TOKENS = 300


class DocumentWritten(Guarantee):
    async def start(self, run: Run) -> None:
        if not materials.is_small(run):
            await materials.show(run, run.state.attachments.values())
            return
        # Given the files, a small model copies the last. Left to talk, it makes facts up.
        noted = await materials.show(run, run.state.attachments.values(), only_notes=True)
        labels = run.state.started.labels
        reason = prompt(
            "write_now", path=labels["path"], every_file="covers" in labels, noted=noted
        )
        run.journal.record(Climbed(self.name, "", "force", reason, write_document.name))

    async def focus(self, run: Run) -> list[str] | None:
        return [write_document.name] if materials.is_small(run) else None

    async def intercept(self, run: Run, tool: str, arguments: Mapping[str, Any]) -> str | None:
        if tool == write_document.name and materials.is_small(run) and not run.state.counts.halted:
            run.journal.record(Halted("turns", "A small model gets one draft: its next is worse."))
        return None

    async def check(self, run: Run) -> Unmet | None:
        labels = run.state.started.labels
        # Where the choice named no other format, any will do.
        chosen = Path(labels["path"]).suffix.lower()
        formats = FORMATS if chosen == DEFAULT_FORMAT else [chosen]
        files = [run.workspace / path for path in run.artifacts]
        if not any(file.suffix.lower() in formats and file.stat().st_size for file in files):
            return _unwritten(run, labels["path"], self.name)
        for draft in await drafts_of(run):
            if draft.is_rendered and (unmet := await _unfinished(run, draft)):
                return unmet
        # Its answer is a summary for the main agent, not the document over again.
        climbed = {rung for _, _, rung in run.state.rungs.elements()}
        stepped_in = run.state.counts.halted or "do" in climbed
        if stepped_in and not run.state.answered_by_harness:
            ready = TRANSLATIONS[labels["language"]].ready.format(", ".join(run.artifacts))
            reason = "The document has not been reported."
            subject = f"answer {run.state.counts.turns}"
            return Unmet(reason, reminders=0, subject=subject, fix=partial(run.say, ready))
        return None


class UsersFilesKept(Guarantee):
    """`write_document` steps aside by itself. The plain file tools must be stopped."""

    def __init__(self, *, unless_asked: bool = False) -> None:
        self._unless_asked = unless_asked

    async def intercept(self, run: Run, tool: str, arguments: Mapping[str, Any]) -> str | None:
        if self._unless_asked and run.state.words:
            return None
        if tool in ("fs_write_file", "fs_edit_file"):
            path = arguments["path"]
            if is_users(run, inside(run, path)):
                raise ToolError(f"Refused: {path} is the user's own file. Use another name.")
        return None


def _unwritten(run: Run, path: str, guarantee: str) -> Unmet:
    prose = max(map(usable_prose, _all_written(run)), key=len, default="")
    reminded, forced = (run.state.rungs[guarantee, "", rung] for rung in ("remind", "force"))
    if not run.state.counts.halted and not (forced and (prose or reminded)):
        reason = prompt("unwritten", path=path)
        return Unmet(reason, reminders=0 if prose else 1, tool=write_document.name)
    if not prose:
        return Unmet(prompt("no_prose", path=path), reminders=0)
    if run.state.rungs[guarantee, "", "do"]:
        return Unmet(run.state.outcomes[-1].text, reminders=0)
    save = partial(run.call, write_document.name, path=path, markdown=prose)
    return Unmet(prompt("saving_prose", path=path), reminders=0, fix=save)


def _all_written(run: Run) -> Iterator[str]:
    """All that the model has written, in its replies and in calls that failed."""
    for reply in (event.reply for event in run.state.events if isinstance(event, Replied)):
        texts = [reply.text]
        for call in reply.calls:
            with suppress(ValueError, TypeError):
                match from_json(call.arguments, allow_partial="trailing-strings"):
                    case {"markdown": str(text)} | {"content": str(text)}:
                        texts.append(text)
                    case _:
                        pass
        # The last line of a reply that was cut off stops in mid-sentence.
        yield from ((reply.cut_off and text.rpartition("\n")[0]) or text for text in texts)


async def _unfinished(run: Run, draft: Draft) -> Unmet | None:
    """Where the user asked for nothing narrower, the document is to draw on every file."""
    labels, files = run.state.started.labels, materials.readable(run.state.attachments.values())
    translation, suffix = TRANSLATIONS[labels["language"]], Path(draft.path).suffix.lower()
    covers = "covers" in labels and len(run.artifacts) == 1
    texts = await materials.texts(run, files)
    subjects = [subject_of(x.name, texts[x.name], await tables_in(run.blobs, x)) for x in files]

    written = normalize(draft.text)
    missing = _left_out(run, written, [*texts]) if covers else {}
    text = "\n\n".join([written, *(f"## {name}\n\n{note}" for name, note in missing.items())])
    if covers and suffix != ".pptx":
        # A small model gets the cells wrong as it retypes them, whatever it is told.
        if materials.is_small(run) and draft.by_model and any(each.tables for each in subjects):
            text = without_tables(text) or text
        text = with_tables(text, subjects, translation)
    text = with_topics(text, subjects)
    topics = translation.separator.join(dict.fromkeys(each.topic for each in subjects[:3]))
    untitled = suffix not in (".pptx", ".xlsx") and lacks_title(text) and not is_bland(topics)
    if text.strip() == written.strip() and not untitled:
        return None

    async def finish() -> None:
        title = (await _suggested_title(run, text) or topics) if untitled else ""
        draft.replace_with(run, with_title(text, title) if title else text)

    reason = prompt("unfinished", path=draft.path, names=[*missing])
    return Unmet(reason, reminders=0, subject=draft.version, fix=finish)


async def _suggested_title(run: Run, text: str) -> str:
    """Asked for nothing else, even a small model gives one. Any other chose to give none."""
    if materials.is_small(run):
        question = prompt("title", text=shorten(text, TITLE_TOKENS), chinese=is_chinese(text))
        with suppress(ModelError):
            return usable_title(await run.ask(question, subject="title", max_tokens=30), text)
    return ""


def _left_out(run: Run, markdown: str, names: list[str]) -> dict[str, str]:
    """The digest's notes on each file that the document ignores."""
    notes = {
        name: "\n".join(line for line in note.splitlines() if not line.startswith((">", "#")))
        for name, note in sections(run.state.requests[0].text, names).items()
    }
    missing: dict[str, str] = {}
    for name, note in notes.items():
        others = " ".join([*names, *(notes[other] for other in names if other != name)])
        if not has_keywords(markdown, keywords(note) - keywords(others), 3):
            missing[name] = note.strip()
    return missing
