import random
import re
import subprocess
from pathlib import Path
from venv import EnvBuilder

import pytest

from surefoot.testing import call
from surefoot.workflows.workspace.changes import Outcome
from surefoot.workflows.workspace.copying import MAX_IGNORED_BYTES
from surefoot.workflows.workspace.logs import logs_of
from surefoot.workflows.workspace.merge import Merge
from surefoot.workflows.workspace.worktree import Worktree

from .repositories import IDENTITY, commit, git, plant, write

LINES = "a\n1\n2\n3\nb\n"
TAG = "Signature: 8a477f597d28d172789f06886806bc55"
ITEMS = {"a": "", "b": ""}
MEET = "echo in >> met; until [ $(grep -c in met) -ge 2 ]; do sleep .02; done"
OURS = "Agent", "ours", {"driver": {"provider": "surefoot"}, "capabilities": ["edit", "plan"]}


def start(host, command, *resources, before=(), step=None, **spec):
    edit = {"id": "edit", "scope": "item", "command": command, **(step or {})}
    host.define([*before, edit], *resources, max_parallel=2, **spec)
    return host.start(target_files=[*ITEMS])


def run(host, command, *resources, **options):
    """Both items have begun before either ends."""
    return host.settle(start(host, f"{command}\n{MEET}", *resources, **options))


def worktrees(host, view):
    return [*(host.server.home / "tasks" / view["task"]["id"]).glob("worktrees/*")]


def test_edits_of_parallel_items_to_one_file_are_both_kept(host):
    commit(host.folder, {**ITEMS, "text": LINES})
    edit = "sed s/{rel_path}/{rel_path}!/ text > new; " + MEET + "; mv new {workspace_root}/text"
    view = host.settle(start(host, edit + "; rm {rel_path}; mkdir 空-{rel_path}"))
    assert view["task"]["status"] == "completed", host.log(view)
    assert view["warnings"] == []
    assert (host.folder / "text").read_text() == "a!\n1\n2\n3\nb!\n"
    assert {x.name for x in host.folder.glob("[!.]*")} == {"text", "met", "空-a", "空-b"}
    assert worktrees(host, view) == []


def test_an_item_sees_uncommitted_work_and_git_is_left_as_it_was(host):
    commit(host.folder, {**ITEMS, "text": LINES, ".gitignore": "out/\nnode_modules/\n"})
    write(host.folder, {"staged": "1", "text": "mine\n", "node_modules/x/y": "2", "out/old": "3"})
    git(host.folder, "add", "staged")
    before = git(host.folder, "for-each-ref"), (host.folder / ".git" / "index").read_bytes()
    seen = "cat text staged node_modules/x/y out/old; git status --short -- . ':!met'"
    save = f"touch new-{{rel_path}}; git add new-*; git {' '.join(IDENTITY)} commit -qm Mine"
    view = run(host, f"({seen}) > out/{{rel_path}}; echo {{rel_path}} > out/both; {save}")
    log = host.log(view)
    assert view["task"]["status"] == "completed", log
    assert host.lines("out/a") == host.lines("out/b") == ["mine", "123 M text", "?? staged"]
    kept = Path(re.search(r"This step's version is in (\S+)\.", log)[1])
    assert {*host.lines("out/both"), (kept / "out" / "both").read_text().strip()} == {"a", "b"}
    assert (host.folder / "new-a").exists() and "is on no branch" in log
    assert (git(host.folder, "for-each-ref"), (host.folder / ".git/index").read_bytes()) == before
    assert len(git(host.folder, "worktree", "list").splitlines()) == 1


def test_a_conflict_fails_the_step_changes_nothing_and_keeps_its_work(host):
    commit(host.folder, {**ITEMS, "文本": LINES})
    plant(host.folder, host.folder / "ran")
    view = run(host, "echo {rel_path} > 文本; touch only-{rel_path}")
    [failure] = [each["failure"] for each in view["runs"] if each["failure"]]
    [first], kept = host.lines("文本"), Path(re.search(r"changed are in (\S+)\.", failure)[1])
    [second] = {*ITEMS} - {first}
    assert view["task"]["status"] == "failed" and "[merge_conflict] 文本 changed" in failure
    assert [x.name for x in host.folder.glob("only-*")] == [f"only-{first}"]
    assert (kept / "文本").read_text() == f"{second}\n" and (kept / f"only-{second}").exists()
    assert not (host.folder / "ran").exists()


def test_failed_steps_are_merged_too_also_with_no_repository(host):
    write(host.folder, {**ITEMS, "text": LINES})
    view = run(host, "sed -i s/{rel_path}/tried/ text; mkdir __pycache__; trap 'exit 1' EXIT")
    assert host.lines("text") == ["tried", "1", "2", "3", "tried"]
    assert "Build output is not merged, and is discarded: __pycache__." in host.log(view)


@pytest.fixture
def merged(workspace, tmp_path):
    """Runs a command in a worktree, and gives the outcome and the names of the kept files."""
    files = {".gitignore": "data/\nnode_modules/\n", "target/CACHEDIR.TAG": TAG, "src/x": "x"}
    files |= {"a": "heron", "node_modules/x/y": "", "data/a": "old", "data/b": "", "data/c": "c"}
    write(workspace, files)
    for name in ("large", "larger"):
        with (workspace / "data" / name).open("wb") as file:
            file.truncate(MAX_IGNORED_BYTES + 1)

    def merged(command):
        worktree = Worktree(workspace, tmp_path / "worktrees" / "1", tmp_path / "data")
        worktree.create([Path("log")])
        subprocess.run(command, shell=True, cwd=worktree.folder, check=True)
        outcome = worktree.merge(tmp_path / "kept")
        worktree.remove()
        return outcome, {x.name for x in (tmp_path / "kept").rglob("*") if x.is_file()}

    return merged


@pytest.mark.parametrize(
    ("command", "named"),
    [
        ("mkdir ../archive; mv a ../archive", "../archive"),
        ("mv a ../../..", "../../../a"),
        ("mkdir target; mv a target; touch a", "target"),
        ("mkdir __pycache__; cp a __pycache__; rm a", "__pycache__"),
        ("rm -r node_modules; mkdir node_modules; mv a node_modules", "node_modules"),
        ("echo line >> log; mv log old; echo b > a", "log, old"),
    ],
)
def test_what_no_merge_can_bring_back_is_kept_and_fails_the_step(merged, command, named):
    outcome, kept = merged(command)
    assert outcome.failure.startswith(f"[not_merged] {named} ")
    assert "a" in kept and Path("a").read_text() == "heron"


def test_a_cache_that_may_hold_a_deleted_file_is_kept(merged):
    outcome, kept = merged("mkdir target; gzip < a > target/a.gz; rm a")
    assert (outcome.failure, kept) == (None, {"a.gz"}) and "target" in outcome.warnings[0]


def test_a_folder_does_not_become_a_cache_by_a_tag(merged):
    merged(f"mkdir out; touch out/CACHEDIR.TAG; echo {TAG} > src/CACHEDIR.TAG; echo y > src/x")
    assert Path("out").exists() and Path("src/x").read_text() == "y\n"


def test_work_in_a_large_ignored_folder_is_merged(merged):
    command = "sed -i s/old/new/ data/a; rm data/b data/larger; gzip data/c; mv data/large ."
    assert merged(command) == (Outcome(None), set())
    assert {x.name for x in Path("data").iterdir()} == {"a", "c.gz"}
    assert Path("data/a").read_text() == "new" and Path("large").lstat().st_size > MAX_IGNORED_BYTES


def test_a_write_to_a_linked_file_that_another_item_has_replaced_is_a_conflict(merged, workspace):
    there = workspace / "data" / "large"
    outcome, kept = merged(f"rm {there}; touch {there}; touch -d tomorrow data/large")
    assert outcome.failure.startswith("[merge_conflict] data/large") and kept == {"large"}


def test_only_an_untracked_file_that_is_only_appended_to_is_shared(workspace):
    commit(workspace, {"tracked": ""})
    command = """echo '>> Running' $((8 >> 1)) >>"日志 1"; : >> tracked >> .env >> ../up
        : >> {rel_path}; : > fresh; : >> fresh; date | tee -a {workspace_root}/logs/all
        : >> moved; mv moved elsewhere"""
    assert sorted(logs_of(command, workspace)) == [Path("logs/all"), Path("日志 1")]


def test_an_interrupted_step_goes_on_in_the_worktree_that_it_left(host):
    write(host.folder, ITEMS)
    command = "test -s {rel_path} || { echo half > {rel_path}; echo in >> met; sleep 300; }"
    id = start(host, command, step={"behavior": {"side_effect_class": "workspace_only"}})
    host.lines("met", 2)
    view = host.act(f"/tasks/{id}/pause")
    assert (host.folder / "a").read_text() == "" and str(worktrees(host, view)[0]) in host.log(view)
    assert host.act(f"/tasks/{id}/resume")["task"]["status"] == "completed"
    assert host.lines("a") == host.lines("b") == ["half"]


@pytest.mark.parametrize(
    "options",
    [
        {"item_isolation": {"strategy": "none"}},
        {"step": {"behavior": {"driverRequirements": {"workspaceAccess": "read"}}}},
    ],
)
def test_items_that_only_read_or_are_told_to_share_work_in_the_workspace(host, options):
    write(host.folder, ITEMS)
    view = host.settle(start(host, "pwd", **options))
    assert host.log(view).count(f"{host.folder}\n") == 2


def test_our_agent_and_its_check_use_the_items_code_with_the_shared_virtualenv(host, model):
    files = {"app/a": "", "app/b": "", "app/src/code_.py": "", ".gitignore": ".venv/\n"}
    commit(host.folder, files)
    venv = (folder := host.folder / "app") / ".venv"
    EnvBuilder(symlinks=True).create(venv)
    (next(venv.glob("lib/*/site-packages")) / "app.pth").write_text(str(folder / "src"))

    def reply(request):
        name = request.messages[0].text
        done = len(request.messages) > 1
        return "Done." if done else call("fs_write_file", path=f"src/new_{name}.py", content="")

    model(reply)
    host.folder = folder
    step = {"command": None, "template": "t"}
    step["behavior"] = {"mustPass": ["python -m new_{rel_path} && git ls-files | grep code_"]}
    template = "StepTemplate", "t", {"prompt": "{rel_path}"}
    view = host.settle(start(host, None, OURS, template, step=step))
    assert view["task"]["status"] == "completed", host.log(view)
    assert {x.name for x in folder.glob("src/*.py")} == {"code_.py", "new_a.py", "new_b.py"}


def test_a_confined_item_changes_no_hook_and_no_virtualenv_through_its_worktree(
    host, model, no_sandbox
):
    if no_sandbox:
        pytest.skip(no_sandbox)
    commit(host.folder, {**ITEMS, "hook.sh": ""})
    write(host.folder, {".venv/pyvenv.cfg": "", ".venv/lib/x": "", "node_modules/x/y": ""})
    (host.folder / ".git" / "hooks" / "pre-commit").symlink_to("../../hook.sh")
    model(["Planned."])
    tries = "echo x > hook.sh; touch .venv/lib/a.pth .venv/b.pth node_modules/x/{rel_path}"
    view = run(host, tries, OURS, before=[{"id": "plan", "scope": "task"}])
    assert host.lines("met") == ["in", "in"], host.log(view)
    assert (host.folder / "hook.sh").read_text() == "" and not [*host.folder.rglob("*.pth")]
    assert (host.folder / "node_modules" / "x" / "a").exists()


def random_tree(rng, folder, start=None):
    """Files, folders and links, under so few names that two trees often collide."""
    tree = dict(start or {})
    for _ in range(rng.randint(1, 4)):
        name = "/".join(rng.choices("xyz", k=rng.randint(1, 2)))
        tree = {k: v for k, v in tree.items() if not (k.startswith(name) or name.startswith(k))}
        tree |= rng.choice([{}, {name: "link"}, {name: f"{rng.random()}"}, {name: "same"}])
    folder.mkdir(parents=True)
    write(folder, tree)
    for name in (name for name, content in tree.items() if content == "link"):
        (folder / name).unlink()
        (folder / name).symlink_to(folder.parent / "outside")
    return tree


def test_a_merge_with_no_conflict_has_every_change_of_both_sides(tmp_path):
    rng, clean = random.Random(1), 0
    for place in (tmp_path / str(number) for number in range(120)):
        base = random_tree(rng, place / "base")
        theirs, ours = (random_tree(rng, place / name, base) for name in ("theirs", "ours"))
        (place / "outside").mkdir()
        merge = Merge(place / "base", place / "theirs", place / "ours", lambda name: True)
        if merge.conflicts:
            continue
        merge.apply()
        clean += 1
        found = {
            str(x.relative_to(place / "ours")): "link" if x.is_symlink() else x.read_text()
            for pattern in ("*", "*/*")
            for x in (place / "ours").glob(pattern)
            if x.is_symlink() or x.is_file()
        }
        changed = [
            {name: side.get(name) for name in {*base, *side} if base.get(name) != side.get(name)}
            for side in (theirs, ours)
        ]
        assert all(found.get(name) == content for x in changed for name, content in x.items())
        assert found == {k: v for k, v in (base | changed[0] | changed[1]).items() if v}
        assert not [*(place / "outside").iterdir()]
    assert 40 < clean < 120
