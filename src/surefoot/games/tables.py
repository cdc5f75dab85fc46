"""Data tables: a game's numbers, each with the range in which it may be tuned."""

import json
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import Self

from pydantic import RootModel, model_validator

from surefoot.games.files import inside, write
from surefoot.games.json_files import StrictModel, as_json, parse, read_model
from surefoot.kernel.errors import BadInput


class Row(StrictModel):
    value: int | float
    min: int | float
    max: int | float
    about: str = ""

    @model_validator(mode="after")
    def _in_range(self) -> Self:
        if not self.min <= self.value <= self.max:
            raise ValueError(f"{self.value} is outside its range, {self.min} to {self.max}")
        return self


class Table(RootModel[dict[str, Row]]):
    """A data table: its rows, by name."""

    def with_values(self, values: Mapping[str, float], source: str) -> "Table":
        rows = self.model_dump()
        for name, value in values.items():
            if name not in rows:
                raise BadInput(f"{source}: no row is named {name}. Use {', '.join(rows)}.")
            rows[name]["value"] = value
        return parse(Table, json.dumps(rows), source)


def read_table(folder: Path, path: str) -> Table:
    table = read_model(Table, folder, path)
    _check_against_golden(folder, path, table)
    return table


def set_table(folder: Path, path: str, table: Table) -> None:
    """Writes a whole table, if its golden copy allows it."""
    if not path.endswith(".json") or path.endswith(".golden.json"):
        raise BadInput(f"{path} cannot be a data table. Name it like data/balance.json.")
    _check_against_golden(folder, path, table)
    write(folder, path, as_json(table.model_dump()))


def set_values(folder: Path, path: str, values: Mapping[str, float]) -> Table:
    """Changes some values of a table: all of them or, if one is refused, none."""
    table = read_model(Table, folder, path).with_values(values, path)
    set_table(folder, path, table)
    return table


def _check_against_golden(folder: Path, path: str, table: Table) -> None:
    """A golden copy is a table known to be good. Its rows and ranges bind the live one."""
    golden = f"{PurePosixPath(path).parent / PurePosixPath(path).stem}.golden.json"
    if not inside(folder, golden).exists():
        return
    for name, good in read_model(Table, folder, golden).root.items():
        if name not in table.root:
            raise BadInput(f"{path} has lost the row {name}. Copy it back from {golden}.")
        if not good.min <= table.root[name].value <= good.max:
            raise BadInput(f"{path}: {golden} keeps {name} from {good.min} to {good.max}.")
