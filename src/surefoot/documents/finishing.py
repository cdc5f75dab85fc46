"""Adds to a written document what it lacks: files left out, tables, headings and a title."""

import re
from contextlib import suppress
from pathlib import Path

from surefoot.documents import materials
from surefoot.documents.coverage import has_keywords, keywords, sections
from surefoot.documents.drafts import Draft
from surefoot.documents.key_sentences import shorten
from surefoot.documents.outline import (
    lacks_title,
    subject_of,
    title_of,
    usable_title,
    with_tables,
    with_title,
    with_topics,
    without_narrow_title,
    without_repeated_headings,
    without_tables,
)
from surefoot.documents.prompts import prompt
from surefoot.documents.render.normalize import normalize
from surefoot.documents.tables import tables_in
from surefoot.documents.translations import TRANSLATIONS
from surefoot.documents.writing.sections import sections_of
from surefoot.kernel.errors import ModelError
from surefoot.kernel.events import Climbed, Event, Told
from surefoot.kernel.guarantee import Unmet
from surefoot.kernel.run import Run
from surefoot.text.language import is_chinese

TITLE_TOKENS = 300

_ABOUT_THE_JOB = re.compile(r"\[[^\]]{1,80}\]|\[?File \S+(?: \w+)?:|.*\bwrite_document\b.*")
"""Such as "[Table: Sales]", where it has been told to write no table."""
_BLANK = re.compile(r"^[-*] \[[^\]\d]{3,40}\]$", re.MULTILINE)
_TODAY = re.compile(r"(?:Today(?:['’]s date)? is|今天是) ?[^.。\n]{0,20}\d[^.。\n]{0,12}[.。] *")


async def unfinished(run: Run, draft: Draft) -> Unmet | None:
    """Where the user asked for nothing narrower, the document is to draw on every file."""
    if draft.is_revision:
        return None
    labels, files = run.state.started.labels, materials.readable(run.state.attachments.values())
    translation, suffix = TRANSLATIONS[labels["language"]], Path(draft.path).suffix.lower()
    covers = "covers" in labels and len(run.artifacts) == 1
    texts = await materials.texts(run, files)
    subjects = [subject_of(x.name, texts[x.name], await tables_in(run.blobs, x)) for x in files]

    written = normalize(draft.text)
    missing = _left_out(run, written, [*texts]) if covers else {}
    text = (
        _without_instructions(run, written) if run.has_small_window and draft.by_model else written
    )
    text = "\n\n".join([text, *(f"## {name}\n\n{note}" for name, note in missing.items())])
    if covers and suffix != ".pptx":
        # A small model gets the cells wrong as it retypes them, whatever it is told.
        if run.has_small_window and draft.by_model and any(each.tables for each in subjects):
            text = without_tables(text) or text
        text = with_tables(text, subjects, translation)
    text = with_topics(text, subjects)
    if covers and len(subjects) > 1 and run.has_small_window and draft.by_model:
        text = without_narrow_title(text, subjects)
    is_report, topics = suffix not in (".pptx", ".xlsx"), title_of(subjects, translation)
    text = without_repeated_headings(text) if is_report else text
    needs_title = is_report or (suffix == ".pptx" and run.has_small_window)
    untitled = needs_title and lacks_title(text) and bool(topics)
    if text.strip() == written.strip() and not untitled:
        return None

    async def finish() -> None:
        title = (await _suggested_title(run, text) or topics) if untitled else ""
        draft.replace_with(
            run, without_repeated_headings(with_title(text, title)) if title else text
        )

    reason = prompt("unfinished", path=draft.path, names=[*missing])
    return Unmet(reason, reminders=0, subject=draft.version, fix=finish)


def _without_instructions(run: Run, markdown: str) -> str:
    """A small model copies out what the harness told it of the tables and of its task."""
    told = {line for event in run.state.events for line in _instructions_in(event)}
    filled = "".join(x.markdown for x in sections_of(markdown) if not _is_a_form(x.body))
    lines = _TODAY.sub("", filled or markdown).split("\n")
    kept = (x for x in lines if x.strip() not in told and not _ABOUT_THE_JOB.fullmatch(x.strip()))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(kept)).strip()


def _is_a_form(text: str) -> bool:
    """Half of it is blanks to fill in, such as "- [Company name]"."""
    lines = [line for line in text.splitlines() if line.strip()]
    return 2 * len(_BLANK.findall(text)) >= len(lines) > 1


def _instructions_in(event: Event) -> list[str]:
    """The notes on a long file are none: they are for copying."""
    parts = event.text.split("\n\n") if isinstance(event, Told) else []
    on_tables = "\n".join(part for part in parts if part.startswith("Table "))
    return (event.reason if isinstance(event, Climbed) else on_tables).splitlines()


async def _suggested_title(run: Run, text: str) -> str:
    """Asked for nothing else, even a small model gives one. Any other chose to give none."""
    if run.has_small_window:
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
