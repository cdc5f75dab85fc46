"""Has workers read a file and the files inside it."""

import asyncio
from contextlib import aclosing
from dataclasses import dataclass, field, replace
from pathlib import PurePath

from surefoot.attachments import marks
from surefoot.attachments.extract import refusals
from surefoot.attachments.extract.limits import (
    MAX_BYTES,
    MAX_CHARS,
    MAX_DEPTH,
    MAX_FILES,
    MAX_UNPACKED_BYTES,
)
from surefoot.attachments.extract.members import Member
from surefoot.attachments.extract.process import ask_worker
from surefoot.attachments.extract.refusals import Refusal
from surefoot.attachments.extract.scans import Ocr, Progress, scanned_pages
from surefoot.attachments.layout import Layout
from surefoot.kernel.errors import BadInput

MAX_NAME_CHARS = 255
MAX_NAMED = 20


class Unreadable(BadInput):
    """The file gives no text: blank, encrypted, damaged, empty, unsupported or too large."""


@dataclass(frozen=True)
class File:
    name: str
    content: bytes = field(repr=False)
    text: str = ""
    layout: bytes = b""
    """A spreadsheet's encoded `Layout`."""
    refusal: str = ""
    members: tuple["File", ...] = ()
    """An archive's, from all its folders. A mail's are part of its text."""
    needs_ocr: bool = False

    @property
    def problem(self) -> str | None:
        return f"{self.name} {self.refusal}" if self.refusal else None

    def readable(self) -> list["File"]:
        """Itself, or those of an archive's files that gave text. Raises if there is none."""
        files = self.members or [self]
        if not (read := [file for file in files if not file.problem]):
            raise Unreadable(" ".join(file.problem or "" for file in files[:MAX_NAMED]))
        return read


async def extract(name: str, content: bytes, progress: Progress | None = None) -> str:
    """The file's text, with `[page 3]`, `[slide 2]` and `[sheet Name]` on lines of their own."""
    return (await read_whole(name, content, progress)).text


async def read_whole(name: str, content: bytes, progress: Progress | None = None) -> File:
    """With its scans read, and an archive's files as one text too."""
    with Ocr(progress) as ocr:
        file = await read_file(name, content, ocr)
    file.readable()
    return await asyncio.to_thread(_joined, file, [*file.members]) if file.members else file


async def read_file(name: str, content: bytes, ocr: Ocr | None = None) -> File:
    """Without `ocr` it is quick, and scanned pages are only marked."""
    return await _Reading(ocr).read(Member(name, content), 0)


class _Reading:
    """The limits on what a file holds are shared by all that is nested in it."""

    def __init__(self, ocr: Ocr | None) -> None:
        self._ocr = ocr
        self._files, self._bytes, self._chars = MAX_FILES, MAX_UNPACKED_BYTES, MAX_CHARS

    async def read(self, member: Member, depth: int) -> File:
        file = File(member.name, member.content)
        try:
            if refusal := member.refusal or _refusal(member.content, depth):
                raise Refusal(refusal)
            return await self._read(file, depth)
        except Refusal as refusal:
            return replace(file, refusal=str(refusal))

    async def _read(self, file: File, depth: int) -> File:
        suffix = PurePath(file.name).suffix.lower()
        async with aclosing(ask_worker("read", file.name, suffix, file.content)) as answers:
            (text, layout), members = await anext(answers), list[Member]()
            async for answer in answers:
                members.append(Member(*answer))
                self._spend(files=1, size=len(members[-1].content))
        if depth:
            self._spend(chars=len(text))
        if scanned_pages(text) and self._ocr:
            text = await self._ocr.completed(file.name, file.content, text)
        file = replace(file, text=text, layout=layout)
        file = replace(file, needs_ocr=not self._ocr and bool(scanned_pages(text)))

        if suffix == ".zip" and not text:
            inner = await self._read_all(_in_folder(file.name, members), depth)
            if not inner:
                raise Refusal(refusals.EMPTY)
            return replace(file, members=tuple(x for each in inner for x in each.members or [each]))
        if members:
            inner = await self._read_all(members, depth)
            pictures = {member.name for member in members if member.is_picture}
            flat = (x for each in inner for x in each.members or [each])
            file = _joined(file, [x for x in flat if not (x.refusal and x.name in pictures)])
        if not file.needs_ocr and marks.holds_nothing(file.text):
            raise Refusal(refusals.SCANNED)
        return file

    async def _read_all(self, members: list[Member], depth: int) -> list[File]:
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(self.read(member, depth + 1)) for member in members]
        return [task.result() for task in tasks]

    def _spend(self, *, files: int = 0, size: int = 0, chars: int = 0) -> None:
        left = self._files - files, self._bytes - size, self._chars - chars
        reasons = refusals.TOO_MANY_FILES, refusals.TOO_BIG_UNPACKED, refusals.TOO_LONG
        for amount, reason in zip(left, reasons, strict=True):
            if amount < 0:
                raise Refusal(reason)
        self._files, self._bytes, self._chars = left


def _refusal(content: bytes, depth: int) -> str:
    if depth > MAX_DEPTH:
        return refusals.TOO_DEEP
    return refusals.TOO_BIG if len(content) > MAX_BYTES else "" if content else refusals.EMPTY


def _in_folder(archive: str, members: list[Member]) -> list[Member]:
    """Named as if unpacked, since 2023/sales.csv is not 2024/sales.csv."""
    folder = archive.rpartition(".")[0]
    if all(member.name.startswith(f"{PurePath(folder).name}/") for member in members):
        folder = folder.rpartition("/")[0]
    names = (" ".join(f"{folder}/{member.name}".lstrip("/").split()) for member in members)
    return [x._replace(name=name[-MAX_NAME_CHARS:]) for x, name in zip(members, names, strict=True)]


def _joined(file: File, inner: list[File]) -> File:
    """Its own text, and then each inner file's under its name."""
    texts, layout = [file.text] if file.text else [], Layout.decode(file.layout)
    lines = file.text.count("\n") + 2 if file.text else 0
    for each in inner:
        for sheet in Layout.decode(each.layout).sheets:
            sheet.first_line += lines + 1
            layout.sheets.append(sheet)
        named = f"{marks.FILE.format(each.name)}\n{each.text}"
        texts.append(marks.UNREAD_FILE.format(each.problem) if each.problem else named)
        lines += texts[-1].count("\n") + 2
    needs_ocr = any(each.needs_ocr for each in (file, *inner))
    return replace(file, text="\n\n".join(texts), layout=layout.encode(), needs_ocr=needs_ocr)
