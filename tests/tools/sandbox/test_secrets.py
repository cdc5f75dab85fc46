import pytest
from host_setup import git, write

from surefoot.testing import call

KEY = "-----BEGIN OPENSSH PRIVATE KEY-----\ndummy-private\n"


async def test_secrets_are_hidden_until_allowed_and_templates_and_test_keys_are_not(
    confined, workspace
):
    secrets = (".env", "app/.env.local", "certs/a.pem", "id_rsa", "配置/master.key", "key.pem.bak")
    secrets += (".env~", ".env_local", "secrets.yaml", ".kube/config", ".docker/config.json")
    for name in (*secrets, ".aws/credentials", ".ssh/github"):
        write(workspace / name, "A=dummy-private\n")
    write(workspace / "deploy_key", KEY)
    for name in (".env.example", "tests/a.key", "id_rsa.pub", "ca.pem", ".docker/Dockerfile"):
        write(workspace / name, "-----BEGIN CERTIFICATE----- open\n")
    said = await confined("grep -r private .; grep -r open . | wc -l; . ./.en?; echo $?")
    assert said.startswith("5\n0\n[The sandbox hid .aws/credentials")
    await confined("mv certs tests/; mv app node_modules; echo made > new.key")
    seen = await confined("grep -rl private .; cat new.key", allow=[".env"])
    assert seen.partition("[")[0].split() == ["./.env", "made"]


@pytest.mark.parametrize(
    ("name", "text", "status"),
    [
        ("notes.txt", KEY, "waiting"),
        ("tests/fixtures/host", KEY, "completed"),
        ("parser.py", f'HEADER = """{KEY}"""', "completed"),
    ],
)
async def test_the_file_tools_know_a_key_by_its_header(start, workspace, name, text, status):
    write(workspace / name, text)
    harness, _ = await start([call("fs_read_file", path=name), "Ok."])
    assert (await harness.run("Go")).status == status


async def test_a_command_that_names_a_secret_asks_for_it_and_its_copy_is_one_too(ran, workspace):
    write(workspace / ".env", "A=dummy-private\n")
    _, said, opened = await ran("cp .env .env.bak", "echo .env >> .gitignore", "grep -r private .")
    assert opened == [".env"] and (workspace / ".env.bak").read_text() == "A=dummy-private\n"
    assert said[1] == "Exit code 0.\n" and "dummy-private" not in said[2]


async def test_a_copy_that_lacks_a_secret_is_never_silent(ran, workspace):
    write(workspace / "app/.env", "A=dummy-private\n")
    result, said, _ = await ran("tar cf app.tar app", "cp -r app copy")
    assert all("The sandbox hid app/.env" in text for text in said)
    assert [warning.split()[0] for warning in result.warnings] == ["copy/.env"]


async def test_a_check_that_fails_says_what_was_hidden_and_how_to_show_it(start, workspace):
    write(workspace / ".env", "A=1\n")
    harness, model = await start(["Ok."] * 5)
    await harness.run("Go", must_pass=['. ./.env; test -n "$A"'])
    reminder = model.requests[1].messages[-1].text
    assert "hid .env" in reminder and "SUREFOOT_SANDBOX_READABLE" in reminder


async def test_variables_that_a_command_wrote_are_no_secret_until_the_user_edits_them(
    ran, workspace
):
    _, said, opened = await ran("echo A=1 > .env", "echo B=2 >> .env", ". ./.en?; echo $A$B")
    assert said[2].endswith("12") and not opened
    write(workspace / ".env", "A=dummy-private\n")
    assert "dummy-private" not in (await ran("cat .en?"))[1][0]


async def test_the_secrets_of_the_repository_around_are_hidden_too(confined, workspace):
    write(workspace / ".env", "A=dummy-private\n")
    git(workspace, "init")
    assert "Hidden by the" in await confined("cat ../.env", write(workspace / "a/file").parent)


async def test_git_never_records_or_restores_a_hidden_file(confined, user, workspace):
    write(workspace / ".env", "A=committed\n")
    write(workspace / "code", "1")
    for words in ("init", "add .", "commit -m first"):
        git(workspace, *words.split())
    write(workspace / ".env", "A=dummy-private\n")
    write(workspace / ".env.local", "B=dummy-private\n")
    script = """set -e; cat .en? .env.loca?
        echo 2 > code; git commit -qam second; git add --renormalize .
        echo 3 > code; git stash -qu; git stash pop -q; git reset -q --hard
        echo 4 > code; git add -f .env.loca? || git add -A; git commit -qm third"""
    assert "dummy-private" not in await confined(script)
    assert git(workspace, "log", "--format=%s", "--name-only", "-2").split() == [
        *("third", "code", "second", "code")
    ]
    assert git(workspace, "status", "--short").split() == ["M", ".env", "??", ".env.local"]
    assert (workspace / ".env").read_text() == "A=dummy-private\n"
