import os
import time

from host_setup import link, write


async def test_a_file_that_is_moved_out_stays_or_can_be_found(confined, home, workspace):
    refused = ["~/archive", "~", "~/.ssh", "/run", "/dev", str(home)]
    kept = ["/tmp", "/var/tmp/a", "/dev/shm", "$TMPDIR", "~/.cache/a", "../beside"]
    moves = dict(enumerate(refused + kept))
    for n in moves:
        write(workspace / f"old{n}", f"text{n}")
    said = await confined("; ".join(f"mkdir -p {to}; mv old{n} {to}/" for n, to in moves.items()))

    assert {file.name for file in workspace.iterdir()} == {f"old{n}" for n in range(len(refused))}
    assert "/tmp/old6" in said and f"{home}/sandbox/workspace-" in said and "`allow`" in said
    later = [f"{to}/old{n}" for n, to in moves.items() if to in kept]
    assert await confined(f"cat {' '.join(later)}") == "".join(f"text{n}" for n in range(6, 12))
    assert len(list(home.glob("sandbox/**/old*"))) == len(kept)


async def test_a_hidden_file_takes_no_writes(confined, user):
    write(user / ".netrc", "dummy-private")
    write(user / "old", "text")
    await confined("cat old > .netrc && rm old; mv old .netrc; mv old .ssh/", user)
    assert (user / "old").exists() and (user / ".netrc").read_text() == "dummy-private"


async def test_each_workspace_has_its_own_tmp_and_an_unused_one_is_deleted(confined, user, home):
    await confined("echo mine > /tmp/note")
    [first] = home.glob("sandbox/*/")
    assert "No such file" in await confined("cat /tmp/note", write(user / "b" / "file").parent)
    assert (first / "tmp" / "note").exists()
    os.utime(first, (long_ago := time.time() - 31 * 86_400, long_ago))
    await confined("true", write(user / "c" / "file").parent)
    assert not first.exists()


async def test_a_link_left_in_a_kept_folder_leads_no_mount_astray(
    confined, user, home, workspace, monkeypatch
):
    await confined("true")
    [cache] = home.glob("sandbox/*/home+.cache")
    link(cache / "shown", workspace)
    write(user / ".cache/shown/deeper/file", "shown")
    monkeypatch.setenv("SUREFOOT_SANDBOX_READABLE", "~/.cache/shown/deeper")
    assert await confined("cat ~/.cache/shown/deeper/file; ls") == "shown"


def test_downloaded_packages_are_there_offline_and_credentials_are_not(user, under_rules):
    packages = (".cargo/registry/a", ".cargo/git/a", "go/pkg/mod/a", ".m2/repository/a")
    for name in (*packages, ".cargo/config.toml"):
        write(user / name, "package\n")
    for name in (".cargo/credentials.toml", ".m2/settings.xml", ".npmrc"):
        write(user / name, "password = dummy-private\n")
    script = "grep -rh . ~; echo changed > ~/go/pkg/mod/a; true"
    assert under_rules(script, network=False).split() == ["package"] * 5
    assert (user / "go/pkg/mod/a").read_text() == "package\n"
