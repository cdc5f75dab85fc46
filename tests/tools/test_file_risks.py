import pytest
from support import heard, outcomes

from surefoot.testing import call


@pytest.fixture(autouse=True)
def project(workspace):
    (workspace / ".git/hooks").mkdir(parents=True)
    (workspace / ".git/config").write_text("[core]\n")
    (workspace / ".env").write_text("KEY=hunter2\n")
    (workspace / ".env.example").write_text("KEY=\n")
    (workspace / "soft.txt").symlink_to(".env")
    (workspace / "hard.txt").hardlink_to(workspace / ".env")
    (workspace / "door").symlink_to(".git/hooks")
    (workspace.parent / "outside.txt").write_text("theirs")
    (workspace / "shared.txt").hardlink_to(workspace.parent / "outside.txt")


async def test_a_call_that_reads_a_secret_or_writes_a_protected_place_waits(start, workspace):
    secrets, places = (".env", "soft.txt", "hard.txt"), ("door/pre-commit", ".GIT/config")
    reasons = {
        "may hold secrets": [
            *(call("fs_read_file", path=path) for path in secrets),
            call("fs_edit_file", path="soft.txt", old="KEY=h", new="KEY=h"),
            call("fs_search", pattern=".", path="soft.txt"),
            call("fs_write_file", path=".env", content=""),
        ],
        "is protected": [
            *(call("fs_write_file", path=path, content="x") for path in places),
            call("fs_edit_file", path=".git/config", old="core", new="x"),
            call("write_document", path=".claude/commands/x.md", markdown="x"),
        ],
        "outside the workspace": [call("fs_write_file", path="shared.txt", content="x")],
    }
    harness, _ = await start([[each for calls in reasons.values() for each in calls]])
    result = await harness.run("Go")
    expected = [reason for reason, calls in reasons.items() for _ in calls]
    assert all(why in card.title for why, card in zip(expected, result.cards, strict=True))
    assert (result.status, result.artifacts) == ("waiting", [])


async def test_a_search_leaves_secrets_out_and_says_so(start):
    harness, model = await start([call("fs_search", pattern="KEY"), "Ok."])
    await harness.run("Go")
    found, note = outcomes(model.requests[-1])[0].text.splitlines()
    assert found == ".env.example:1: KEY="
    assert "may hold secrets: .env, hard.txt." in note


async def test_once_approved_they_are_read_and_written(start, workspace):
    calls = [call("fs_read_file", path=".env"), call("fs_write_file", path="door/x", content="x")]
    harness, model = await start([calls, "Ok."])
    await harness.run("Go", yes=True)
    assert "hunter2" in heard(model.requests[-1])
    assert (workspace / ".git/hooks/x").read_text() == "x"
