"""Loads tables into DuckDB and runs one SELECT: a request on stdin, its answer on stdout.

DuckDB's own limits do not hold for every function, so this is a process that can be killed.
"""

import json
import math
import resource
import sys
from contextlib import suppress
from decimal import Decimal
from itertools import accumulate
from pathlib import Path
from typing import Any

import duckdb

MAX_MEMORY_BYTES = 2 << 30
MAX_CPU_SECONDS = 120
MAX_ROWS = 100
MAX_COLUMNS = 40
MAX_CELL_CHARS = 300
MAX_CHARS = 15_000

_SETTINGS: dict[str, Any] = {
    "threads": 1,
    "memory_limit": "1GB",
    "temp_directory": "",
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
}
# Apart from the settings above, as DuckDB takes no temp_directory once access is off.
_LOCK = """
    SET python_enable_replacements = false;
    SET enable_external_access = false;
    SET lock_configuration = true;
"""


def answer(folder: Path, tables: dict[str, dict[str, str]], sql: str) -> dict[str, Any]:
    """`tables` has the type of each one's columns. The rows of the first are in 0.csv."""
    try:
        _load(folder, tables)
        with duckdb.connect(folder / "tables.db", read_only=True, config=_SETTINGS) as database:
            database.execute(_LOCK)
            return _select(database, sql)
    except (duckdb.OutOfMemoryException, MemoryError):
        return {"error": "The query needs too much memory."}
    except (duckdb.Error, RecursionError, OverflowError) as error:
        return {"error": str(error).partition("\n\n")[0][:600]}


def _load(folder: Path, tables: dict[str, dict[str, str]]) -> None:
    with duckdb.connect(folder / "tables.db", config=_SETTINGS) as database:
        for number, (name, types) in enumerate(tables.items()):
            database.execute(
                f'CREATE TABLE "{name}" AS FROM read_csv(?, columns = ?, auto_detect = false,'
                " quote = '\"', escape = '\"', header = false, max_line_size = 100000000)",
                [str(folder / f"{number}.csv"), types],
            )


def _select(database: duckdb.DuckDBPyConnection, sql: str) -> dict[str, Any]:
    [(serialized,)] = database.execute("SELECT json_serialize_sql(?)", [sql]).fetchall()
    tree = json.loads(serialized)
    if tree.get("error_type") == "parser":
        return {"error": f"Parser Error: {tree['error_message'][:600]}"}
    if len(tree.get("statements", ())) != 1:
        return {"error": "Give one SELECT statement. The tables cannot be changed."}
    result = database.execute(sql)
    names = [column[0][:MAX_CELL_CHARS] for column in result.description]
    if len(names) > MAX_COLUMNS:
        return {"error": f"Select at most {MAX_COLUMNS} columns."}
    rows = [[*map(_plain, row)] for row in result.fetchmany(MAX_ROWS + 1)]
    sizes = accumulate(len(str(row)) for row in rows[:MAX_ROWS])
    shown = sum(size <= MAX_CHARS for size in sizes)
    node = tree["statements"][0]["node"]
    return {"tree": node, "names": names, "rows": rows[:shown], "cut": len(rows) > shown}


def _plain(value: object) -> object:
    match value:
        case None | bool():
            return value
        case int() | float() | Decimal():
            if not math.isfinite(value):  # DuckDB's 1/0
                return None
            # Without the noise that adding binary fractions leaves.
            number = round(float(value), 2) if abs(value) > 1e10 else float(f"{value:.12g}")
            return int(number) if number.is_integer() and abs(number) < 2**53 else number
        case _:
            return str(value).removesuffix(" 00:00:00")[:MAX_CELL_CHARS].replace("\0", "")


def main() -> None:
    for kind, most in (
        (resource.RLIMIT_AS, MAX_MEMORY_BYTES),
        (resource.RLIMIT_CPU, MAX_CPU_SECONDS),  # ends a worker whose parent was killed
        (resource.RLIMIT_CORE, 0),
    ):
        with suppress(ValueError):  # already lower, or macOS, which may refuse a memory limit
            resource.setrlimit(kind, (most, most))
    request = json.load(sys.stdin)
    json.dump(answer(Path(request["folder"]), request["tables"], request["sql"]), sys.stdout)


if __name__ == "__main__":
    main()
