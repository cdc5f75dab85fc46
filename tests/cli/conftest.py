import pytest
from typer.testing import CliRunner

from surefoot.cli.app import app


@pytest.fixture
def invoke(home, workspace):
    """Runs a command in this process, to save its start. Returns stdout, or raises a refusal."""

    def invoke(*arguments, code=0):
        done = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        assert done.exit_code == code, done.output
        return done.stdout

    return invoke
