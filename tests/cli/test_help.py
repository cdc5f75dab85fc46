from importlib.metadata import version

import pytest

from surefoot.kernel.errors import SurefootError


def test_version_prints_the_installed_version(invoke):
    assert invoke("--version") == f"surefoot {version('surefoot')}\n"


@pytest.mark.parametrize("group", ["agent", "config", "game", "store", "task"])
def test_no_summary_of_a_command_is_cut_short(invoke, group):
    assert "..." not in invoke(group, "-h").partition("Commands:")[2]


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["get", "tasks"], "Use `task list`"),
        (["get", "workflows", "-l", "a=b,team"], "--selector team has no value"),
    ],
)
def test_a_likely_slip_is_refused_with_the_next_step(invoke, arguments, advice):
    with pytest.raises(SurefootError, match=advice):
        invoke(*arguments)
