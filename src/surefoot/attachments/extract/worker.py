"""Does one job on file after file. Their arguments come on stdin, and its answers go to stdout.

Each answer is a marshalled tuple after its size, and an empty one is a file's last.
A string in its place is a refusal.
Any other end, be it an exception or a native crash, means that the file is damaged.
"""

import gc
import marshal
import os
import resource
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from io import BytesIO
from typing import Any

from surefoot.attachments.extract import formats, limits, refusals
from surefoot.attachments.extract.members import Member
from surefoot.attachments.layout import Layout
from surefoot.text.decoding import encodable

Answer = tuple[Any, ...]

PICTURE_SIDE, PICTURE_BYTES = 1568, 1_500_000


def read(name: str, suffix: str, content: bytes) -> Iterator[Answer]:
    """Its text and its layout, and then each file inside it."""
    layout, members = Layout(), list[Member]()
    text = formats.read(suffix, content, layout, members, formats.stated_encoding(name))
    yield encodable(text), layout.encode()
    yield from map(tuple, members)


def ocr(content: bytes, pages: list[int]) -> Iterator[tuple[str]]:
    from surefoot.attachments.extract.ocr import pictures, read

    for page in pages:  # Annotations have been read as text.
        yield (encodable(read.read(pictures.picture(content, page, annotated=False))),)


def draw(content: bytes, pages: list[int]) -> Iterator[tuple[bytes]]:
    """As PNGs, for a preview."""
    from surefoot.attachments.extract.ocr import pictures

    for page in pages:
        picture = pictures.picture(content, page)
        picture.thumbnail((PICTURE_SIDE, PICTURE_SIDE))
        picture.save(png := BytesIO(), "PNG")
        if png.tell() > PICTURE_BYTES:
            picture.quantize().save(png := BytesIO(), "PNG")
        yield (png.getvalue(),)


def show(content: bytes, pages: list[int]) -> Iterator[tuple[bytes]]:
    from surefoot.attachments.extract import for_models
    from surefoot.attachments.extract.ocr import pictures

    for page in pages:
        yield (for_models.encoded(pictures.picture(content, page)),)


JOBS: dict[str, Callable[..., Iterator[Answer]]] = {
    "read": read,
    "ocr": ocr,
    "draw": draw,
    "show": show,
}


def main() -> None:
    _limit_this_process(job := sys.argv[1])
    gc.set_threshold(100_000)  # A parser's tree lives to the end, so searching it is wasted.
    files, output = os.fdopen(0, "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Some parsers print their warnings.

    def send(answer: Answer | str) -> None:
        encoded = marshal.dumps(answer)
        output.writelines([len(encoded).to_bytes(4), encoded])
        output.flush()

    try:
        while files.peek():
            for answer in JOBS[job](*marshal.load(files)):
                send(answer)
            send(())
    except refusals.Refusal as reason:
        send(str(reason))
    except (MemoryError, RecursionError):
        send(refusals.TOO_COMPLEX)
    except ImportError as error:
        send(f"needs a library that did not load ({error}). Reinstall it.")


def _limit_this_process(job: str) -> None:
    sys.setrecursionlimit(10_000)  # each tag that an old web page never closes is a level deeper
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # or it reserves memory for a thread on each core
    is_ocr = job == "ocr"
    # This ends a worker whose parent was killed. OCR ends sooner, when it cannot send a page.
    seconds = limits.MAX_OCR_PAGES * limits.MAX_OCR_SECONDS if is_ocr else 2 * limits.MAX_SECONDS
    for kind, most in (
        (resource.RLIMIT_AS, limits.MAX_OCR_MEMORY_BYTES if is_ocr else limits.MAX_MEMORY_BYTES),
        (resource.RLIMIT_CPU, seconds),
        (resource.RLIMIT_CORE, 0),
    ):
        with suppress(ValueError):  # already lower, or macOS, which may refuse a memory limit
            resource.setrlimit(kind, (most, most))


if __name__ == "__main__":
    main()
