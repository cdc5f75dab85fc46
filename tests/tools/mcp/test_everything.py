import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import npm_install
from workflows.conftest import NAMESPACE

PINNED = Path(__file__).with_name("everything")


@pytest.fixture
def installed():
    for program in ("npm", "unshare"):
        if not shutil.which(program):
            pytest.skip(f"the real server needs {program}")
    trial = subprocess.run([*NAMESPACE, "true"], capture_output=True, text=True)
    if trial.returncode:
        pytest.skip(f"the real server needs a network namespace: {trial.stderr.strip()}")
    npm_install(PINNED, "--ignore-scripts")


def test_the_reference_server_works_over_stdio_and_http(installed, tmp_path):
    """The cases share one pytest, which has only loopback: the server listens on every address."""
    plugins = ["--disable-plugin-autoload", "-p", "asyncio", "-p", "no:cacheprovider"]
    command = [sys.executable, "-m", "pytest", "-q", *plugins, f"--basetemp={tmp_path}/t"]
    inner = subprocess.run(
        [*NAMESPACE, *command, PINNED / "cases.py"], capture_output=True, text=True, timeout=300
    )
    assert inner.returncode == 0, inner.stdout + inner.stderr
