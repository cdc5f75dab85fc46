"""The material agent's guarantee: its digest covers every file."""

from functools import partial

from surefoot.documents import materials
from surefoot.documents.coverage import (
    has_keywords,
    keywords,
    sections,
    usable_prose,
    without_calls,
)
from surefoot.documents.prompts import prompt
from surefoot.documents.translations import CHINESE, TRANSLATIONS, Translation
from surefoot.kernel.events import Consulted, Input
from surefoot.kernel.guarantee import Guarantee, Unmet
from surefoot.kernel.run import Run
from surefoot.kernel.tokens import clip

OPENING_TOKENS = 120


class DigestCoversEveryFile(Guarantee):
    """A reminder would have a weak model skip another file, so each is asked about alone."""

    async def receive(self, run: Run, event: Input) -> None:
        """The order comes after the files, since a small model follows what it read last."""
        chinese = _translation(run) is CHINESE
        run.tell(prompt("digest_now", small=materials.is_small(run), chinese=chinese))

    async def focus(self, run: Run) -> list[str] | None:
        return [] if await materials.is_better_without_tools(run) else None

    async def check(self, run: Run) -> Unmet | None:
        if run.state.answered_by_harness:
            return None
        texts = await materials.texts(run, run.state.attachments.values())
        if not texts:
            return None
        notes = sections(run.answer, texts) if len(texts) > 1 else dict.fromkeys(texts, run.answer)
        skipped = [name for name in texts if not _draws_on(notes[name], name, texts[name])]
        asked = {e.subject: e.reply.text for e in run.state.events if isinstance(e, Consulted)}

        for name in skipped:
            if name not in asked and not run.state.rungs[self.name, name, "do"]:
                ask = partial(_ask_alone, run, name, texts[name])
                return Unmet(f"The digest skips {name}.", reminders=0, subject=name, fix=ask)

        unread = [file.problem for file in run.state.attachments.values() if file.problem]
        if not skipped and not unread and not run.state.counts.halted:
            return None
        translation = _translation(run)
        for name in skipped:
            notes[name] = _grounded(asked.get(name, ""), name, texts[name], translation)
        parts = [f"## {name}\n{note}" for name, note in notes.items()] if skipped else [run.answer]
        if unread:
            parts.append("\n".join([f"## {translation.unread}", *(f"> {why}" for why in unread)]))
        report = partial(run.say, "\n\n".join(parts))
        return Unmet("The digest does not account for every file.", reminders=0, fix=report)


def _draws_on(note: str, name: str, text: str) -> bool:
    return bool(note) and has_keywords(note, keywords(text) - keywords(name), 2)


async def _ask_alone(run: Run, name: str, text: str) -> None:
    start = clip(text, materials.budget(run))
    question = prompt("digest_one", name=name, text=start, chinese=_translation(run) is CHINESE)
    await run.ask(question, subject=name)


def _grounded(note: str, name: str, text: str, translation: Translation) -> str:
    """Where even that answer shows nothing of the file, the file speaks for itself."""
    if _draws_on(note := without_calls(note), name, text):
        return note
    start = clip(text, OPENING_TOKENS)
    start = start if start == text else f"{start.rstrip()}…"
    opening = [translation.opening, *filter(str.strip, start.splitlines())]
    return "\n".join([usable_prose(note), "", *(f"> {line}" for line in opening)]).strip()


def _translation(run: Run) -> Translation:
    return TRANSLATIONS[run.state.started.labels.get("language", "en")]
