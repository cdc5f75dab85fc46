"""All that the sources state, ready to be asked about one figure after another."""

import heapq
import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from surefoot.attachments.source import Source
from surefoot.tables.table import Table, tables_of
from surefoot.text.numbers import stated_scale
from surefoot.verification.facts import Selection, Series
from surefoot.verification.figures import Figure
from surefoot.verification.ledger import Ledger
from surefoot.verification.matching import has_size, tolerance
from surefoot.verification.parsed import Parsed
from surefoot.verification.prose_facts import ProseFacts
from surefoot.verification.quotations import Wording
from surefoot.verification.table_facts import TableFacts
from surefoot.verification.terms import Terms, label_terms

TABLES = 8
MAX_TOTAL_ROWS = 300
SHORT_TABLE_CELLS = 3000
"""A longer table is not read cell by cell, but asked for the rows that a figure names."""


class Worked(NamedTuple):
    """Figures that the harness worked out from the sources, as a text."""

    how: str
    files: str
    text: str


class Evidence:
    def __init__(
        self,
        sources: Sequence[Source],
        tables: Sequence[Sequence[Table]] = (),
        queries: Sequence[Worked] = (),
    ) -> None:
        """`tables` are those of each source, if they are at hand."""
        tables = tables or [tables_of(source) for source in sources]
        self._sources = sources
        self.wordings = [Wording(source) for source in sources]
        files = [
            (Parsed(source, [table.grid for table in own]), own)
            for source, own in zip(sources, tables, strict=True)
        ]
        self.prose = ProseFacts()
        for parsed, own in readings:
            for found in (parsed.prose_figures(), *map(parsed.header_figures, parsed.grids)):
                self.prose.read(parsed.source.name, [*found])
            for table in own:
                self._read_notes(table)
        said = (sentence.text for parsed, _ in files for sentence in parsed.sentences)
        scales = {fact.number.scale for fact in self.prose.figure_of} | {*map(stated_scale, said)}
        self._scales = frozenset(scale for scale in scales if scale and scale > 1)
        self._tables = [x for parsed, own in files for x in self._facts_of(parsed, own)]
        self._tables += [x for query in queries for x in self._results_of(query)]
        cells = (x for table in self._tables if isinstance(table, TableFacts) for x in table.series)
        self._sizes = SizeIndex([*self.prose.series, *cells])
        self.spelled_out = cache(self.spelled_out)

    def of_its_size(self, figure: Figure) -> list[Series]:
        return self._sizes.find(figure)

    def select(self, figure: Figure, sized: Sequence[Series] = ()) -> Selection:
        """From the tables that share most with its words, and those that have its number."""
        said = figure.near_terms
        having = [series.table for series in sized if series.table][:TABLES]
        best = heapq.nlargest(TABLES, self._tables, key=lambda table: len(table.terms & said))
        found = Selection()
        for table in dict.fromkeys([*best, *(x for x in self._tables if x in having)]):
            selection = table.select(figure)
            found.subjects += selection.subjects
            found.parts += selection.parts
            found.others += selection.others
            found.unnamed += selection.unnamed
        return found

    def spelled_out(self, acronym: str) -> Terms:
        """The terms of the sources' first phrase with those initials."""
        letters = acronym.replace("&", "")
        rest = (
            letters[1:]
            if len(letters) < 3 and "&" not in acronym
            else [f"[{x}{x.lower()}]" for x in letters[1:]]
        )
        phrase = re.compile(
            r"[a-z]+,? (?:and |of )?".join([f"[{letters[0]}{letters[0].lower()}]", *rest])
            + "[a-z]+"
        )
        texts = (source.text[:1_000_000] for source in self._sources)
        found = next(
            (
                m
                for text in texts
                for m in phrase.finditer(text)
                if not text[m.start() - 1 : m.start()].isalpha()
            ),
            None,
        )
        return label_terms(found[0]) if found else frozenset()

    def _facts_of(self, parsed: Parsed, tables: Sequence[Table]) -> Iterator[TableFacts | Ledger]:
        for table in tables:
            is_short = len(table.grid.rows) * len(table.columns) <= SHORT_TABLE_CELLS
            if is_short:
                yield TableFacts(table, parsed.cells(table.grid), self._scales)
            elif table.total_rows:
                totals = replace(table.grid, rows=table.total_rows[-MAX_TOTAL_ROWS:])
                yield TableFacts(table, parsed.cells(totals), self._scales)
            if not (is_short and table.is_statement):
                yield Ledger(table, self._scales, has_cells=is_short)

    def _read_notes(self, table: Table) -> None:
        """A document is to say how many rows were left out, and why."""
        text = "\n".join(note.worded(language) for note in table.notes for language in ("en", "zh"))
        figures = [*Parsed(Source(table.title, text), ()).prose_figures()]
        _credit(self.prose.read(table.title, figures, is_source=False), "count", table.title)

    def _results_of(self, query: Worked) -> Iterator[TableFacts]:
        source = Source(query.files, query.text)
        for table in tables_of(source):
            facts = TableFacts(table, Parsed(source, ()).cells(table.grid), self._scales)
            _credit(facts.series, query.how, query.files)
            yield facts


def _credit(found: Sequence[Series], formula: str, where: str) -> None:
    for series in found:
        series.facts = [
            replace(fact, formula=formula, where=where, operands=()) for fact in series.facts
        ]


class SizeIndex:
    """Finds the series that have a figure's number, whatever they are about."""

    def __init__(self, stated: Sequence[Series]) -> None:
        self._on_day: defaultdict[tuple[int, int], list[Series]] = defaultdict(list)
        sized: list[tuple[float, Series]] = []
        for series in stated:
            for fact in series.facts:
                for day in fact.days:
                    self._on_day[day.first, day.day].append(series)
                scales = () if fact.days else {1, fact.number.scale, *fact.other_scales}
                sized += [(abs(fact.number.value) * scale, series) for scale in scales]
        sized.sort(key=lambda each: each[0])
        self._sizes, self._series = [x[0] for x in sized], [x[1] for x in sized]

    def find(self, figure: Figure) -> list[Series]:
        if figure.mention.days:
            found = [
                x for day in figure.mention.days for x in self._on_day.get((day.first, day.day), ())
            ]
        else:
            size, slack = abs(figure.number.amount), 4 * tolerance(figure) * figure.number.scale
            found = self._series[
                bisect_left(self._sizes, size - slack) : bisect_right(self._sizes, size + slack)
            ]
        return [x for x in dict.fromkeys(found) if any(has_size(figure, fact) for fact in x.facts)]
