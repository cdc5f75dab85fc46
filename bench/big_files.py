"""What a large PDF and a large sheet cost to read, and then ten times those.

Each file goes through `extract` in a new process, so the figures include Python's start and the
reader's own process. Peak memory is that of the larger of the two.
"""

import csv
import io
import json
import subprocess
import sys
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

PAGES, ROWS = 500, 100_000
WORDS = "ferry harbour orchard apricot frost library branch quarter passenger crate loan".split()  # noqa: SIM905

READ = """
import asyncio, json, pathlib, resource as r, sys
from surefoot.attachments.extract.reading import Unreadable, extract
file = pathlib.Path(sys.argv[1])
try:
    outcome = f"read {len(asyncio.run(extract(file.name, file.read_bytes()))):,} characters"
except Unreadable as refusal:
    outcome = f"refused: it{str(refusal).removeprefix(file.name)}"
used = [r.getrusage(who) for who in (r.RUSAGE_SELF, r.RUSAGE_CHILDREN)]
peak = max(each.ru_maxrss for each in used) / (2**20 if sys.platform == "darwin" else 2**10)
print(json.dumps([sum(each.ru_utime + each.ru_stime for each in used), peak, outcome]))
"""


class Row(NamedTuple):
    name: str
    size: int
    """Of the file, in bytes."""
    cpu_seconds: float
    peak_mb: float
    outcome: str


def write_pdf(file: Path, pages: int) -> None:
    """Forty lines of ten words on each page."""
    random = Random(0)
    kids = " ".join(f"{4 + 2 * page} 0 R" for page in range(pages))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {pages}/Kids[{kids}]/MediaBox[0 0 595 842]>>".encode(),
        b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    for page in range(pages):
        lines = "".join(f"({' '.join(random.choices(WORDS, k=10))}.)'" for _ in range(40))
        stream = zlib.compress(f"BT/F 11 Tf 18 TL 50 800 Td{lines} ET".encode())
        objects += [
            b"<</Type/Page/Parent 2 0 R/Resources<</Font<</F 3 0 R>>>>/Contents %d 0 R>>"
            % (5 + 2 * page),
            b"<</Length %d/Filter/FlateDecode>>stream\n%b\nendstream" % (len(stream), stream),
        ]
    with file.open("wb") as out:
        out.write(b"%PDF-1.4\n")
        index = b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
        for number, body in enumerate(objects, 1):
            index += b"%010d 00000 n \n" % out.tell()
            out.write(b"%d 0 obj\n%b\nendobj\n" % (number, body))
        trailer = b"trailer<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n"
        out.write(index + trailer % (len(objects) + 1, out.tell()))


def sales(rows: int) -> Iterator[list[str | float]]:
    """Ten cells a row: four of text, one of them Chinese, and six numbers."""
    random = Random(0)
    for row in range(rows):
        texts = [random.choice(("北京", "上海", "深圳")), *random.choices(WORDS, k=3)]
        yield [row, *texts, *(random.randrange(100_000) / 100 for _ in range(5))]


def write_csv(file: Path, rows: int) -> None:
    with file.open("w", encoding="utf-8", newline="") as out:
        csv.writer(out).writerows(sales(rows))


def write_xlsx(file: Path, rows: int) -> None:
    """XlsxWriter makes the package. It would take minutes over the rows, so they are put in."""
    import xlsxwriter

    texts, sheet = ["北京", "上海", "深圳", *WORDS], "xl/worksheets/sheet1.xml"
    with xlsxwriter.Workbook(small := io.BytesIO()) as book:
        book.add_worksheet("Sales").write_row(0, 0, texts)
    shared = {text: f' t="s"><v>{number}' for number, text in enumerate(texts)}
    with ZipFile(small) as parts, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as out:
        for name in set(parts.namelist()) - {sheet}:
            out.writestr(name, parts.read(name))
        head = parts.read(sheet).decode().partition("<dimension")[0]
        with io.TextIOWrapper(out.open(sheet, "w"), "utf-8") as xml:
            xml.write(f'{head}<dimension ref="A1:J{rows}"/><sheetData>')
            for at, row in enumerate(sales(rows), 1):
                cells = (
                    f'<c r="{column}{at}"{shared.get(cell) or f"><v>{cell}"}</v></c>'
                    for column, cell in zip("ABCDEFGHIJ", row, strict=True)
                )
                xml.write(f'<row r="{at}">{"".join(cells)}</row>')
            xml.write("</sheetData></worksheet>")


def measure() -> list[Row]:
    kinds: list[tuple[str, str, int, Callable[[Path, int], None]]] = [
        ("pdf", "pages", PAGES, write_pdf),
        ("xlsx", "rows", ROWS, write_xlsx),
        ("csv", "rows", ROWS, write_csv),
    ]
    rows: list[Row] = []
    with TemporaryDirectory() as folder:
        for suffix, unit, usual, write in kinds:
            for count in (usual, 10 * usual):
                write(file := Path(folder, f"big.{suffix}"), count)
                # A process inherits its parent's peak, so a small shell stands between.
                read = ["sh", "-c", '"$@"; exit', "sh", sys.executable, "-c", READ, str(file)]
                cost = json.loads(subprocess.run(read, stdout=subprocess.PIPE, check=True).stdout)
                rows.append(Row(f"{suffix}, {count:,} {unit}", file.stat().st_size, *cost))
    return rows


if __name__ == "__main__":
    print(f"{'file':22}{'MB':>7}{'CPU s':>8}{'peak MB':>9}  outcome")
    for name, size, seconds, peak, outcome in measure():
        print(f"{name:22}{size / 2**20:7.1f}{seconds:8.2f}{peak:9.0f}  {outcome}")
