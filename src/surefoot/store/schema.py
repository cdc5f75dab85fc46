"""Which version of the tables a database has, and bringing it up to ours."""

import sqlalchemy as sa

from surefoot.store.database import Database, StoreError

REVISION = "0003"
"""The newest migration. Knowing it saves importing Alembic at every start."""


async def migrate(database: Database) -> None:
    if await database.read(revision) != REVISION:
        await database.write(_upgrade)


def revision(sql: sa.Connection) -> str | None:
    """None for an empty database. One from a newer version is refused."""
    if not sa.inspect(sql).has_table("alembic_version"):
        return None
    found = sql.scalar(sa.text("SELECT version_num FROM alembic_version"))
    if (found or "") > REVISION:
        raise Newer(
            f"This data was written by a newer surefoot (format {found}; this one reads up to "
            f"{REVISION}). Upgrade surefoot to open it."
        )
    return found


class Newer(StoreError):
    """Nothing has been changed."""


def _upgrade(sql: sa.Connection) -> None:
    from alembic import command
    from alembic.config import Config

    if sql.dialect.name == "postgresql":
        sql.execute(sa.select(sa.func.pg_advisory_xact_lock(0x5F007)))
    revision(sql)
    config = Config(attributes={"connection": sql})
    config.set_main_option("script_location", "surefoot.store:migrations")
    command.upgrade(config, "head")
