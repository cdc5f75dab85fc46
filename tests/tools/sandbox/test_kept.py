import os
import time
from pathlib import Path

from host_setup import link, write


async def test_a_file_that_is_moved_out_stays_or_can_be_found(confined, home, workspace):
    refused = ["~/archive", "~", "~/.ssh", "/run", "/dev", str(home)]
    kept = ["/tmp", "/var/tmp/a", "/dev/shm", "$TMPDIR", "~/.cache/a", "../beside"]
    moves = dict(enumerate(refused + kept))
    for n in moves:
        write(workspace / f"old{n}", f"text{n}")
    said = await confined("; ".join(f"mkdir -p {to}; mv old{n} {to}/" for n, to in moves.items()))

    assert {file.name for file in workspace.iterdir()} == {f"old{n}" for n in range(len(refused))}
    assert all(str(file) in said for file in home.glob("sandbox/**/old*")) and "`allow`" in said
    later = [f"{to}/old{n}" for n, to in moves.items() if to in kept]
    assert await confined(f"cat {' '.join(later)}") == "".join(f"text{n}" for n in range(6, 12))
    assert len(list(home.glob("sandbox/**/old*"))) == len(kept)


async def test_a_hidden_file_takes_no_writes(confined, user):
    write(user / ".netrc", "dummy-private")
    write(user / "old", "text")
    await confined("cat old > .netrc && rm old; mv old .netrc; mv old .ssh/", user)
    assert (user / "old").exists() and (user / ".netrc").read_text() == "dummy-private"


async def test_each_workspace_has_its_own_tmp_and_only_unused_caches_expire(confined, user, home):
    await confined("echo mine | tee /tmp/note ~/.config/note ~/.cache/note")
    [first] = home.glob("sandbox/*/")
    assert "No such file" in await confined("cat /tmp/note", write(user / "b" / "file").parent)
    assert (first / "tmp" / "note").exists()
    os.utime(first, (long_ago := time.time() - 31 * 86_400, long_ago))
    await confined("true", write(user / "c" / "file").parent)
    assert {note.parent.name for note in first.glob("*/note")} == {"tmp", "home+.config"}


async def test_the_user_is_told_where_a_file_went_and_it_never_expires(ran, user, home, workspace):
    for name in ("a", "b", "c", "d/e", "back"):
        write(workspace / name, f"text of {name}")
    result, _, _ = await ran(
        "mkdir -p /tmp/out/x/y/z; cp c /var/tmp/; mv back /tmp/",
        "mv a /tmp/out/x/y/z/renamed; mv b ~/.cache/; rm c; mv /tmp/back .",
        "tar cf /dev/shm/d.tar d && rm -r d",
    )
    [store] = home.glob("sandbox/*/")
    os.utime(store, (long_ago := time.time() - 31 * 86_400, long_ago))
    await ran("true", workspace=write(user / "other" / "file").parent)
    places = {w.split()[0]: Path(w.split()[-1][:-1]) for w in result.warnings}
    assert {name: place.name for name, place in places.items() if place.exists()} == {
        "a": "renamed",
        "b": "b",
        "c": "c",
        "d/e": "d.tar",
    }
    assert len(result.warnings) == 4


async def test_temporary_files_and_checks_leave_no_word_and_no_mount_point(ran, home, workspace):
    write(workspace / "old", "text")
    write(workspace / "moved", "more text")
    script = "cp moved /tmp/; echo temp > $(mktemp -d)/file; rm old; mv moved renamed"
    result, said, _ = await ran(script, must_pass=["true"])
    assert said == ["Exit code 0.\n"] and not result.warnings
    assert not [*home.glob("sandbox/**/surefoot-check-*")]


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
