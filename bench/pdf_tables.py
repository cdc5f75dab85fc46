"""How well tables are read from PDFs: python bench/pdf_tables.py FOLDER

The folder holds NAME.pdf and NAME-str.xml from the ICDAR 2013 Table Competition, whose files,
labels and measure are the work of Max Göbel, Tamir Hassan, Ermelinda Oro and Giorgio Orsi.

Each filled cell is paired with its nearest filled neighbour to the right, and with the one below.
Pairs are compared by their text without blanks. Ours come from the text that a model would get, in
which a table is a run of lines that hold " | ". Precision and recall are means over the documents.
"""

import re
import sys
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from statistics import fmean, harmonic_mean
from typing import NamedTuple
from xml.etree import ElementTree

from surefoot.attachments.extract import formats

Pairs = Counter[tuple[str, str, str]]


class Cell(NamedTuple):
    text: str
    rows: range
    columns: range


def pairs_of(tables: Iterable[list[Cell]]) -> Pairs:
    pairs = Pairs()
    for cells in tables:
        filled = [cell for cell in cells if cell.text.strip()]
        places = {(r, c): cell for cell in filled for r in cell.rows for c in cell.columns}
        turned = {(c, r): cell for (r, c), cell in places.items()}
        for direction, grid in (("right", places), ("below", turned)):
            found = {(grid[a], grid[b]) for a, b in pairwise(sorted(grid)) if a[0] == b[0]}
            pairs.update(
                (direction, "".join(a.text.split()), "".join(b.text.split()))
                for a, b in found
                if a != b
            )
    return pairs


def labelled_tables(file: Path) -> Iterator[list[Cell]]:
    def span(cell: ElementTree.Element, axis: str) -> range:
        start = cell.attrib[f"start-{axis}"]
        return range(int(start), int(cell.get(f"end-{axis}", start)) + 1)

    for region in ElementTree.parse(file).iter("region"):
        yield [
            Cell(cell.findtext("content", ""), span(cell, "row"), span(cell, "col"))
            for cell in region.iter("cell")
        ]


def printed_tables(text: str) -> Iterator[list[Cell]]:
    for table in re.findall(r"(?m)(?:^(?:.* )?\|(?: .*)?$\n?)+", text):
        yield [
            Cell(cell, range(row, row + 1), range(column, column + 1))
            for row, line in enumerate(table.splitlines())
            for column, cell in enumerate(re.split(r"(?<!\\)\|", line))
        ]


def score(text: str, labels: Path) -> tuple[float, float]:
    """Precision and recall."""
    found, wanted = pairs_of(printed_tables(text)), pairs_of(labelled_tables(labels))
    right = (found & wanted).total()
    return right / (found.total() or 1), right / wanted.total()


def main(folder: Path) -> None:
    def show(name: str, precision: float, recall: float, seconds: float) -> None:
        f1 = harmonic_mean([precision, recall])
        print(f"{name:12}{precision:10.3f}{recall:8.3f}{f1:7.3f}{seconds:7.2f}")

    print(f"{'file':12}{'precision':>10}{'recall':>8}{'F1':>7}{'CPU s':>7}")
    results: list[tuple[float, float, float]] = []
    for file in sorted(folder.glob("*.pdf")):
        started = time.process_time()
        text = formats.read(".pdf", file.read_bytes())
        seconds = time.process_time() - started
        results.append((*score(text, file.with_name(f"{file.stem}-str.xml")), seconds))
        show(file.stem, *results[-1])
    precisions, recalls, times = zip(*results, strict=True)
    show("all", fmean(precisions), fmean(recalls), sum(times))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
