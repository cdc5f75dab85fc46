"""All that the sources state, ready to be asked about one figure after another."""

import heapq
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property

from surefoot.attachments.source import Source
from surefoot.tables.caveats import Caveat, FilledDown, RawTotal, WrongTotal
from surefoot.tables.table import Table, tables_of
from surefoot.text.numbers import stated_scale
from surefoot.verification.acronyms import Acronyms
from surefoot.verification.facts import Fact, Selection, Series
from surefoot.verification.figures import Figure
from surefoot.verification.ledger import Ledger
from surefoot.verification.parsed import Parsed
from surefoot.verification.prose_facts import ProseFacts
from surefoot.verification.queries import Query, QueryFacts
from surefoot.verification.quotations import Wording
from surefoot.verification.size_index import SizeIndex
from surefoot.verification.table_facts import TableFacts
from surefoot.verification.terms import Terms, label_terms, union

TABLES = 8
MAX_TOTAL_ROWS = 300
SHORT_TABLE_CELLS = 3000
"""A longer table is not read cell by cell, but asked for the rows that a figure names."""


class Evidence:
    def __init__(self, sources: Sequence[Source], tables: Sequence[Sequence[Table]] = ()) -> None:
        """`tables` are those of each source, if they are at hand."""
        tables = tables or [tables_of(source) for source in sources]
        files = [
            (Parsed(source, [table.grid for table in own]), own)
            for source, own in zip(sources, tables, strict=True)
        ]
        self.wordings = [Wording(source) for source in sources]
        self.acronyms = Acronyms(sources)
        self.prose = ProseFacts()
        for parsed, _ in files:
            for found in (parsed.prose_figures(), *map(parsed.header_figures, parsed.grids)):
                self.prose.read(parsed.source.name, [*found])
        self.corrections = self.prose.take_corrections()
        """By where the wrong figure stands, and its amount."""
        for table in (table for _, own in files for table in own):
            for caveat in table.caveats:
                self._read_caveat(table.title, caveat)
        # What is said in a file with several tables is about one of them.
        said = [x.text for parsed, own in files if len(own) < 2 for x in parsed.sentences]
        scales = {x.fact.number.scale for x in self.prose.stated} | {*map(stated_scale, said)}
        self._scales = frozenset(scale for scale in scales if scale and scale > 1)
        self._tables = [x for parsed, own in files for x in self._facts_of(parsed, own)]
        self._queries: list[QueryFacts] = []
        cells = (x for table in self._tables if isinstance(table, TableFacts) for x in table.series)
        self._sizes = SizeIndex([*self.prose.series, *cells])
        self._sentences = [x.text for parsed, _ in files for x in parsed.sentences]

    def with_queries(self, queries: Sequence[Query]) -> "Evidence":
        extended = copy(self)
        extended._queries = [QueryFacts(query, self._scales) for query in queries]
        return extended

    @cached_property
    def vocabulary(self) -> Terms:
        return union([*map(label_terms, self._sentences), *(x.terms for x in self._tables)])

    def of_its_size(self, figure: Figure) -> list[Series]:
        return self._sizes.find(figure)

    def select(self, figure: Figure, sized: Sequence[Series] = ()) -> Selection:
        """From the tables that share most with its words, and those that have its number."""
        said, having = figure.near_terms, [series.table for series in sized if series.table]
        best = heapq.nlargest(TABLES, self._tables, key=lambda table: len(table.terms & said))
        others = (facts for facts in self._tables if having and facts.table in having[:TABLES])
        chosen = dict.fromkeys([*best, *others, *self._queries])
        return sum((facts.select(figure) for facts in chosen), Selection())

    def _facts_of(self, parsed: Parsed, tables: Sequence[Table]) -> Iterator[TableFacts | Ledger]:
        for table in tables:
            rows = table.grid.rows
            is_short = len(rows) * len(table.columns) <= SHORT_TABLE_CELLS
            mixed = any(len({*column.currencies}) > 1 for column in table.having("amount"))
            # The file's own totals count what ours leave out, so they are no support.
            is_dirty = mixed or not table.counted.all()
            if not is_dirty and (
                stated := rows if is_short else table.total_rows[-MAX_TOTAL_ROWS:]
            ):
                yield TableFacts(
                    table, parsed.cells(replace(table.grid, rows=stated)), self._scales
                )
            merged = any(isinstance(caveat, FilledDown) for caveat in table.caveats)
            if not (is_short and table.is_statement):
                yield Ledger(
                    table, self._scales, has_cells=is_short and not is_dirty and not merged
                )

    def _read_caveat(self, title: str, caveat: Caveat) -> None:
        """A document is to say how many rows were left out, and why."""
        text = "\n".join(map(caveat.worded, ("en", "zh")))
        figures = [*Parsed(Source(title, text), ()).prose_figures()]
        found = self.prose.read(title, figures, is_source=False)
        for series in found:
            series.facts = [
                replace(fact, formula="count", where=title, operands=()) for fact in series.facts
            ]
        if isinstance(caveat, RawTotal | WrongTotal):
            # It ends with the right total, and the file's own may be given only beside that.
            right = figures[-1].number
            self.corrections[title, round(caveat.stated, 4)] = Fact(right, caveat.column, title)
