"""A project's named stores of JSON values, through which steps and tasks pass data."""

import json
import math
import time
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

from surefoot.kernel.errors import BadInput, NotFound
from surefoot.store.codec import encode
from surefoot.store.database import Database
from surefoot.store.tables import store_entries as entries
from surefoot.workflows.manifests import WorkflowStore, by_name
from surefoot.workflows.projects import Projects

MAX_VALUE_BYTES = 2**20
MAX_NAME_CHARS = 253
MAX_DEPTH = 64


@dataclass(frozen=True)
class StoreEntry:
    key: str
    value: Any
    updated_at: str


class Store:
    """It exists once it has a key. A WorkflowStore of its name only adds a retention."""

    def __init__(self, database: Database, projects: Projects, project: str, name: str) -> None:
        if "/" in _valid_name("A store's name", name) or not name.strip("."):
            raise BadInput(f"{name!r} cannot name a store. Use a word, with no `/`.")
        self._database = database
        self._projects = projects
        self._project, self._name = project, name
        self._own = (entries.c.project == project) & (entries.c.store == name)

    async def put(self, key: str, text: str | bytes) -> None:
        key = _valid_name("A key", key)
        try:
            value = encode(_storable(json.loads(text)))
        except (ValueError, RecursionError):
            raise BadInput("""The value is not JSON. Write text as '"text"'.""") from None
        if len(value.encode()) > MAX_VALUE_BYTES:
            raise BadInput("The value is larger than 1 MB. Store the path of a file instead.")
        new = {"value": value, "updated_at": time.time()}
        upsert = (
            self._database.insert(entries)
            .values(project=self._project, store=self._name, key=key, **new)
            .on_conflict_do_update(index_elements=["project", "store", "key"], set_=new)
        )
        await self._database.write(lambda sql: sql.execute(upsert))

    async def get(self, key: str) -> StoreEntry:
        if found := await self.entries(entries.c.key == _valid_name("A key", key)):
            return found[0]
        raise NotFound(f"key '{key}' not found")

    async def entries(self, *which: sa.ColumnElement[bool]) -> list[StoreEntry]:
        query = entries.select().where(self._own, *which).order_by(entries.c.key)
        return [
            StoreEntry(
                row.key,
                json.loads(row.value),
                datetime.fromtimestamp(row.updated_at, UTC).isoformat(timespec="seconds"),
            )
            for row in await self._database.read(lambda sql: sql.execute(query).all())
        ]

    async def delete(self, key: str) -> None:
        await self._delete(entries.c.key == _valid_name("A key", key))

    async def prune(self) -> None:
        declared = await self._projects.resources(self._project, "workflowstore")
        if (store := by_name(declared, WorkflowStore).get(self._name)) is None:
            return
        if days := store.spec.retention.ttl_days:
            await self._delete(entries.c.updated_at < time.time() - days * 86_400)
        if most := store.spec.retention.max_entries:
            newest = sa.select(entries.c.key).where(self._own).order_by(entries.c.updated_at.desc())
            await self._delete(entries.c.key.not_in(newest.limit(most)))

    async def _delete(self, which: sa.ColumnElement[bool]) -> None:
        query = entries.delete().where(self._own, which)
        await self._database.write(lambda sql: sql.execute(query))


def _valid_name(what: str, name: str) -> str:
    if not 0 < len(name) <= MAX_NAME_CHARS or not name.isprintable():
        raise BadInput(f"{what} must be printable text of 1 to {MAX_NAME_CHARS} characters.")
    return name


def _storable(value: object, depth: int = 0) -> object:
    """Python reads more than the API could give back."""
    if isinstance(value, float) and not math.isfinite(value):
        raise BadInput("The value has a number that JSON cannot hold. Write it as text.")
    if isinstance(value, dict | list):
        if depth == MAX_DEPTH:
            raise BadInput(f"The value nests deeper than {MAX_DEPTH} levels. Flatten it.")
        for child in value.values() if isinstance(value, dict) else value:
            _storable(child, depth + 1)
    return value
