from importlib.metadata import version

import pytest


def test_version_prints_the_installed_version(cli):
    assert cli("--version").stdout == f"surefoot {version('surefoot')}\n"


@pytest.mark.parametrize("group", ["agent", "config", "game", "store", "task"])
def test_no_summary_of_a_command_is_cut_short(cli, group):
    assert "..." not in cli(group, "-h").stdout.partition("Commands:")[2]


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["get", "tasks"], "Use `task list`"),
        (["get", "workflows", "-l", "a=b,team"], "--selector team has no value"),
    ],
)
def test_a_likely_slip_is_refused_with_the_next_step(cli, arguments, advice):
    assert advice in cli(*arguments, code=1).stderr
