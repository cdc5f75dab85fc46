"""A draft or a source, as sentences and tables."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from surefoot.attachments.source import Source
from surefoot.tables.grids import Grid
from surefoot.text.numbers import has_decimal_comma
from surefoot.text.sentences import Sentence, sentences_of
from surefoot.verification.cells import Cell, CellReader
from surefoot.verification.figures import Figure, figures_in


class Parsed:
    def __init__(self, source: Source, grids: Sequence[Grid]) -> None:
        self.source, self.grids = source, grids
        self._lines = source.live.split("\n")
        self._starts = [*accumulate((len(line) + 1 for line in self._lines), initial=0)]
        self._decimal_comma = has_decimal_comma(source.live)
        self.sentences = [*sentences_of(source.live, {n for grid in grids for n in grid.lines})]

    def figures(self) -> Iterator[Figure]:
        yield from self.prose_figures()
        for grid in self.grids:
            # A bare number in a header is a column's name.
            headed = self.header_figures(grid)
            yield from (
                x for x in headed if x.number.unit or x.number.currency or x.number.amount > 999
            )
            yield from (cell.figure for cell in self.cells(grid))

    def prose_figures(self) -> Iterator[Figure]:
        for sentence in self.sentences:
            yield from figures_in(sentence, decimal_comma=self._decimal_comma)

    def header_figures(self, grid: Grid) -> Iterator[Figure]:
        for line, _ in grid.header:
            place = grid.place or f"line {line + 1}"
            sentence = Sentence(self._lines[line], self._starts[line], place, None, ())
            found = figures_in(sentence, decimal_comma=self._decimal_comma)
            yield from (figure for figure in found if figure.number.value or figure.mention.days)

    def cells(self, grid: Grid) -> list[Cell]:
        return [
            *CellReader(grid, decimal_comma=self._decimal_comma).cells(self._lines, self._starts)
        ]

    def context_of(self, start: int, end: int) -> str:
        """The sentences that hold this span, or its table row."""
        first, last = (
            bisect_right(self.sentences, at, key=lambda x: x.start) for at in (start, end - 1)
        )
        holding = [
            x for x in self.sentences[max(first - 1, 0) : last] if start < x.start + len(x.text)
        ]
        line = self._lines[bisect_right(self._starts, start) - 1]
        return " ".join(sentence.text for sentence in holding) or line.strip()
