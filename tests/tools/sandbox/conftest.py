import os
import subprocess

import pytest

from surefoot.tools.sandbox import Sandbox, unavailable


@pytest.fixture(autouse=True)
def _needs_a_sandbox():
    if reason := unavailable():
        pytest.skip(reason)


@pytest.fixture
def under_rules(home, workspace):
    """Runs a script under rules that only a workflow can declare, without starting one."""

    def under_rules(script, **rules):
        sandbox = Sandbox(workspace, home, **{"writable": [workspace], **rules})
        command = sandbox.around(["/bin/sh", "-c", script], workspace, os.environ)
        return subprocess.check_output(command, text=True).strip()

    return under_rules
