"""The providers' session ids, by our aliases. Only a driver is ever given one."""

import sqlalchemy as sa

from surefoot.store.database import Database
from surefoot.store.tables import sessions


class Sessions:
    def __init__(self, database: Database, task: str) -> None:
        self._database = database
        self._task = task

    async def all(self) -> dict[str, str]:
        query = sa.select(sessions.c.alias, sessions.c.id).where(sessions.c.task == self._task)
        rows = await self._database.read(lambda sql: sql.execute(query).all())
        return {row.alias: row.id for row in rows}

    async def put(self, alias: str, id: str) -> None:
        insert = self._database.insert(sessions).values(task=self._task, alias=alias, id=id)
        upsert = insert.on_conflict_do_update(index_elements=["task", "alias"], set_={"id": id})
        await self._database.write(lambda sql: sql.execute(upsert))
