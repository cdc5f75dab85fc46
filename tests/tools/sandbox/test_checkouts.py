import pytest
from host_setup import git, program, write

HOOKS = ".pre-commit-config.yaml"


@pytest.fixture(autouse=True)
def _branches(user, workspace):
    """`other` changes one protected file and adds another. `plain` touches neither."""
    write(workspace / HOOKS, "1")
    write(workspace / "code", "1")
    for words in ("init -b main", "add .", "commit -m first", "branch plain", "checkout -b other"):
        git(workspace, *words.split())
    write(workspace / HOOKS, "2")
    write(workspace / ".vscode/settings.json", "2")
    for words in ("add .", "commit -m second", "checkout main"):
        git(workspace, *words.split())


@pytest.mark.parametrize(
    "command", ["git checkout other", "mkdir a; cd a && git merge other", "git cherry-pick other"]
)
async def test_the_card_asks_for_the_tracked_files_that_git_changes(ran, workspace, command):
    result, _, opened = await ran(command, "echo 2 > code; git commit -qam mine")
    assert opened == [f"{HOOKS}, .vscode"] and not result.warnings
    assert git(workspace, "show", "--format=", "--name-only") == "code"


async def test_it_asks_for_nothing_where_none_changes(ran):
    _, _, opened = await ran("git switch plain; git checkout -b new; git stash; git log other")
    assert not opened


async def test_an_edited_one_is_stashed_and_comes_back(ran, workspace):
    write(workspace / HOOKS, "edited")
    _, said, opened = await ran(f"git stash -q && cat {HOOKS}", "git stash pop -q")
    assert said[0].endswith("\n1") and opened == [HOOKS, HOOKS]
    assert (workspace / HOOKS).read_text() == "edited"


async def test_a_clone_is_whole_but_gets_no_hooks(ran, workspace):
    await ran("git clone -q . copy 2>&1; echo x > copy/.git/hooks/pre-commit")
    assert git(workspace / "copy", "status", "--short") == ""
    assert not (workspace / "copy/.git/hooks/pre-commit").exists()


async def test_tracking_a_branch_opens_the_settings_and_not_the_hooks(ran, workspace):
    git(workspace, "remote", "add", "origin", ".")
    git(workspace, "fetch", "origin")
    _, _, opened = await ran("git checkout -b f origin/main; touch .git/hooks/pre-commit")
    assert opened == [".git/config"] and git(workspace, "config", "branch.f.remote") == "origin"
    assert not (workspace / ".git/hooks/pre-commit").exists()


async def test_a_checkout_that_no_card_foresaw_is_reported_and_can_be_completed(ran, workspace):
    program(workspace / "update", "git checkout other")
    result, said, _ = await ran("./update", f"git restore {HOOKS} .vscode")
    assert "git went to another commit" in said[0] and len(result.warnings) == 2
    assert git(workspace, "status", "--short") == "?? update"
