"""How much of a scanned page OCR reads right, and what a page costs.

Pages of PDFs that have a text layer are printed, scanned badly and read. The text layer is the
answer. A word or figure counts if it is read exactly, wherever on the page. Each Chinese character
is a word.

    python bench/ocr.py report.pdf other.pdf:3
"""

import re
import resource
import sys
import time
import unicodedata
from collections import Counter
from io import BytesIO
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
from PIL import Image, ImageFilter

from surefoot.attachments import marks
from surefoot.attachments.extract.ocr.read import read

DPI, SKEW_DEGREES, BLUR_PIXELS, NOISE_SHADES, JPEG_QUALITY = 200, 1.5, 0.7, 8, 60
WORD = re.compile(r"[A-Za-z]+|[\u3400-\u9fff]")
FIGURE = re.compile(r"(?:(?<!\w)[-+])?[$€£¥]?\d+(?:[.,]\d+)*%?")


def scanned(page: pdfium.PdfPage) -> Image.Image:
    sheet = page.render(DPI / 72).to_pil().convert("L")
    sheet = sheet.rotate(SKEW_DEGREES, Image.Resampling.BICUBIC, expand=True, fillcolor=255)
    shades = 25 + 0.85 * np.asarray(sheet.filter(ImageFilter.GaussianBlur(BLUR_PIXELS)))
    shades += np.random.default_rng(0).normal(0, NOISE_SHADES, shades.shape)
    sheet = Image.fromarray(shades.clip(0, 255).astype(np.uint8))
    sheet.save(saved := BytesIO(), "JPEG", quality=JPEG_QUALITY)
    return Image.open(saved)


def found(pattern: re.Pattern[str], text: str) -> Counter[str]:
    text = re.sub("[−–]", "-", unicodedata.normalize("NFKC", text))
    # Whether a word that is broken at a line's end is joined again is not OCR's doing.
    return Counter(pattern.findall(re.sub(r"(?<=[A-Za-z])[-\ufffe\x02]\s*(?=[A-Za-z])", "", text)))


def share(right: int, count: int) -> str:
    return f"{right / count:.1%} of {count}" if count else ""


def main(names: list[str]) -> None:
    print(f"{'page':32}{'words':>16}{'figures':>16}{'CPU s':>7}{'wall s':>7}")
    rows: list[list[float]] = []
    for name in names:
        file, _, number = name.partition(":")
        page = pdfium.PdfDocument(file)[int(number or 1) - 1]
        answer, sheet = page.get_textpage().get_text_range(), scanned(page)
        cpu, wall = time.process_time(), time.perf_counter()
        text = read(sheet)
        seconds = [time.process_time() - cpu, time.perf_counter() - wall]
        counts: list[int] = []
        for pattern in (WORD, FIGURE):
            wanted = found(pattern, answer)
            counts += [(wanted & found(pattern, text)).total(), wanted.total()]
        rows.append([*counts, *seconds])
        show(Path(name).name, counts, seconds, text.startswith(marks.UNSURE_OCR))
    totals = np.sum(rows, axis=0)
    show("all, and seconds a page", totals[:4].astype(int).tolist(), totals[4:] / len(rows), False)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"peak memory {peak / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MB")


def show(name: str, counts: list[int], seconds: list[float], is_unsure: bool) -> None:
    shares = f"{share(*counts[:2]):>16}{share(*counts[2:]):>16}"
    print(f"{name:32}{shares}{seconds[0]:7.1f}{seconds[1]:7.1f}{'  low confidence' * is_unsure}")


if __name__ == "__main__":
    main(sys.argv[1:] or sys.exit(__doc__))
