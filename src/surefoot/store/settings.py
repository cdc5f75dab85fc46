"""Stored settings: JSON values by key. Their readers validate them."""

import json
from collections.abc import Mapping

import sqlalchemy as sa

from surefoot.store.codec import encode
from surefoot.store.database import Database
from surefoot.store.tables import settings


class SettingStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def all(self) -> dict[str, object]:
        rows = await self._database.read(lambda sql: sql.execute(settings.select()).all())
        return {key: _parse(value) for key, value in rows}

    async def put(self, values: Mapping[str, object], *, replace: bool = True) -> None:
        def put(sql: sa.Connection) -> None:
            for key, value in values.items():
                row = {"value": encode(value)}
                insert = self._database.insert(settings).values(key=key, **row)
                sql.execute(
                    insert.on_conflict_do_update(index_elements=["key"], set_=row)
                    if replace
                    else insert.on_conflict_do_nothing()
                )

        await self._database.write(put)


def _parse(value: str) -> object:
    try:
        return json.loads(value)
    except ValueError:
        return value  # Edited by hand. Its reader will refuse it by name.
