import re
import sqlite3
from contextlib import closing

import pytest
from support import asked, cast

from surefoot import Harness
from surefoot.testing import LoopbackProvider, call


@pytest.mark.parametrize(
    ("seed", "sent"),
    [
        ("main: {temperature: 0, max_tokens: 9}", {"temperature": 0, "max_tokens": 9}),
        ("agents:\n  main:\n    temperature: 1.5", {"temperature": 1.5}),
        ("main: {temperature: {}, max_tokens: null}", {}),
        ("main: {}", {}),
        ("main:", {}),
        ("", {}),
    ],
)
async def test_unset_is_never_sent_and_zero_is(home, workspace, seed, sent):
    (home / "agents.yaml").write_text(seed)
    with LoopbackProvider(["Hello."]) as server:
        async with Harness(model="openai/x", base_url=server.url) as harness:
            await harness.run("Hi")
    [body] = server.bodies
    assert {k: v for k, v in body.items() if k == "temperature" or k.endswith("tokens")} == sent


async def test_each_agent_has_its_own_settings_and_the_seed_does_not_replace_them(start, home):
    (home / "agents.yaml").write_text("writer: {temperature: 0.2}")
    await start([])
    (home / "agents.yaml").write_text("writer: {temperature: 1.9}")
    delegate = call("delegate_task", profile="writer", task="Write.")
    harness, model = await start(cast(main=[delegate, "Ok."], writer="Words."))
    await harness.run("Go")
    assert asked(model, "writer")[0].temperature == 0.2
    assert asked(model, "main")[0].temperature is None


@pytest.mark.parametrize(
    "value",
    [
        "temperature: 2.5",
        "temperature: .nan",
        "temperature: yes",
        "max_tokens: 0",
        "max_tokens: 1.5",
    ],
)
async def test_a_bad_seed_is_named_in_a_warning_and_locks_nobody_out(start, home, caplog, value):
    (home / "agents.yaml").write_text(f"main: {{temperature: 1}}\nwriter: {{{value}}}")
    harness, model = await start(["Hello."])
    assert (await harness.run("Hi")).status == "completed"
    assert f"agents.yaml: Agent writer: {value.split(':')[0]}" in caplog.text
    assert model.requests[0].temperature is None


async def test_a_bad_stored_value_fails_the_run_before_any_model_call(start, home):
    harness, model = await start([])
    with closing(sqlite3.connect(home / "surefoot.db")) as database, database:
        database.execute("""INSERT INTO settings VALUES ('agents.main', '{"temperature": 7}')""")
    result = await harness.run("Hi")
    assert (result.status, model.requests) == ("failed", [])
    assert "Agent main: temperature" in result.reason


@pytest.mark.parametrize(
    ("seed", "said"),
    [
        ("agents: {explore: {}}\nwriter: {temperature: 9}", "Agent writer: temperature"),
        ("writer: {temperature: 1}\nwriter: {max_tokens: 5}", "line 2.*`writer` is already set"),
    ],
)
async def test_no_line_of_the_seed_is_dropped_in_silence(start, home, caplog, seed, said):
    (home / "agents.yaml").write_text(seed)
    await start([])
    assert re.search(said, caplog.text)
