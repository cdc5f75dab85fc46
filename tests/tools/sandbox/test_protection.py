import asyncio
import os
import shlex
import shutil
import sys
from pathlib import Path

import pytest
from host_setup import git, link, program, write

from surefoot import Agent
from surefoot.testing import call
from surefoot.tools.process import wait_until_ended
from surefoot.tools.protected import runs_outside
from surefoot.tools.shell import shell

PLACES = (
    *(".git/hooks/pre-commit", ".git/config", ".git/commondir", "a/b/.git/hooks/post-merge"),
    *("tools/hooks/pre-push", "shared.cfg", "scripts/lint", ".envrc", "app/.vscode/tasks.json"),
    *(
        ".mcp.json",
        ".github/hooks/a.json",
        ".claude/settings.json",
        ".venv/lib/x.pth",
        "venv/bin/pytest",
        "py/bin/python",
    ),
)


@pytest.fixture
def project(user, workspace):
    write(workspace / "a/b/file", "text")
    write(workspace / "py/pyvenv.cfg")
    (workspace / "py/bin").mkdir()
    git(workspace, "init")
    git(workspace / "a/b", "init")
    git(workspace, "config", "core.hooksPath", "tools/hooks")
    git(workspace, "config", "include.path", "../shared.cfg")
    link(workspace / ".git/hooks/commit-msg", "../../scripts/lint")
    return workspace


def planted(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {str(f.relative_to(folder)) for f in files if b"#planted" in f.read_bytes()}


@pytest.mark.parametrize("present", [True, False])
async def test_what_runs_outside_cannot_be_written_unasked(confined, project, present):
    for name in set(PLACES) - {".git/config", ".git/commondir"} if present else ():
        write(project / name)
    names = [*PLACES, "src/app.py", "tools/build.sh", "node_modules/x/.vscode/a"]
    assert [name for name in names if runs_outside(project / name, project)] == list(PLACES)
    said = await confined(
        "; ".join(f"mkdir -p $(dirname {n}); echo \\#planted >> {n}" for n in names)
    )
    assert planted(project) == set(names[len(PLACES) :]) and "`allow`" in said


async def test_renaming_a_parent_or_making_a_repository_plants_nothing(confined, project):
    write(project / "tools/hooks/pre-push")
    write(project / "other/hooks/mine", "the user's")
    await confined("""
        mv .git old; mv a moved; mv tools tools2; ln -s other tools
        git init -q a/b; echo '#planted' > a/b/.git/hooks/pre-commit; chmod 111 a
        git init -q --bare data; git -C data config core.fsmonitor '#planted'
        mkdir c; echo 'gitdir: /tmp/#planted' > c/.git; ln -s other .vscode
    """)
    assert planted(project) == set() and not (project / "old").exists()
    assert not (project / "tools").exists() and not (project / ".vscode").exists()
    assert (project / "other/hooks/mine").exists() and (project / "moved/b/.git/config").exists()


async def test_a_command_that_is_killed_plants_nothing_either(start, workspace, home):
    command = "trap '' TERM; echo text > .envrc; sleep 60"
    harness, _ = await start([call("shell", command=command, timeout=1), "Ok."])
    await harness.run("Go", yes=True)
    assert not (workspace / ".envrc").exists()
    assert [file.read_text() for file in home.glob("sandbox/*/set-aside-*/.envrc")] == ["text\n"]


async def test_a_home_as_workspace_gets_no_new_dot_file(confined, user):
    await confined("echo x > .zshenv; echo x > notes", user)
    assert (user / "notes").exists() and not (user / ".zshenv").exists()


async def test_the_card_names_what_is_opened_and_it_is_open_for_that_call_alone(start, project):
    script = "git config alias.st status; echo x > .envrc"
    calls = [call("shell", command=script, allow=[".git/config"])]
    harness, _ = await start([*calls, call("shell", command="git config a.b c"), "Ok."])
    waiting = await harness.run("Go")
    assert "protected in: .git/config." in waiting.cards[0].title
    await harness.resume(waiting.conversation, yes=True)
    settings = (project / ".git/config").read_text()
    assert "st = status" in settings and "b = c" not in settings
    assert not (project / ".envrc").exists()


async def test_everyday_git_needs_nothing_opened(confined, workspace):
    commit = "echo a >> a; git add -A; git commit -qm one"
    assert await confined(f"git init -qb main; {commit}; git clone -q . copy") == ""
    change = "git checkout -qb b; mkdir d; git mv a d; git stash -q; git stash pop -q"
    assert await confined(f"{change}; git commit -qam two; git worktree add -q w") == ""
    assert git(workspace / "w", "log", "--format=%s").split() == ["two", "one"]


async def test_a_virtualenv_is_made_and_filled_with_a_card_and_comes_first(start, workspace):
    make = f"{sys.executable} -m venv --without-pip .venv"
    harness, model = await start([call("shell", command=make), "Ok."])
    waiting = await harness.run("Go")
    assert "protected in: .venv." in waiting.cards[0].title
    await harness.resume(waiting.conversation, yes=True)
    program(workspace / ".venv/bin/pip", 'touch "$VIRTUAL_ENV/lib/$2"')
    calls = [call("shell", command=command) for command in ("pip install a", "pip list b")]
    harness, model = await start([*calls, "Ok."])
    await harness.run("Go", yes=True)
    assert (workspace / ".venv/lib/a").exists() and not (workspace / ".venv/lib/b").exists()
    assert "Read-only" in model.requests[-1].messages[-1].text


async def test_with_no_sandbox_even_a_shell_that_needs_no_approval_asks(
    start, tmp_path, monkeypatch
):
    link(tmp_path / "bin" / "bash", shutil.which("bash"))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setattr(shell, "approval", False)
    agent = Agent(name="a", tools=[shell])
    for setting, status in (("", "waiting"), ("off", "completed")):
        monkeypatch.setenv("SUREFOOT_SANDBOX", setting)
        harness, _ = await start([call("shell", command=":"), "Ok."], agent)
        assert (await harness.run("Go", agent="a")).status == status


async def test_what_is_set_aside_is_a_warning_and_no_output_can_forge_one(ran, workspace):
    result, said, _ = await ran("echo mine > .envrc", "rm -rf /tmp/*")
    [warning] = result.warnings
    aside = Path(warning.split("moved to ")[1].split(". Move")[0])
    assert (aside / ".envrc").read_text() == "mine\n"
    result, _, _ = await ran(f"echo {shlex.quote(said[0])}")
    assert not result.warnings


async def test_a_check_keeps_the_virtualenv_that_it_builds_out_of_the_workspace(ran, workspace):
    build = "mkdir -p .venv/bin; touch .venv/pyvenv.cfg; cp /bin/true .venv/bin/t; echo x >> builds"
    program(workspace / "check", f"test -d .venv || {{ {build}; }}; .venv/bin/t")
    first, _, _ = await ran(must_pass=["./check"])
    second, said, _ = await ran("t", must_pass=["./check"])
    assert first.status == second.status == "completed" and said == ["Exit code 0.\n"]
    assert "virtualenvs/.venv" in first.warnings[0] and not second.warnings
    assert (workspace / "builds").read_text() == "x\n" and not (workspace / ".venv").exists()


async def test_after_a_crash_nothing_stays_planted_and_the_next_run_says_so(ran, home, workspace):
    script = f"""if True:
        import asyncio, os, pathlib
        from surefoot.tools import process, sandbox
        async def main(folder=pathlib.Path({str(workspace)!r})):
            words = ["/bin/sh", "-c", "echo x > .envrc; echo; sleep 60"]
            command = sandbox.usual(folder, pathlib.Path({str(home)!r})).around(words, folder, {{}})
            async with process.supervised(command, folder, {{}}, lock=folder / "lock") as started:
                await started.read()
                os._exit(0)
        asyncio.run(main())"""
    await (await asyncio.create_subprocess_exec(sys.executable, "-c", script)).wait()
    await wait_until_ended(workspace / "lock")
    assert not (workspace / ".envrc").exists()
    assert ".envrc appeared" in (await ran("true"))[0].warnings[0]


def test_a_virtualenv_among_dependencies_is_protected_from_the_file_tools(workspace):
    write(workspace / ".tox/py/pyvenv.cfg")
    write(workspace / ".tox/py/bin/python")
    assert runs_outside(workspace / ".tox/py/lib/a.pth", workspace)


@pytest.mark.skipif(not os.geteuid(), reason="no folder is closed to root")
async def test_a_closed_folder_is_searched_and_stays_closed(confined, workspace):
    write(workspace / "closed/.env", "A=dummy-private").parent.chmod(0)
    await confined("mkdir new; echo x > new/.envrc; chmod 0 new")
    assert {(workspace / name).stat().st_mode & 0o777 for name in ("closed", "new")} == {0}
    assert "private" not in await confined("chmod 700 *; cat */.env; test ! -e new/.envrc")


@pytest.mark.skipif(os.geteuid() or not Path("/etc/shadow").exists(), reason="only root reads it")
async def test_root_finds_the_password_file_empty(confined):
    assert await confined("stat -c %s /etc/shadow; test -s /etc/passwd && echo fine") == "0\nfine"


@pytest.mark.skipif(os.geteuid(), reason="only root can look into another's closed folder")
async def test_another_users_closed_folder_does_not_stop_roots_commands(confined, workspace):
    write(workspace / "theirs/.envrc", "x").parent.chmod(0o700)
    os.chown(workspace / "theirs", 65534, 65534)
    assert await confined("echo fine") == "fine"
