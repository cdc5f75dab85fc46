import socket

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from support import cast, outcomes

from surefoot import Agent, SurefootError, tool
from surefoot.store.schema import REVISION
from surefoot.store.tables import metadata
from surefoot.testing import call


def execute(database, *statements):
    with database.begin() as connection:
        for statement in statements:
            connection.execute(sa.text(statement))


async def test_the_migrations_make_the_tables_that_the_code_expects(start, database):
    await start([])
    with database.connect() as connection:
        context = MigrationContext.configure(connection)
        assert compare_metadata(context, metadata) == []
        assert context.get_current_revision() == REVISION


async def test_data_from_a_newer_version_is_refused(start, database):
    await start([])
    execute(database, "UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(SurefootError, match="newer surefoot"):
        await start([])


async def test_a_postgres_that_is_not_there_is_named_without_its_password(start):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"postgresql://me:hunter2@127.0.0.1:{unused.getsockname()[1]}/work"
        with pytest.raises(SurefootError, match=r"me:\*\*\*@127.0.0.1:\d+/work failed") as error:
            await start([], database_url=url)
    assert "hunter2" not in str(error.value)


async def test_a_damaged_database_is_named_and_left_as_it_is(start, home):
    (home / "surefoot.db").write_bytes(b"not a database, but somebody's file" * 100)
    with pytest.raises(SurefootError, match=r"surefoot\.db failed: file is not a database"):
        await start([])
    assert (home / "surefoot.db").read_bytes().startswith(b"not a database")


async def test_text_that_a_database_or_an_encoder_rejects_is_saved_and_reloads(start, database):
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


FAULT = {
    "sqlite": [
        """CREATE TRIGGER fault BEFORE INSERT ON events WHEN NEW.body LIKE '%"began"%'
        BEGIN SELECT abs(-9223372036854775807 - 1); END"""
    ],
    "postgresql": [
        """CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql
        AS 'BEGIN RAISE disk_full; END'""",
        """CREATE TRIGGER fault BEFORE INSERT ON events FOR EACH ROW
        WHEN (NEW.body LIKE '%"began"%') EXECUTE FUNCTION refuse()""",
    ],
}
REPAIR = {"sqlite": "DROP TRIGGER fault", "postgresql": "DROP TRIGGER fault ON events"}


async def test_a_failed_write_holds_the_run_and_the_reply_is_not_paid_for_again(start, database):
    paid = []

    @tool
    def pay():
        paid.append(1)

    script = cast(clerk=[call("pay"), "Paid."])
    harness, model = await start(script, Agent(name="a", prompt="clerk", tools=[pay]))
    execute(database, *FAULT[database.name])
    with pytest.raises(SurefootError, match="can be resumed"):
        await harness.run("Go", agent="a")
    assert paid == []
    execute(database, REPAIR[database.name])
    assert ((await harness.resume()).answer, paid, len(model.requests)) == ("Paid.", [1], 2)


async def test_another_programs_database_is_refused(start, database):
    execute(database, "CREATE TABLE alembic_version AS SELECT 'ae1027a6acf' AS version_num")
    with pytest.raises(SurefootError, match="another program's"):
        await start([])


async def test_chinese_is_kept_by_an_ascii_postgres_and_a_latin_one_is_refused(start, postgres):
    harness, _ = await start(["好"], database_url=postgres.database("SQL_ASCII"))
    assert (await harness.run("你好")).answer == "好"
    with pytest.raises(SurefootError, match="LATIN1"):
        await start([], database_url=postgres.database("LATIN1"))
