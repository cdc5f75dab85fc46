"""Transactions run on threads of their own, so that the event loop never waits for the disk."""

import asyncio
import threading
import time
from collections import deque
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlalchemy import event
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DatabaseError, IntegrityError, OperationalError

from surefoot.kernel.errors import BadInput, SurefootError
from surefoot.kernel.model import new_id

T = TypeVar("T")

CONNECTIONS = 4
"""To Postgres, so that one wait for a lock or the network holds up no other conversation."""
OUTAGE_SECONDS = 30
"""How long a transaction waits for Postgres to come back."""

GROUP = 64
"""On SQLite, the writes that have piled up share one commit, and so one wait for the disk."""

# Without these, a machine that vanishes would hang a connection for a quarter of an hour.
_TIME_LIMITS = {"connect_timeout": "5", "keepalives_idle": "5", "tcp_user_timeout": "15000"}


class StoreError(SurefootError):
    """The database could not be read or written. Nothing was half stored."""


class InDoubt(StoreError):
    """The connection broke during a commit, which may or may not have happened."""


@dataclass
class _Write:
    change: Callable[[sa.Connection], Any]
    then: Callable[[Any], None] | None
    done: asyncio.Future[Any]

    def succeed(self, result: object) -> None:
        if not self.done.done():
            self.done.set_result(result)
        if self.then:
            self.then(result)

    def fail(self, error: BaseException) -> None:
        if not self.done.done():
            self.done.set_exception(error)


def database_url(url: str | None, home: Path) -> sa.URL:
    if not url:
        return sa.URL.create("sqlite", database=str(home / "surefoot.db"))
    try:
        parsed = sa.make_url(url)
    except (ArgumentError, ValueError):
        parsed = None
    if parsed is None or parsed.get_backend_name() not in ("postgres", "postgresql"):
        raise BadInput("SUREFOOT_DATABASE_URL must start with postgresql://. Unset it for SQLite.")
    query = {**_TIME_LIMITS, **parsed.query, "client_encoding": "utf8"}
    return parsed.set(drivername="postgresql+psycopg", query=query)


class Database:
    def __init__(self, url: sa.URL, home: Path, client: str | None = None) -> None:
        self.home = home
        self.client = client or new_id("worker")
        """The name of this process, which Postgres also knows its connections by."""
        self.shared = url.drivername != "sqlite"
        """Other machines may be using it."""
        self.url = url.update_query_dict({"application_name": self.client}) if self.shared else url
        self._engine = sa.create_engine(
            self.url, poolclass=sa.NullPool, execution_options={"home": home}
        )
        self._threads = ThreadPoolExecutor(CONNECTIONS if self.shared else 1, "surefoot-store")
        self._connections: dict[int, sa.Connection] = {}
        self._writes: deque[_Write] = deque()
        self._retry_seconds = 0.0
        if not self.shared:
            event.listen(self._engine, "connect", _configure_sqlite)

    @property
    def place(self) -> str:
        """For a person, and with no password."""
        return str(self.url.set("postgresql", query={}) if self.shared else self.url.database)

    async def read(self, query: Callable[[sa.Connection], T]) -> T:
        """The query sees one moment."""
        run = asyncio.get_running_loop().run_in_executor
        return await self._with_retries(lambda: run(self._threads, self._transact, query, False))

    async def write(
        self, change: Callable[[sa.Connection], T], then: Callable[[T], None] | None = None
    ) -> T:
        """`change` may be run again. `then` runs on the event loop after the commit, even if the
        caller is cancelled."""

        def submit() -> asyncio.Future[T]:
            write = _Write(change, then, asyncio.get_running_loop().create_future())
            self._writes.append(write)
            self._threads.submit(self._commit_next)
            return write.done

        return await self._with_retries(submit)

    def insert(self, table: sa.Table) -> sqlite.Insert | postgresql.Insert:
        """An insert that knows ON CONFLICT."""
        return (postgresql if self.shared else sqlite).insert(table)

    async def close(self) -> None:
        def close() -> None:
            self._threads.shutdown()
            for connection in self._connections.values():
                connection.close()

        self._retry_seconds = 0
        await asyncio.to_thread(close)

    async def _with_retries(self, attempt: Callable[[], Awaitable[T]]) -> T:
        began = time.monotonic()
        while True:
            try:
                return await attempt()
            except IntegrityError:
                raise
            except DatabaseError as error:
                if "cannot contain NUL" in str(error.orig):
                    raise BadInput("A name or a search cannot hold a NUL character.") from None
                waited = time.monotonic() - began
                if waited >= self._retry_seconds or not _is_transient(error):
                    raise StoreError(self._explain(error)) from None
            await asyncio.sleep(min(waited, 0.5))

    def _commit_next(self) -> None:
        group: list[_Write] = []
        with suppress(IndexError):
            while len(group) < (1 if self.shared else GROUP):
                if not (write := self._writes.popleft()).done.cancelled():
                    group.append(write)
        if group:
            self._commit(group)

    def _commit(self, group: list[_Write]) -> None:
        tell = group[0].done.get_loop().call_soon_threadsafe
        try:
            results = self._transact(lambda sql: [write.change(sql) for write in group], True)
        except BaseException as error:
            if len(group) == 1:
                tell(group[0].fail, error)
            else:
                for write in group:  # Each by itself, so that one's fault is no other's.
                    self._commit([write])
        else:
            for write, result in zip(group, results, strict=True):
                tell(write.succeed, result)

    def _transact(self, work: Callable[[sa.Connection], T], writes: bool) -> T:
        connection = self._connection()
        try:
            if not self.shared:
                connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
            elif not writes:
                connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            result = work(connection)
        except BaseException:
            connection.rollback()
            raise
        try:
            connection.commit()
        except DatabaseError as error:
            self._connections.pop(threading.get_ident()).invalidate()
            if writes and error.connection_invalidated:
                raise InDoubt(self._explain(error)) from None
            raise
        return result

    def _connection(self) -> sa.Connection:
        thread = threading.get_ident()
        if thread not in self._connections or self._connections[thread].invalidated:
            self._connections[thread] = self._engine.connect()
            # Not before a first success: a wrong URL is to be told at once.
            self._retry_seconds = OUTAGE_SECONDS if self.shared else 0
        return self._connections[thread]

    def _explain(self, error: DatabaseError) -> str:
        cause = str(error.orig).partition("\n")[0].rstrip(".")
        full = "disk is full" in cause or "No space left" in cause
        fix = " Free some disk space." if full else ""
        return f"The database at {self.place} failed: {cause}.{fix}"


def _is_transient(error: DatabaseError) -> bool:
    """Whether Postgres was out of reach, restarting, or broke a deadlock."""
    state: str = getattr(error.orig, "sqlstate", None) or "08"
    return isinstance(error, OperationalError) and state.startswith(("08", "40", "57P"))


def _configure_sqlite(connection: Any, _: object) -> None:
    connection.isolation_level = None  # We say BEGIN ourselves: a write must lock from the start.
    for pragma in ("busy_timeout=30000", "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")
