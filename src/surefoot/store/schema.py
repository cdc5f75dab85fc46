"""Which version of the tables a database has, and bringing it up to ours."""

import re

import sqlalchemy as sa

from surefoot.store.database import Database, StoreError

REVISION = "0003"
"""The newest migration. Knowing it saves importing Alembic at every start."""


class Unusable(StoreError):
    """The database answers, but is not for us. Nothing in it has been changed."""


async def migrate(database: Database) -> None:
    if await database.read(revision) != REVISION:
        await database.write(_upgrade)


def revision(sql: sa.Connection) -> str | None:
    """None for an empty database. Refuses one that we cannot use."""
    if sql.dialect.name == "postgresql":
        encoding = sql.scalar(sa.text("SHOW server_encoding"))
        if encoding not in ("UTF8", "SQL_ASCII"):
            raise Unusable(f"The database's encoding is {encoding}. Create one with UTF8.")
    if not sa.inspect(sql).has_table("alembic_version"):
        return None
    found = sql.scalar(sa.text("SELECT version_num FROM alembic_version"))
    if found and not re.fullmatch(r"\d{4}", found):
        raise Unusable("The database is another program's. Give surefoot one of its own.")
    if found and found > REVISION:
        raise Unusable(
            f"This data was written by a newer surefoot (format {found}; this one reads up to "
            f"{REVISION}). Upgrade surefoot to open it."
        )
    return found


def _upgrade(sql: sa.Connection) -> None:
    from alembic import command
    from alembic.config import Config

    if sql.dialect.name == "postgresql":
        sql.execute(sa.select(sa.func.pg_advisory_xact_lock(0x5F007)))
    revision(sql)
    config = Config(attributes={"connection": sql})
    config.set_main_option("script_location", "surefoot.store:migrations")
    command.upgrade(config, "head")
