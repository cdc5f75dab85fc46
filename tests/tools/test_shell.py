import pytest
from processes import running, stubborn
from support import heard, outcomes

from surefoot import SurefootError
from surefoot.testing import call


def shell(command, **more):
    return call("shell", command=command, **more)


async def test_a_command_sees_no_key_or_token(start, monkeypatch):
    for name in ("OPENAI_API_KEY", "SUREFOOT_API_KEY", "SUREFOOT_TOKEN", "GH_PAT", "AUTHORIZATION"):
        monkeypatch.setenv(name, "dummy-secret")
    monkeypatch.setenv("RUST_LOG", "plain")
    harness, model = await start([shell("env"), "Ok."])
    await harness.run("Go", yes=True)
    [environment] = outcomes(model.requests[-1])
    assert "dummy-secret" not in environment.text
    assert "RUST_LOG=plain" in environment.text


async def test_a_url_loses_its_credentials_unless_the_user_names_the_variable(start, monkeypatch):
    for name in ("PIP_INDEX_URL", "GOPROXY", "APP_URL", "OTHER_URL", "SUREFOOT_URL"):
        monkeypatch.setenv(name, "https://token@host/simple?key=1")
    monkeypatch.setenv("HTTPS_PROXY", "me:p@ss@host:80")
    monkeypatch.setenv("SUREFOOT_PASS_ENV", "GOPROXY, APP_*,SUREFOOT_*")
    harness, model = await start([shell("env | grep host"), "Ok."])
    await harness.run("Go", yes=True)
    assert set(outcomes(model.requests[-1])[0].text.splitlines()[1:]) == {
        "PIP_INDEX_URL=https://host/simple",
        "HTTPS_PROXY=host:80",
        "GOPROXY=https://token@host/simple?key=1",
        "APP_URL=https://token@host/simple?key=1",
    }


async def test_a_timeout_warns_and_then_ends_all_that_the_command_started(start, workspace):
    command = f"trap 'touch warned' TERM; {stubborn(workspace)} & wait"
    harness, model = await start([shell(command, timeout=2), "Ok."])
    await harness.run("Go", yes=True)
    assert "Timed out after 2 s" in outcomes(model.requests[-1])[0].text
    assert (workspace / "warned").exists() and not running(workspace)


async def test_what_a_command_leaves_in_the_background_ends_with_it(start, workspace):
    command = f"{stubborn(workspace)} & until test -e ready; do sleep 0.02; done; exit 5"
    harness, model = await start([shell(command), "Ok."])
    await harness.run("Go", yes=True)
    assert outcomes(model.requests[-1])[0].text.startswith("Exit code 5.")
    assert not running(workspace)


async def test_output_is_capped(start):
    harness, model = await start([shell("yes | head -c 50000000; exit 3"), "Ok."])
    result = await harness.run("Go", yes=True)
    [outcome] = outcomes(model.requests[-1])
    assert outcome.text.startswith("Exit code 3.")
    assert len(str(await harness.log(result.conversation))) < 200_000


async def test_each_answer_reaches_its_own_call_and_side_effects_happen_once(start, workspace):
    (workspace / "count").write_text("0")
    batch = [
        call("fs_edit_file", path="count", old="0", new="00"),
        shell("touch first"),
        shell("touch second"),
    ]
    harness, model = await start([batch, "Ok."])
    waiting = await harness.run("Go")
    first, second = waiting.cards
    await harness.answer(waiting.conversation, second.id, "yes")
    with pytest.raises(SurefootError, match="no longer waiting"):
        await harness.answer(waiting.conversation, second.id, "no")
    assert (await harness.resume()).status == "waiting"
    await harness.answer(waiting.conversation, first.id, "no")

    assert (await harness.resume(waiting.conversation)).status == "completed"
    assert {file.name for file in workspace.iterdir()} == {"count", "second"}
    assert (workspace / "count").read_text() == "00"
    assert [outcome.error for outcome in outcomes(model.requests[-1])] == [False, True, False]


async def test_a_message_in_place_of_an_approval_sets_it_aside(start, workspace):
    harness, model = await start([shell("touch x"), "As you wish."])
    waiting = await harness.run("Go")
    result = await harness.run("No, stop.", conversation=waiting.conversation, yes=True)
    assert (result.status, result.cards[0].status) == ("completed", "cancelled")
    assert heard(model.requests[-1]).endswith("sent a message instead.\nNo, stop.")
    assert not (workspace / "x").exists()
