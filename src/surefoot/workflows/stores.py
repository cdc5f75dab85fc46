"""A project's named stores of JSON values, through which steps and tasks pass data."""

import json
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


@dataclass(frozen=True)
class StoreEntry:
    key: str
    value: Any
    updated_at: str


class Store:
    """It exists once it has a key. A WorkflowStore of its name only adds a retention."""

    def __init__(self, database: Database, projects: Projects, project: str, name: str) -> None:
        self._database = database
        self._projects = projects
        self._project, self._name = project, name
        self._own = (entries.c.project == project) & (entries.c.store == name)

    async def put(self, key: str, text: str | bytes) -> None:
        try:
            value = encode(json.loads(text, parse_constant=int))  # `int` refuses NaN.
        except (ValueError, RecursionError):
            raise BadInput("""The value is not JSON. Write text as '"text"'.""") from None
        if not key or not key.isprintable() or len(value.encode()) > MAX_VALUE_BYTES:
            raise BadInput("A key must be printable text, and a value at most 1 MB.")
        new = {"value": value, "updated_at": time.time()}
        upsert = (
            self._database.insert(entries)
            .values(project=self._project, store=self._name, key=key, **new)
            .on_conflict_do_update(index_elements=["project", "store", "key"], set_=new)
        )
        await self._database.write(lambda sql: sql.execute(upsert))

    async def get(self, key: str) -> StoreEntry:
        if found := await self.entries(entries.c.key == key):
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
        await self._delete(entries.c.key == key)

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
