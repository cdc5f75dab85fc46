"""One connection on one thread, so that the event loop never waits for the disk."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlalchemy import event
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DatabaseError, IntegrityError

from surefoot.kernel.errors import BadInput, SurefootError

T = TypeVar("T")

REVISION = "0002"
"""The newest migration. Knowing it saves importing Alembic at every start."""


class StoreError(SurefootError):
    """The database could not be read or written. Nothing was half stored."""


def database_url(url: str | None, home: Path) -> sa.URL:
    if not url:
        return sa.URL.create("sqlite", database=str(home / "surefoot.db"))
    try:
        parsed = sa.make_url(url)
    except (ArgumentError, ValueError):
        parsed = None
    if parsed is None or parsed.get_backend_name() not in ("postgres", "postgresql"):
        raise BadInput("SUREFOOT_DATABASE_URL must start with postgresql://. Unset it for SQLite.")
    return parsed.set(drivername="postgresql+psycopg")


class Database:
    def __init__(self, url: sa.URL) -> None:
        self.url = url
        self._sqlite = url.drivername == "sqlite"
        self._engine = sa.create_engine(url)
        self._thread = ThreadPoolExecutor(1, "surefoot-store")
        self._connection: sa.Connection | None = None
        if self._sqlite:
            event.listen(self._engine, "connect", _configure_sqlite)

    async def migrate(self) -> None:
        if await self.read(_revision) != REVISION:
            await self.write(self._upgrade)

    async def read(self, query: Callable[[sa.Connection], T]) -> T:
        return await self._submit(query, "BEGIN", None)

    async def write(
        self, change: Callable[[sa.Connection], T], then: Callable[[T], None] | None = None
    ) -> T:
        """`then` runs on the event loop after the commit, even if the caller is cancelled."""
        return await self._submit(change, "BEGIN IMMEDIATE", then)

    def insert(self, table: sa.Table) -> sqlite.Insert | postgresql.Insert:
        """An insert that knows ON CONFLICT."""
        return (sqlite if self._sqlite else postgresql).insert(table)

    async def close(self) -> None:
        def close() -> None:
            if self._connection:
                self._connection.close()
            self._engine.dispose()

        await asyncio.wrap_future(self._thread.submit(close))
        self._thread.shutdown()

    async def _submit(
        self, work: Callable[[sa.Connection], T], begin: str, then: Callable[[T], None] | None
    ) -> T:
        loop = asyncio.get_running_loop()

        def transact() -> T:
            try:
                connection = self._connection = self._connection or self._engine.connect()
                with connection.begin():
                    if self._sqlite:
                        connection.exec_driver_sql(begin)
                    result = work(connection)
            except IntegrityError:
                raise
            except DatabaseError as error:
                where = self.url.database if self._sqlite else self.url.render_as_string()
                raise StoreError(f"The database at {where} failed: {error.orig}") from None
            if then:
                loop.call_soon_threadsafe(then, result)
            return result

        return await loop.run_in_executor(self._thread, transact)

    def _upgrade(self, connection: sa.Connection) -> None:
        from alembic import command
        from alembic.config import Config

        if not self._sqlite:
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(0x5F007)))
        if (_revision(connection) or "") > REVISION:
            raise StoreError("This data was written by a newer surefoot. Upgrade to open it.")
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", "surefoot.store:migrations")
        command.upgrade(config, "head")


def _revision(connection: sa.Connection) -> str | None:
    if not sa.inspect(connection).has_table("alembic_version"):
        return None
    return connection.scalar(sa.text("SELECT version_num FROM alembic_version"))


def _configure_sqlite(connection: Any, _: object) -> None:
    connection.isolation_level = None  # We say BEGIN ourselves: a write must lock from the start.
    for pragma in ("busy_timeout=30000", "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")
