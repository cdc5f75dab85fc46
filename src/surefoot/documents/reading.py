"""The material agent reads what does not fit its window in parts, and keeps notes on them."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from surefoot.documents import materials, notes
from surefoot.documents.coverage import has_keywords, keywords, without_calls
from surefoot.documents.key_sentences import shorten
from surefoot.documents.parts import Places, split
from surefoot.documents.prompts import prompt
from surefoot.documents.questions import Answer, Question, Questioner
from surefoot.documents.translations import Translation
from surefoot.kernel.errors import ContextOverflow
from surefoot.kernel.events import Attachment, Input, Requested
from surefoot.kernel.guarantee import Guarantee
from surefoot.kernel.model import Reply
from surefoot.kernel.run import Run
from surefoot.kernel.tokens import fair_shares, tokens

MAX_PART_TOKENS = 8_000
"""Whatever the window: the longer a part, the more of it a model passes over."""
MAX_TOKENS, MAX_TOKENS_IF_SLOW = 2_000_000, 250_000
"""Of the long files of one message together."""
AT_ONCE = 4
MAX_HALVINGS = 3


class LongFilesRead(Guarantee):
    async def receive(self, run: Run, event: Input) -> None:
        if not isinstance(event, Requested) or not (files := materials.readable(event.attachments)):
            return
        long = await materials.too_long(run, files)
        read = {file: await notes.on(run, file) for file in files}
        new = [each for each in long if not (known := read[each.file]) or known.unread]
        read |= await _Reader(run, await materials.translation(run, files)).read(new)
        await notes.keep(run, read)


class _Note(NamedTuple):
    part: slice
    text: str


@dataclass
class _Reading:
    """How far one file has got."""

    material: materials.Material
    places: Places
    notes: list[_Note] = field(default_factory=list)
    unread: dict[str, list[slice]] = field(default_factory=dict)
    """By the warning that gives the reason."""

    def laid_out(self, notes: Sequence[_Note]) -> str:
        return "\n".join(f"[{self.places.name(part)}]\n{text}" for part, text in notes)

    def warnings(self) -> list[str]:
        return [
            warning.format(name=self.material.file.name, place=self.places.name(*parts))
            for warning, parts in self.unread.items()
        ]


class _Part(NamedTuple):
    of: _Reading
    at: slice
    progress: str


class _Reader:
    def __init__(self, run: Run, translation: Translation) -> None:
        self._run, self._translation = run, translation
        self._slow = run.has_small_window or run.model.name.startswith("local/")
        self._questioner = Questioner(run, 1 if self._slow else AT_ONCE)
        self._part_size = min(materials.budget(run), MAX_PART_TOKENS)
        self._note_size = self._part_size // 4

    async def read(self, long: Sequence[materials.Material]) -> dict[Attachment, notes.Notes]:
        readings = [_Reading(each, Places(each.prose, self._translation)) for each in long]
        sizes = [tokens(each.prose) for each in long]
        limits = fair_shares(sizes, MAX_TOKENS_IF_SLOW if self._slow else MAX_TOKENS)
        await self._take_notes([p for parts in map(self._parts, readings, limits) for p in parts])
        return {
            each.material.file: notes.Notes(await self._condensed(each), each.warnings())
            for each in readings
        }

    def _parts(self, reading: _Reading, limit: int) -> list[_Part]:
        """Over the limit, the middle is left out: amendments and conclusions come last."""
        prose, name = reading.material.prose, reading.material.file.name
        parts = list(split(prose, self._part_size))
        if (count := max(len(parts) * limit // tokens(prose), 1)) < len(parts):
            middle = slice(count - count // 2, len(parts) - count // 2)
            reading.unread[self._translation.too_long] = parts[middle]
            del parts[middle]
        progress = self._translation.reading_part
        return [
            _Part(reading, part, progress.format(name=name, number=number, count=count))
            for number, part in enumerate(parts, 1)
        ]

    async def _take_notes(self, parts: Sequence[_Part], halvings: int = 0) -> None:
        texts = [part.of.material.prose[part.at] for part in parts]
        answers = await self._ask("read_part", parts, texts, self._note_size)
        halves: list[_Part] = []
        for part, text, answer in zip(parts, texts, answers, strict=True):
            if isinstance(answer, ContextOverflow) and halvings < MAX_HALVINGS:
                smaller = split(part.of.material.prose, tokens(text) * 3 // 5, part.at)
                halves += [part._replace(at=half) for half in smaller]
                continue
            if not isinstance(answer, Reply):
                why = self._translation.model_failed if answer else self._translation.over_budget
                part.of.unread.setdefault(why, []).append(part.at)
            note = await asyncio.to_thread(_grounded, answer, text, self._note_size)
            part.of.notes.append(_Note(part.at, note))
        if halves:
            await self._take_notes(halves, halvings + 1)

    async def _condensed(self, reading: _Reading) -> str:
        """Each round but the last leaves at most half, so all cost less than twice the first."""
        name = reading.material.file.name
        current = sorted(reading.notes, key=lambda note: note.part.start)
        room = materials.room_for_notes(reading.material.share)
        while len(current) > 1 and tokens(reading.laid_out(current)) > room:
            groups = _grouped(current, self._part_size)
            size = max(room * 9 // 10 // len(groups), self._note_size)
            texts = [reading.laid_out(group) for group in groups]
            parts = [
                _Part(
                    reading,
                    slice(group[0].part.start, group[-1].part.stop),
                    self._translation.condensing.format(name=name, number=n, count=len(groups)),
                )
                for n, group in enumerate(groups, 1)
            ]
            answers = await self._ask("condense", parts, texts, size)
            current = [
                _Note(part.at, await asyncio.to_thread(_grounded, answer, text, size))
                for part, text, answer in zip(parts, texts, answers, strict=True)
            ]
        return reading.laid_out(current)

    async def _ask(
        self, order: str, parts: Sequence[_Part], texts: Sequence[str], size: int
    ) -> list[Answer]:
        # A slow model must be stopped. Another may think first, which a limit would cut short.
        max_tokens = size // 2 if self._run.has_small_window else None
        questions: list[Question] = []
        for (reading, at, progress), text in zip(parts, texts, strict=True):
            name, place = reading.material.file.name, reading.places.name(at)
            question = prompt(order, name=name, place=place, text=text, words=size // 4)
            questions.append(Question(f"{name}, {place}", question, progress, max_tokens))
        return await self._questioner.ask(questions)


def _grounded(answer: Answer, text: str, size: int) -> str:
    """The answer, if it shows something of the text. Otherwise the text speaks for itself."""
    note = without_calls(answer.text) if isinstance(answer, Reply) else ""
    if not note or not has_keywords(note, keywords(text), 3):
        return shorten(text, size)
    if isinstance(answer, Reply) and answer.cut_off:  # It never came to the end of the text.
        whole_lines = note.rpartition("\n")[0] or note
        return f"{shorten(whole_lines, size // 2)}\n{shorten(text, size // 2)}"
    return shorten(note, size)


def _grouped(notes: Sequence[_Note], size: int) -> list[list[_Note]]:
    """Neighbours, up to `size` tokens together, but two at least so that every round gains."""
    groups: list[list[_Note]] = [[]]
    for note in notes:
        if len(groups[-1]) > 1 and sum(tokens(n.text) + 8 for n in [*groups[-1], note]) > size:
            groups.append([])
        groups[-1].append(note)
    return groups
