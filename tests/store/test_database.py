import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from support import cast, outcomes

from surefoot import Agent, SurefootError, tool
from surefoot.store.database import REVISION
from surefoot.store.tables import metadata
from surefoot.testing import call


async def test_the_migrations_make_the_tables_that_the_code_expects(start, home):
    await start([])
    engine = sa.create_engine(f"sqlite:///{home}/surefoot.db", poolclass=sa.NullPool)
    with engine.connect() as connection:
        context = MigrationContext.configure(connection)
        assert compare_metadata(context, metadata) == []
        assert context.get_current_revision() == REVISION
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"


async def test_data_from_a_newer_version_is_refused(start, home):
    await start([])
    with closing(sqlite3.connect(home / "surefoot.db")) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(SurefootError, match="newer surefoot"):
        await start([])


async def test_a_damaged_database_is_named_and_left_as_it_is(start, home):
    (home / "surefoot.db").write_bytes(b"not a database, but somebody's file" * 100)
    with pytest.raises(SurefootError, match=r"surefoot\.db failed: file is not a database"):
        await start([])
    assert (home / "surefoot.db").read_bytes().startswith(b"not a database")


async def test_text_that_a_database_or_an_encoder_rejects_is_saved_and_reloads(start):
    @tool
    def odd():
        return "a\0b \ud800 \u2028 😀"

    harness, model = await start(
        [call("odd"), "Ok \udfff.", "Again."], Agent(name="a", tools=[odd])
    )
    first = await harness.run("Go \0 \ud800", agent="a")
    assert first.model_dump_json()
    await harness.run("More", conversation=first.conversation)
    assert outcomes(model.requests[-1])[0].text == "a\0b ? \u2028 😀"


async def test_a_failed_write_stops_the_run_and_resuming_loses_nothing(start, home):
    paid = []

    @tool
    def pay():
        paid.append(1)

    def execute(sql):
        with closing(sqlite3.connect(home / "surefoot.db")) as database:
            database.execute(sql)

    script = cast(clerk=[call("pay"), "Paid."])
    harness, _ = await start(script, Agent(name="a", prompt="clerk", tools=[pay]))
    # The overflow stands in for a full disk.
    execute("""CREATE TRIGGER fault BEFORE INSERT ON events WHEN NEW.body LIKE '%"began"%'
        BEGIN SELECT abs(-9223372036854775807 - 1); END""")
    with pytest.raises(SurefootError, match="can be resumed"):
        await harness.run("Go", agent="a")
    assert paid == []
    execute("DROP TRIGGER fault")
    assert ((await harness.resume()).answer, paid) == ("Paid.", [1])
