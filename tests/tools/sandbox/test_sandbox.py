import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from host_setup import git, link, program, write
from support import of_type, outcomes

from surefoot import SurefootError
from surefoot.testing import call


async def test_shell_and_must_pass_change_the_workspace_and_see_nothing_private(
    start, user, home, workspace
):
    write(home / "skills" / "s" / "note", "from-a-skill")
    look = f"cat ~/.ssh/id {home}/skills/s/note; ls {home}; touch made ~/stray /usr/stray"
    harness, model = await start([call("shell", command=look), "Ok."])
    hidden = f"test -e made -a ! -e ~/.ssh -a ! -e {home}/surefoot.db"
    result = await harness.run("Go", yes=True, must_pass=[hidden])
    [seen] = outcomes(model.requests[-1])
    assert result.status == "completed" and "No sandbox" not in result.cards[0].title
    assert "from-a-skill" in seen.text and "Read-only file system" in seen.text
    assert "dummy-private" not in seen.text and "surefoot.db" not in seen.text
    assert (home / "surefoot.db").exists() and not (user / "stray").exists()


async def test_no_process_in_sight_has_a_secret_in_its_environment(start, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgresql://me:dummy-secret@localhost/db")
    for name in ("SUREFOOT_TOKEN", "DB_PASS", "MYSQL_PWD", "GPG_PASSPHRASE", "GIT_CONFIG_VALUE_7"):
        monkeypatch.setenv(name, "dummy-secret")
    monkeypatch.setenv("FTP_PROXY", "http://me:dummy-secret@localhost")
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE):
        harness, model = await start([call("shell", command="cat /proc/*/environ"), "Ok."])
        await harness.run("Go", yes=True)
    [seen] = outcomes(model.requests[-1])
    assert "FTP_PROXY=http://localhost" in seen.text and "dummy-secret" not in seen.text


@pytest.mark.parametrize("cause", ["is off", "not installed", "uid map: Permission denied"])
async def test_with_no_sandbox_the_card_and_must_pass_say_so(
    start, tmp_path, monkeypatch, caplog, cause
):
    if cause == "is off":
        monkeypatch.setenv("SUREFOOT_SANDBOX", "OFF")
    else:
        link(tmp_path / "bin" / "bash", shutil.which("bash"))
        monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    if "uid map" in cause:
        program(tmp_path / "bin" / "bwrap", f"echo 'bwrap: setting up {cause}' >&2; exit 1")
    harness, _ = await start([call("shell", command="true"), "Ok."])
    [card] = (await harness.run("Go")).cards
    assert card.title.startswith("No sandbox") and cause in card.title

    harness, _ = await start(["Ok."])
    result = await harness.run("Go", must_pass=[": > ~/free", "true"], yes=True)
    assert result.status == "completed" and (Path.home() / "free").exists()
    notes = of_type(await harness.log(result.conversation), "noted")
    [noted] = [note for note in notes if note["topic"] == "sandbox.absent"]
    assert cause in noted["data"]["warning"] and caplog.text.count("No sandbox") == 1


async def test_a_workspace_inside_the_home_or_the_data_folder_is_all_that_shows(
    confined, user, home
):
    for outer in (user, home):
        write(outer / "a b" / "other" / "file")
        inner = write(outer / "a b" / "项目" / "file", "mine").parent
        seen = await confined("cat file; echo; ls ..; touch new", inner)
        assert seen.split() == ["mine", "项目"]
        assert (inner / "new").exists()


async def test_a_workspace_that_is_the_home_keeps_keys_and_data_hidden(confined, user, monkeypatch):
    data = write(user / "srv" / "data" / "token", "dummy-private").parent
    write(user / ".netrc", "dummy-private")
    monkeypatch.setenv("PATH", f"{program(user / '.local/bin/hi', 'echo hello').parent}:/usr/bin")
    script = "hi; cat .ssh/id .netrc srv/data/token; echo x >> .netrc; mv srv moved; touch new"
    seen = await confined(script, user, home=data)
    assert "hello" in seen and "dummy-private" not in seen
    assert (user / "new").exists() and (data / "token").exists()
    assert (user / ".netrc").read_text() == "dummy-private"


async def test_the_data_folder_cannot_be_the_workspace(confined, home):
    assert "is the data folder" in await confined("true", home)


async def test_a_home_behind_a_link_is_hidden_under_both_names(
    confined, user, tmp_path, monkeypatch
):
    link(tmp_path / "alias", user)
    monkeypatch.setenv("HOME", str(tmp_path / "alias"))
    assert await confined(f"cat ~/.ssh/id {user}/.ssh/id 2>&1 | grep -c 'No such file'") == "2"


async def test_toolchains_in_the_home_work_and_their_neighbours_stay_hidden(
    confined, user, workspace, monkeypatch
):
    program(user / ".pyenv/libexec/pyenv", "echo pyenv")
    program(user / ".pyenv/shims/shim", "exec ~/.pyenv/libexec/pyenv")
    write(user / ".nvm/v1/lib/node_modules/dependency", "nvm")
    program(user / ".nvm/v1/lib/node_modules/npm/cli", "cat ~/.nvm/v1/lib/*/dependency; echo")
    link(user / ".nvm/v1/bin/npm", "../lib/node_modules/npm/cli")
    for name in ("3.12.4", "3.13"):
        write(user / f"pythons/{name}/lib/os", name)
        program(user / f"pythons/{name}/bin/python3", f"cat ~/pythons/{name}/lib/os; echo")
    link(user / "pythons/3.12", user / "pythons/3.12.4")
    write(user / ".local/share/tools/t/lib/site")
    program(user / ".local/share/tools/t/bin/tool", "exec ~/.local/share/tools/t/bin/python")
    link(user / ".local/share/tools/t/bin/python", user / "pythons/3.12/bin/python3")
    link(user / ".local/bin/tool", user / ".local/share/tools/t/bin/tool")
    link(workspace / ".venv/bin/python", user / "pythons/3.13/bin/python3")
    program(user / ".cargo/bin/cargo", "echo cargo")
    for secret in (".cargo/credentials.toml", ".local/share/keyrings/login"):
        write(user / secret, "dummy-private")
    folders = (".pyenv/shims", ".nvm/v1/bin", ".local/bin", ".cargo/bin", "", "absent")
    monkeypatch.setenv("PATH", ":".join([*(str(user / each) for each in folders), "/usr/bin"]))

    seen = await confined("shim; npm; tool; .venv/bin/python; cargo; grep -r dummy-private ~")
    assert seen.split() == ["pyenv", "nvm", "3.12.4", "3.13", "cargo"]
    assert "Read-only" in await confined("touch ~/.pyenv/shims/new")


async def test_must_pass_runs_the_pytest_of_a_real_virtual_environment(
    start, workspace, monkeypatch
):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}:/usr/bin:/bin")
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    write(workspace / "test_it.py", "def test_it(tmp_path):\n    assert tmp_path.is_dir()\n")
    harness, _ = await start(["Done."])
    assert (await harness.run("Go", must_pass=["pytest -q"])).status == "completed"


async def test_links_left_in_the_workspace_uncover_nothing(
    confined, under_rules, user, workspace, monkeypatch
):
    program(user / "private/bin/deploy", "echo dummy-private")
    link(workspace / "bin", user / ".ssh")
    link(workspace / ".venv/bin/python", user / "private/bin/deploy")
    write(workspace / ".git", f"gitdir: {write(user / 'r/.git/worktrees/w/gitdir').parent}")
    monkeypatch.setenv("PATH", f"{workspace}/bin:{workspace}/.venv/bin:/usr/bin")
    assert await confined("find ~ -type f") == ""
    with pytest.raises(SurefootError, match="link out of the workspace"):
        under_rules("true", writable=[workspace / "bin"])


async def test_the_user_may_show_more(confined, user, monkeypatch):
    write(user / ".m2" / "jar", "shown")
    monkeypatch.setenv("SUREFOOT_SANDBOX_READABLE", "~/.m2:/no/such")
    assert await confined("cat ~/.m2/jar") == "shown"


async def test_git_commits_in_a_worktree_and_reads_from_a_subfolder(confined, user):
    main = write(user / "main" / "package" / "file").parents[1]
    for words in ("init", "add .", "commit -m first", "worktree add ../side"):
        git(main, *words.split())
    assert await confined("touch new; git add new; git commit -qm second", user / "side") == ""
    assert git(main, "log", "-1", "--format=%an %s", "side") == "A B second"
    assert "Read-only" in await confined(f"touch {main}/.git/hooks/pre-commit", user / "side")
    assert await confined("git status --short; git log --format=%s", main / "package") == "first"


async def test_git_commits_in_a_submodule_and_sees_no_other(confined, user):
    for words in ("init library", "-C library commit --allow-empty -m first", "init main"):
        git(user, *words.split())
    for name in ("模块 a", "other"):
        git(
            user / "main",
            "-c",
            "protocol.file.allow=always",
            "submodule",
            "add",
            "../library",
            name,
        )
    ours = user / "main" / "模块 a"
    assert (
        await confined("git commit --allow-empty -qm second; ls ../.git/modules", ours) == "模块 a"
    )
    assert git(ours, "log", "-1", "--format=%s") == "second"
    write(ours / ".git", "gitdir: ../.git/modules/other")
    assert await confined("ls -A ..", ours) == "模块 a"


async def test_git_settings_in_variables_do_not_break_git_with_no_sandbox(start, monkeypatch):
    for name, value in {"COUNT": "1", "KEY_0": "http.extraheader", "VALUE_0": "dummy"}.items():
        monkeypatch.setenv(f"GIT_CONFIG_{name}", value)
    monkeypatch.setenv("SUREFOOT_SANDBOX", "off")
    harness, _ = await start(lambda _: "Done.")
    assert (await harness.run("Go", must_pass=["git init"])).status == "completed"


def test_sockets_outside_are_out_of_reach_and_the_network_is_as_declared(
    user, under_rules, tmp_path
):
    def reaches(family, address, **rules):
        code = f"import socket; print(socket.socket({family}).connect_ex({address!r}))"
        return under_rules(f'{sys.executable} -S -c "{code}"', **rules) == "0"

    with socket.create_server(("127.0.0.1", 0)) as port, socket.socket(socket.AF_UNIX) as unix:
        unix.bind(path := str(tmp_path / "s"))
        unix.listen()
        assert reaches(socket.AF_UNIX, path, readable=[Path(path)])
        assert not reaches(socket.AF_UNIX, path)
        assert reaches(socket.AF_INET, port.getsockname())
        assert not reaches(socket.AF_INET, port.getsockname(), network=False)


async def test_the_script_of_a_linked_skill_can_be_run(start, home, tmp_path):
    (skill := tmp_path / "elsewhere" / "pdf").mkdir(parents=True)
    (skill / "go.sh").write_text("echo went")
    (home / "skills").mkdir()
    (home / "skills" / "pdf").symlink_to(skill)
    harness, model = await start([call("shell", command=f"sh {home}/skills/pdf/go.sh"), "Ok."])
    await harness.run("Go", agent="coder", yes=True)
    assert model.requests[-1].messages[-1].text == "Exit code 0.\nwent"
