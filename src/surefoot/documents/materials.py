"""What an agent is shown of the attachments: each whole if it fits, else its notes or its start."""

import asyncio
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from surefoot.documents import notes
from surefoot.documents.cross_references import cross_references
from surefoot.documents.key_sentences import shorten
from surefoot.documents.parts import Places
from surefoot.documents.prompts import prompt
from surefoot.documents.tables import prose_and_totals
from surefoot.documents.translations import TRANSLATIONS, Translation, translation_for
from surefoot.kernel.events import Attachment, Input, Requested
from surefoot.kernel.guarantee import Guarantee
from surefoot.kernel.run import Run
from surefoot.kernel.tokens import clip, fair_shares, tokens

MAX_INLINE_TOKENS = 100_000


class Material(NamedTuple):
    file: Attachment
    prose: str
    """Its text, with long tables cut to their first rows."""
    totals: str
    share: int
    """The tokens that its prose may take."""

    @property
    def fits(self) -> bool:
        return not self.prose or _size(self.prose, self.share) <= self.share


class View(NamedTuple):
    """One file, as an agent sees it."""

    name: str
    form: Literal["whole", "notes", "start"]
    text: str
    totals: str
    quotes: Sequence[str] = ()
    """Its cross-references, word for word."""
    changes: Sequence[str] = ()
    """Those that override or correct something, the weightiest first."""
    unread: Sequence[str] = ()
    """Warnings of what no model has read."""

    @property
    def content(self) -> str:
        return "\n".join([*self.quotes, self.totals, self.text])


def readable(attachments: Iterable[Attachment]) -> list[Attachment]:
    return [file for file in attachments if file.text]


async def texts(run: Run, attachments: Iterable[Attachment]) -> dict[str, str]:
    return {f.name: (await run.blobs.get(f.text)).decode() for f in attachments if f.text}


async def translation(
    run: Run, attachments: Iterable[Attachment], words: str | None = None
) -> Translation:
    """The job's. With no message to go by, the user's language is that of their files."""
    if label := run.state.started.labels.get("language"):
        return TRANSLATIONS[label]
    if words := run.state.words if words is None else words:
        return translation_for(words)
    return translation_for(" ".join(t[:2000] for t in (await texts(run, attachments)).values()))


def budget(run: Run) -> int:
    """The rest of the window is for the prompt, the tools, their results and the reply."""
    return min(run.window // 3, MAX_INLINE_TOKENS)


def room_for_notes(share: int) -> int:
    """The rest of a long file's share is for its cross-references."""
    return share * 3 // 4


async def too_long(run: Run, attachments: Iterable[Attachment]) -> list[Material]:
    return [each for each in await _materials(run, attachments) if not each.fits]


async def show(run: Run, attachments: Iterable[Attachment], *, only_notes: bool = False) -> bool:
    """Returns whether there was anything to show."""
    shown = await views(run, attachments, only_notes=only_notes)
    for view in shown:
        if view.form != "whole":  # With nothing unread, this withdraws another run's warning.
            run.warn(*view.unread, subject=f"reading {view.name}")
    if shown:
        run.tell(prompt("appendix", files=shown, only_notes=only_notes, small=run.has_small_window))
    return bool(shown)


async def views(
    run: Run, attachments: Iterable[Attachment], *, only_notes: bool = False
) -> list[View]:
    """`only_notes`: just what a digest cannot stand for, the notes on long files and the totals."""
    materials = await _materials(run, attachments, only_notes=only_notes)
    shown: list[View] = []
    for each in materials:
        if not each.fits or (each.prose and only_notes):
            worded = await translation(run, [material.file for material in materials])
            noted, read = await notes.on(run, each.file), notes.was_read(run, each.file)
            shown.append(await asyncio.to_thread(_shortened, each, noted, read, worded))
        elif each.prose or each.totals:
            shown.append(View(each.file.name, "whole", each.prose, each.totals))
    return shown


async def _materials(
    run: Run, attachments: Iterable[Attachment], *, only_notes: bool = False
) -> list[Material]:
    """The totals are served first, and the files' prose shares the rest equally."""
    files = readable(attachments)
    split = await _prose_and_totals(run, files, budget(run) // 2)
    proses = [
        prose if not only_notes or notes.exist(run, file) else ""
        for file, (prose, _) in zip(files, split, strict=True)
    ]
    totals = [each for _, each in split]
    room = max(budget(run) - sum(tokens(each) for each in totals if each), budget(run) // 2)
    shares = fair_shares([_size(prose, room) for prose in proses], room)
    return list(map(Material, files, proses, totals, shares))


async def _prose_and_totals(run: Run, files: list[Attachment], room: int) -> list[tuple[str, str]]:
    split = [await prose_and_totals(run, file, room) for file in files]
    sizes = [tokens(totals) if totals else 0 for _, totals in split]
    for index, share in enumerate(fair_shares(sizes, room)):
        if share < sizes[index]:
            split[index] = await prose_and_totals(run, files[index], share)
    return split


def _size(text: str, limit: int) -> int:
    """Exact up to the limit, which spares counting all of a huge text."""
    return tokens(text[: (limit + 1) * 4])


def _shortened(
    material: Material, noted: notes.Notes | None, read: bool, translation: Translation
) -> View:
    """A weak model drops what refers to a clause that it cannot see, so the harness carries it."""
    name, prose, room = material.file.name, material.prose, material.share
    places = Places(prose, translation)
    quotes: dict[int, str] = {}
    changes: list[str] = []
    for sentence, at, changing in cross_references(prose):
        quote = f"> {sentence} ({places.name(at)})"
        if room - tokens(quote) >= room_for_notes(material.share):
            room -= tokens(quote)
            quotes[at.start] = quote
        if changing:
            changes.append(quote)

    if noted:
        form, text, unread = "notes", shorten(noted.text, room), noted.unread
    else:
        form, text = "start", clip(prose, room)
        rest = places.name(slice(len(text), len(prose)))
        unread = [] if read else [translation.only_start.format(name=name, place=rest)]
    in_order = [quotes[start] for start in sorted(quotes)]
    return View(name, form, text, material.totals, in_order, changes, unread)


class MaterialsInline(Guarantee):
    """Whoever is asked to work with attachments is given their text."""

    async def receive(self, run: Run, event: Input) -> None:
        if isinstance(event, Requested):
            await show(run, event.attachments)
