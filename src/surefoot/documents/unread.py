"""Warnings of the files and pages that gave no text, or may have been misread."""

import re
from collections.abc import Iterable, Iterator

from surefoot.attachments import marks
from surefoot.attachments.extract.scans import name_pages
from surefoot.documents import materials
from surefoot.documents.translations import Translation
from surefoot.kernel.events import Attachment, Input, Requested
from surefoot.kernel.guarantee import Guarantee
from surefoot.kernel.run import Run

MAX_WARNINGS = 30
"""A folder may hold hundreds of files that are no documents."""


def _lines(mark: str) -> re.Pattern[str]:
    return re.compile(f"^{re.escape(mark)}$".replace(re.escape("{}"), "(.+)"), re.MULTILINE)


_SCANNED, _UNREAD_FILE = _lines(marks.UNREAD_PAGES), _lines(marks.UNREAD_FILE)
_GUESSED = _lines(marks.GUESSED)
_UNREAD = re.compile(re.escape(marks.UNREAD).replace(re.escape("{}"), r"([^\[\]\n]{1,200})"))
_UNSURE = re.compile(rf"^(?:\[page (\d+)\]\n)?{re.escape(marks.UNSURE_OCR)}$", re.MULTILINE)


class UnreadFilesNamed(Guarantee):
    async def receive(self, run: Run, event: Input) -> None:
        if isinstance(event, Requested):
            for warning in await without_text(run, event.attachments):
                run.warn(warning)
            for name, text in (await materials.texts(run, event.attachments)).items():
                if any(mark.search(text) for mark in (_UNSURE, _GUESSED, _UNREAD)):
                    translation = await materials.translation(run, event.attachments)
                    run.warn(*_doubts(name, text, translation))


async def without_text(run: Run, attachments: Iterable[Attachment]) -> list[str]:
    files = list(attachments)
    texts = await materials.texts(run, files)
    gaps = {
        x: text for x, text in texts.items() if _SCANNED.search(text) or _UNREAD_FILE.search(text)
    }
    if not gaps and not any(file.problem for file in files):
        return []
    translation = await materials.translation(run, files)
    refused = [(file.problem, file.name) for file in files if file.problem]
    warnings = [_translated(*each, translation) for each in refused[:MAX_WARNINGS]]
    if rest := [name for _, name in refused[MAX_WARNINGS:]]:
        warnings.append(translation.also_unread.format(translation.separator.join(rest)))
    for name, text in gaps.items():
        for pages in _SCANNED.findall(text):
            warnings.append(translation.scanned.format(name=name, place=_place(pages, translation)))
        for problem in _UNREAD_FILE.findall(text)[:MAX_WARNINGS]:
            warnings.append(translation.unread_inside.format(name=name, problem=problem))
    return warnings


def _doubts(name: str, text: str, translation: Translation) -> Iterator[str]:
    if unsure := _UNSURE.findall(text):
        pages = sorted({int(page) for page in unsure if page})
        place = f"{name} ({_place(name_pages(pages), translation)})" if pages else name
        yield translation.unsure.format(place=place)
    if things := [*dict.fromkeys(_UNREAD.findall(text))][:MAX_WARNINGS]:
        yield translation.unread_things.format(name=name, things=", ".join(things))
    if guessed := _GUESSED.search(text):
        yield translation.guessed.format(name=name, encoding=guessed[1])


def _place(pages: str, translation: Translation) -> str:
    unit, _, numbers = pages.partition(" ")
    return translation.places["page"][unit == "pages"].format(numbers.replace("-", "–"))


def _translated(problem: str, name: str, translation: Translation) -> str:
    sentences = (sentence for cause, sentence in translation.problems.items() if cause in problem)
    return next(sentences, "{problem}").format(name=name, problem=problem)
