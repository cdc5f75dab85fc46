"""Has OCR read the pages that need it, and keeps each so that a restart need not read it again."""

import asyncio
import hashlib
import re
import shutil
import time
from collections.abc import Callable
from contextlib import aclosing, suppress
from itertools import groupby
from pathlib import Path

from platformdirs import user_cache_path

from surefoot.attachments import marks
from surefoot.attachments.extract.limits import MAX_OCR_PAGES
from surefoot.attachments.extract.process import ask_worker
from surefoot.attachments.extract.refusals import Refusal

MAX_FAILURES_IN_A_ROW = 3
KEPT_SECONDS = 7 * 24 * 3600
"""The pages of a reading that was never taken up again are deleted after this."""

Progress = Callable[[str, int, int], None]
"""Is told the file's name, which of its scanned pages is in hand, and how many there are."""
PROGRESS = "Reading {0} by OCR: page {1} of {2}"

_SCAN = re.compile(rf"(?:\A|^\[page (\d+)\]\n)({re.escape(marks.SCAN)})$", re.MULTILINE)


def scanned_pages(text: str) -> list[int]:
    return [int(found[1] or 1) for found in _SCAN.finditer(text)]


class Ocr:
    """One job's. Its pages are kept on disk until it is left without an error."""

    def __init__(self, progress: Progress | None = None) -> None:
        self._progress = progress or (lambda name, number, count: None)
        self._cache = user_cache_path("surefoot") / "ocr"
        self._folders: list[Path] = []

    def __enter__(self) -> "Ocr":
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        for folder in () if error else self._folders:
            shutil.rmtree(folder, ignore_errors=True)

    async def completed(self, name: str, content: bytes, text: str) -> str:
        """The text, with what OCR reads in place of each mark of a scan."""
        pages = scanned_pages(text)
        read, failure = await self._read(name, content, pages[:MAX_OCR_PAGES])
        if failure and not read and marks.holds_nothing(text):
            raise failure

        def replaced(scan: re.Match[str]) -> str:
            page = read.get(int(scan[1] or 1), marks.SCAN) or marks.NO_TEXT
            return scan[0].removesuffix(marks.SCAN) + page

        text = _SCAN.sub(replaced, text)
        unread = [page for page in pages if page not in read]
        return f"{marks.UNREAD_PAGES.format(name_pages(unread))}\n{text}" if unread else text

    async def _read(
        self, name: str, content: bytes, pages: list[int]
    ) -> tuple[dict[int, str], Refusal | None]:
        """A page that ends its worker is left out, and a new worker goes on with the next."""
        folder, read = await asyncio.to_thread(self._kept, content)
        waiting, failures = [page for page in pages if page not in read], list[Refusal]()
        while waiting and len(failures) < MAX_FAILURES_IN_A_ROW:
            try:
                async with aclosing(ask_worker("ocr", content, [*waiting])) as answers:
                    while waiting:
                        self._progress(name, len(pages) - len(waiting) + 1, len(pages))
                        (text,) = await anext(answers)
                        read[page := waiting.pop(0)], failures = text, []
                        await asyncio.to_thread(_keep, folder / f"{page}.txt", text)
            except Refusal as failure:
                failures.append(failure)
                del waiting[0]
        return read, next(iter(failures), None)

    def _kept(self, content: bytes) -> tuple[Path, dict[int, str]]:
        for old in self._cache.glob("*"):
            if old.stat().st_mtime < time.time() - KEPT_SECONDS:
                shutil.rmtree(old, ignore_errors=True)
        self._folders.append(folder := self._cache / hashlib.sha256(content).hexdigest())
        return folder, {int(file.stem): file.read_text("utf-8") for file in folder.glob("*.txt")}


def name_pages(numbers: list[int]) -> str:
    """[2, 3, 4, 9] is "pages 2-4, 9"."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0])]
    spans = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else f"{run[0]}" for run in runs)
    return f"pages {spans}" if len(numbers) > 1 else f"page {spans}"


def _keep(file: Path, text: str) -> None:
    """Whole or not at all. Where the cache cannot be written, a restart starts over."""
    with suppress(OSError):
        file.parent.mkdir(0o700, parents=True, exist_ok=True)
        (part := file.with_suffix(".part")).write_text(text, "utf-8")
        part.replace(file)
