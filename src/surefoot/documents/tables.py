"""An attachment's tables: what a model is shown of them, and what a document says of them.

Here and in the other guarantees, `tables` and `verification` are imported once they are needed:
they take a quarter of a second, and most commands and runs have no attachment.
"""

from __future__ import annotations

import asyncio
import threading
from collections import OrderedDict
from typing import TYPE_CHECKING

from surefoot.attachments.source import Source, source_of
from surefoot.kernel.events import Attachment
from surefoot.kernel.journal import Blobs
from surefoot.kernel.run import Run

if TYPE_CHECKING:
    from surefoot.tables.table import Table

MAX_CACHED_CHARS = 20_000_000
MAX_CACHED_FILES = 200
LONG_ROWS = 60
MAX_LIST_ROWS = 1000
FIRST_ROWS = 5
PROSE_CHARS = 25
"""Cells of a text column that are this long on average are there to be read."""

_cache: OrderedDict[Attachment, list[Table]] = OrderedDict()
# Runs that ask for one file at the same time wait for the first, and then find it in the cache.
_cleaning = threading.Lock()


async def tables_in(blobs: Blobs, attachment: Attachment) -> list[Table]:
    if not attachment.text:
        return []
    if (tables := _cache.get(attachment)) is not None:
        return tables
    return await asyncio.to_thread(_cleaned, attachment, await source_of(blobs, attachment))


async def prose_and_totals(run: Run, attachment: Attachment, budget: int) -> tuple[str, str]:
    """The text with each long table of figures cut short, and the summary of all its tables."""
    if not (tables := await tables_in(run.blobs, attachment)):
        return (await run.blobs.get(attachment.text)).decode() if attachment.text else "", ""
    from surefoot.tables.markdown import for_model
    from surefoot.tables.summary import summarise

    return await asyncio.to_thread(
        lambda: (_shortened(tables), for_model([*map(summarise, tables)], budget))
    )


def totals_markdown(table: Table, language: str) -> str:
    from surefoot.tables.markdown import for_reader
    from surefoot.tables.summary import summarise

    return for_reader(summarise(table), language)


def assumptions(table: Table, language: str, *, only_warnings: bool = False) -> list[str]:
    """What the totals left out or assumed, in plain sentences that name the file."""
    colon = "：" if language == "zh" else ": "
    said = (caveat for caveat in table.caveats if caveat.warns or not only_warnings)
    return [f"{table.title}{colon}{caveat.worded(language)}" for caveat in said]


def table_warnings(table: Table, language: str) -> list[str]:
    return assumptions(table, language, only_warnings=True)


def _cleaned(attachment: Attachment, source: Source) -> list[Table]:
    from surefoot.tables.table import tables_of

    with _cleaning:
        if attachment not in _cache:
            _cache[attachment] = tables_of(source)
        tables = _cache[attachment]
        while len(_cache) > 1 and (
            len(_cache) > MAX_CACHED_FILES
            or sum(file.chars for file, its in _cache.items() if its) > MAX_CACHED_CHARS
        ):
            _cache.popitem(last=False)
        return tables


def _shortened(tables: list[Table]) -> str:
    lines = tables[0].grid.source.text.split("\n")
    for table in reversed(tables):
        if len(table.records) > LONG_ROWS and not _is_prose(table):
            rest = f"[… {len(table.records):,} rows in all, in the table {table.name}]"
            lines[table.records[FIRST_ROWS].line : table.grid.lines.stop] = [rest]
    return "\n".join(lines)


def _is_prose(table: Table) -> bool:
    """Whether totals would miss its point: it is a list with no figures, or mostly sentences."""
    if not table.having("amount", "rate") and len(table.records) <= MAX_LIST_ROWS:
        return True
    prose = everything = 0
    for column in table.columns:
        cells = [cell for cell in column.labels[:: len(column.labels) // 500 + 1] if cell]
        everything += (size := len("".join(cells).encode()))
        if column.role == "text" and size >= PROSE_CHARS * len(cells):
            prose += size
    return prose * 2 > everything
