import os

from .repositories import IDENTITY, commit, git, plant, write


def diff_after(host, command, *resources):
    show = "if test -e {diff_path}; then cat {diff_path}; else printf %s {diff}; fi"
    host.define([{"id": "a", "command": command}, {"id": "b", "command": show}], *resources)
    view = host.run()
    assert view["task"]["status"] == "completed", host.log(view)
    return "".join(x["text"] for x in host.pieces(view) if x["stream"] == "stdout")


def test_the_diff_has_new_files_and_the_tasks_commits_but_no_secret(host):
    commit(host.folder, {"old": "one\n", ".gitignore": "*.log\n", "prod.env": "A=heron\n"})
    write(
        host.folder,
        {
            "新建 文件.py": "print('你好')\n",
            "picture": b"\0\1",
            "huge": "x\n" * 10**6,
            "debug.log": "ignored",
            ".env": "A=ibis",
            "id_rsa": "stork",
            "prod.env": "A=crane\n",
            "token": "egret",
        },
    )
    (host.folder / "link").symlink_to(".env")
    (host.folder / os.fsdecode(b"caf\xe9")).write_bytes(b"caf\xe9\n")
    command = f"echo two > old; git {' '.join(IDENTITY)} commit -qm Second old"
    diff = diff_after(host, command, ("SecretStore", "keys", {"data": {"A": "egret"}}))
    assert "-one\n+two" in diff and "+++ b/新建 文件.py\n@@ -0,0 +1,1 @@\n+print('你好')" in diff
    assert "b/picture differ" in diff and "2,000,000 bytes" in diff and len(diff) < 2000
    assert not [x for x in ("ignored", "heron", "ibis", "stork", "crane", "egret") if x in diff]


def test_the_diff_leaves_the_index_alone_and_runs_nothing_of_the_repositorys(host):
    commit(host.folder, {"old": "one\n", "touched": ""})
    plant(host.folder, host.folder / "ran")
    index = (host.folder / ".git" / "index").read_bytes()
    diff = diff_after(host, "echo two > old; echo three > new; touch touched")
    assert "+two" in diff and "+three" in diff and "touched" not in diff
    assert (host.folder / ".git" / "index").read_bytes() == index
    assert not (host.folder / "ran").exists()


def test_before_the_first_commit_every_file_is_new(host):
    write(host.folder, {"staged": "one\n"})
    git(host.folder, "init")
    git(host.folder, "add", ".")
    diff = diff_after(host, "echo two > new")
    assert "+one" in diff and "+two" in diff


def test_with_no_repository_the_diff_has_only_what_the_task_wrote(host):
    write(host.folder, {"diary": "private\n", ".gitignore": "out\n"})
    diff = diff_after(host, "echo two > new; echo three > out")
    assert "+two" in diff and "private" not in diff and "three" not in diff
