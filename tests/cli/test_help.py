from importlib.metadata import version

import pytest
from typer.testing import CliRunner

from surefoot.cli.commands import app
from surefoot.kernel.errors import SurefootError


def said(*arguments):
    done = CliRunner().invoke(app, arguments, catch_exceptions=False, terminal_width=78)
    assert done.exit_code == 0, done.output
    return done.stdout


def test_version_prints_the_installed_version():
    assert said("--version") == f"surefoot {version('surefoot')}\n"


@pytest.mark.parametrize("group", ["agent", "config", "game", "store", "task"])
def test_no_summary_of_a_command_is_cut_short(group):
    assert "..." not in said(group, "-h").partition("Commands:")[2]


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["extract", "."], "is a folder. Name each file"),
        (["get", "tasks"], "Use `task list`"),
        (["get", "workflows", "-l", "a=b,team"], "--selector team has no value"),
        (["game", "host", "."], "has no game.json"),
    ],
)
def test_a_likely_slip_is_refused_with_the_next_step(home, workspace, arguments, advice):
    with pytest.raises(SurefootError, match=advice):
        said(*arguments)
