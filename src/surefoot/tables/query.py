"""Runs a SELECT over cleaned tables, and says what each column of its result derives from."""

import asyncio
import csv
import json
import logging
import os
import re
import sys
from asyncio.subprocess import PIPE
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from surefoot.kernel.errors import BadInput
from surefoot.tables.lineage.selects import trace
from surefoot.tables.lineage.values import Value
from surefoot.tables.schema import SqlTable

# -P keeps the current folder, where a user's own json.py may lie, off the import path.
WORKER = (sys.executable, "-P", "-m", "surefoot.tables.sql_worker")
MAX_SECONDS = 20
MAX_WORKERS = 2
MAX_SQL_CHARS = 10_000

log = logging.getLogger(__name__)

# A table is loaded only for a query that names it, or that asks which tables there are.
_CATALOGUE = re.compile(
    r"(?i)^\s*show\b|information_schema|duckdb_(?:tables|columns)|sqlite_master"
)
# A semaphore serves only one event loop.
_slots = WeakValueDictionary[asyncio.AbstractEventLoop, asyncio.Semaphore]()


class QueryFailed(BadInput):
    pass


class ResultColumn(NamedTuple):
    name: str
    derived: bool
    """Whether its values come from the tables' columns, and from nothing that the query made up."""
    about: str
    """The real columns, aggregates and filters behind it. If not derived, the reason."""
    scale: float
    """1000 if its values are in thousands."""


class Result(NamedTuple):
    columns: list[ResultColumn]
    rows: list[list[str | float | None]]
    cut: bool
    """Whether there were more rows."""
    tables: list[SqlTable]
    """Those that the query read."""


async def query(schema: Sequence[SqlTable], sql: str) -> Result:
    if len(sql) > MAX_SQL_CHARS:
        raise QueryFailed(f"The query is over {MAX_SQL_CHARS:,} characters. Shorten it.")
    named = [table for table in schema if table.name in sql.lower() or _CATALOGUE.search(sql)]
    async with _slots.setdefault(asyncio.get_running_loop(), asyncio.Semaphore(MAX_WORKERS)):
        with TemporaryDirectory(prefix="surefoot-sql-", ignore_cleanup_errors=True) as folder:
            types = await asyncio.to_thread(_export, named, Path(folder))
            answer = await _ask_worker({"folder": folder, "tables": types, "sql": sql})
    if "error" in answer:
        raise QueryFailed(answer["error"])
    values, read = await asyncio.to_thread(trace, answer["tree"], named, len(answer["names"]))
    columns = [
        ResultColumn(name, not value.flaw, value.flaw or " ".join(value.words), _scale(value))
        for name, value in zip(answer["names"], values, strict=True)
    ]
    return Result(columns, answer["rows"], answer["cut"], [t for t in named if t.name in read])


def _scale(value: Value) -> float:
    return 1.0 if value.flaw else 10.0**value.unit_power


def _export(tables: Sequence[SqlTable], folder: Path) -> dict[str, dict[str, str]]:
    for number, table in enumerate(tables):
        with (folder / f"{number}.csv").open("w", encoding="utf-8", newline="") as file:
            cells = (column.cells(table.rows) for column in table.columns)
            csv.writer(file, lineterminator="\n").writerows(zip(*cells, strict=True))
    return {table.name: {each.name: each.type for each in table.columns} for table in tables}


async def _ask_worker(request: dict[str, object]) -> dict[str, Any]:
    # Each thread of numpy's, which DuckDB imports, would reserve a part of the memory limit.
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    worker = await asyncio.create_subprocess_exec(
        *WORKER, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=environment
    )
    try:
        async with asyncio.timeout(MAX_SECONDS):
            output, errors = await worker.communicate(json.dumps(request).encode())
    except TimeoutError:
        raise QueryFailed(f"The query was stopped after {MAX_SECONDS} s. Simplify it.") from None
    finally:
        if worker.returncode is None:
            worker.kill()
            await worker.communicate()  # wait() alone can hang on a pipe that nobody drains
    if worker.returncode:
        log.info("The SQL worker died (%s): %s", worker.returncode, errors[-2000:])
        raise QueryFailed("The query crashed, most likely for want of memory. Simplify it.")
    return json.loads(output)
