"""The material agent's guarantee: its digest covers every file."""

import re
from functools import partial

from surefoot.documents import materials
from surefoot.documents.coverage import (
    has_keywords,
    keywords,
    sections,
    usable_prose,
    without_calls,
)
from surefoot.documents.key_sentences import amounts, shorten
from surefoot.documents.materials import View
from surefoot.documents.prompts import prompt
from surefoot.documents.translations import CHINESE, TRANSLATIONS, Translation
from surefoot.documents.unread import without_text
from surefoot.kernel.events import Attachment, Consulted, Input
from surefoot.kernel.guarantee import Guarantee, Unmet
from surefoot.kernel.run import Run
from surefoot.kernel.tokens import clip

OPENING_TOKENS = 120
NOTES_TOKENS = 400
MAX_CHANGES = 5

_CUT_END = re.compile(r"(?:[-$€£¥(]*\d[\d .,]*[万亿千百]*)?[!-~À-ɏ€£¥]*\Z")


class DigestCoversEveryFile(Guarantee):
    """A reminder would have a weak model skip another file, so each is asked about alone."""

    async def receive(self, run: Run, event: Input) -> None:
        """The order comes after the files, since a small model follows what it read last."""
        chinese = _translation(run) is CHINESE
        run.tell(prompt("digest_now", small=run.has_small_window, chinese=chinese))

    async def focus(self, run: Run) -> list[str] | None:
        """A small model that has been given every file will still read each again, and again."""
        return [] if run.has_small_window else None

    async def check(self, run: Run) -> Unmet | None:
        if run.state.answered_by_harness:
            return None
        files = run.state.attachments
        views = {view.name: view for view in await materials.views(run, files.values())}
        if not views:
            return None
        notes = sections(run.answer, views) if len(views) > 1 else dict.fromkeys(views, run.answer)
        skipped = [name for name, view in views.items() if not _draws_on(notes[name], view)]
        asked = {e.subject: e.reply.text for e in run.state.events if isinstance(e, Consulted)}

        for name in skipped:
            if name not in asked and not run.state.rungs[self.name, name, "do"]:
                ask = partial(_ask_alone, run, files[name])
                return Unmet(f"The digest skips {name}.", reminders=0, subject=name, fix=ask)

        translation = _translation(run)
        for name in skipped:
            notes[name] = _grounded(asked.get(name, ""), views[name], translation)
        parts = [f"## {name}\n{note}" for name, note in notes.items()] if skipped else [run.answer]
        changes = [quote for view in views.values() for quote in _missed(notes[view.name], view)]
        unread = await without_text(run, files.values())
        unread += [warning for view in views.values() for warning in view.unread]
        if not (skipped or changes or unread or run.state.counts.halted):
            return None
        if changes:
            parts.append("\n\n".join([f"## {translation.changes}", *changes]))
        if unread:
            parts.append("\n".join([f"## {translation.unread}", *(f"> {why}" for why in unread)]))
        report = partial(run.say, "\n\n".join(parts))
        return Unmet("The digest does not account for every file.", reminders=0, fix=report)


def _draws_on(note: str, view: View) -> bool:
    return bool(note) and has_keywords(note, keywords(view.content) - keywords(view.name), 2)


async def _ask_alone(run: Run, file: Attachment) -> None:
    [view] = await materials.views(run, [file])
    question = prompt("digest_one", file=view, chinese=_translation(run) is CHINESE)
    await run.ask(question, subject=file.name)


def _grounded(note: str, view: View, translation: Translation) -> str:
    """Where even that answer shows nothing of the file, the file speaks for itself."""
    if _draws_on(note := without_calls(note), view):
        return note
    if view.form == "notes":
        lead, text = translation.noted, shorten(view.text, NOTES_TOKENS)
    else:
        lead, text = translation.opening, _opening(view.text)
        text = text if text == view.text and view.form == "whole" else f"{text.rstrip()}…"
    quoted = [lead, *filter(str.strip, text.splitlines())]
    return "\n".join([usable_prose(note), "", *(f"> {line}" for line in quoted)]).strip()


def _opening(text: str) -> str:
    """It ends at a word, and not at a figure, since the cut may have parted "3" from "million"."""
    start = clip(text, OPENING_TOKENS)
    return start if start == text else _CUT_END.sub("", start) or start


def _missed(note: str, view: View) -> list[str]:
    """Without them, the digest may state a figure that the file goes on to replace."""
    stated = amounts(note)
    return [quote for quote in view.changes[:MAX_CHANGES] if amounts(quote) - stated]


def _translation(run: Run) -> Translation:
    return TRANSLATIONS[run.state.started.labels.get("language", "en")]
