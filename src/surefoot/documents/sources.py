"""What a conversation's documents may draw on: its files, the user's words and query results."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from surefoot.attachments.source import Source, source_of
from surefoot.documents.query_table import TOPIC
from surefoot.documents.tables import tables_in
from surefoot.kernel import events as e
from surefoot.kernel.journal import Blobs
from surefoot.store.records import Entry
from surefoot.tables.table import Table, tables_of
from surefoot.verification.evidence import Evidence, Worked


@dataclass(frozen=True)
class Sources:
    files: tuple[e.Attachment, ...]
    messages: tuple[str, ...]
    queries: tuple[Worked, ...]

    @classmethod
    def of(cls, log: Iterable[Entry]) -> "Sources":
        """A child's task and a card's options are a model's words, and so are no source."""
        children, offered = set[str](), set[str]()
        files, messages, queries = dict[str, e.Attachment](), list[str](), list[Worked]()
        for entry in log:
            match entry.event:
                case e.Started(parent=str()):
                    children.add(entry.run)
                case e.Requested(text, attachments) if entry.run not in children:
                    files |= {file.name: file for file in attachments if file.text}
                    messages.append(text)
                case e.Asked(options=options):
                    offered.update(options)
                case e.Answered(answer=answer) if answer not in offered:
                    messages.append(answer)
                case e.Noted(topic, data) if topic == TOPIC:
                    queries.append(_as_table(data))
                case _:
                    pass
        return cls(tuple(files.values()), tuple(filter(None, messages)), tuple(queries))

    async def tables(self, blobs: Blobs) -> list[list[Table]]:
        return [await tables_in(blobs, file) for file in self.files]

    async def evidence(self, blobs: Blobs) -> Evidence:
        tables = await self.tables(blobs)
        files = [
            own[0].grid.source if own else await source_of(blobs, file)
            for file, own in zip(self.files, tables, strict=True)
        ]
        said = [Source(f"message {n}", text) for n, text in enumerate(self.messages, 1)]
        return await asyncio.to_thread(
            lambda: Evidence([*files, *said], [*tables, *map(tables_of, said)], self.queries)
        )


def _as_table(query: dict[str, Any]) -> Worked:
    """Only the columns that derive from the files, each named by what it derives from."""
    kept = [at for at, column in enumerate(query["columns"]) if column["derived"]]
    header = [query["columns"][at]["about"] for at in kept]
    scales = [query["columns"][at]["scale"] for at in kept]
    # A zero may be a literal: `ELSE 0` is allowed in a sum.
    rows = (
        [_scaled(row[at], x) or None for at, x in zip(kept, scales, strict=True)]
        for row in query["rows"]
    )
    lines = (" | ".join(["| -", *map(_cell, row)]) + " |" for row in (header, *rows))
    return Worked(query["sql"], ", ".join(query["files"]), "\n".join(lines))


def _scaled(value: object, scale: float) -> object:
    return value * scale if isinstance(value, int | float) else value


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.6f}".rstrip("0").rstrip(".")
    return "" if value is None else " ".join(str(value).replace("|", "/").split())
