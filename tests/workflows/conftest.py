"""A test that uses the `clis` fixture runs, fixtures and all, where there is only loopback."""

import os
import shutil
import subprocess
import sys
import tempfile

import pytest

from . import clis as pinned

INSIDE = "PYTEST_LOOPBACK_ONLY"
NAMESPACE = [
    "unshare",
    "--map-root-user",
    "--net",
    "sh",
    "-c",
    'ip link set lo up && exec "$@"',
    "-",
]


@pytest.fixture
def clis(tmp_path_factory):
    assert os.environ.get(INSIDE), "Name `clis` as an argument, so that the test is re-run."
    return pinned.Clis(tmp_path_factory.mktemp("clis"))


def pytest_collection_modifyitems(items):
    if INSIDE not in os.environ:
        items[:] = [
            Rerun.of(item) if "clis" in getattr(item, "fixturenames", ()) else item
            for item in items
        ]


class Rerun(pytest.Item):
    """Stands in for a test, and runs it in a new pytest inside a network namespace."""

    @classmethod
    def of(cls, test):
        rerun = cls.from_parent(test.parent, name=test.name)
        for mark in test.own_markers:
            if mark.name not in ("asyncio", "parametrize"):
                rerun.add_marker(getattr(pytest.mark, mark.name)(*mark.args, **mark.kwargs))
        return rerun

    def setup(self):
        for program in ("npm", "unshare"):
            if not shutil.which(program):
                pytest.skip(f"the real CLIs need {program}")
        trial = subprocess.run([*NAMESPACE, "true"], capture_output=True, text=True)
        if trial.returncode:
            pytest.skip(f"the real CLIs need a network namespace: {trial.stderr.strip()}")
        pinned.install()

    def runtest(self):
        # Loading every installed plugin would take longer than most of these tests.
        plugins = ["--disable-plugin-autoload", "-p", "asyncio", "-p", "no:cacheprovider"]
        with tempfile.TemporaryDirectory() as scratch:
            command = [sys.executable, "-m", "pytest", "-q", *plugins, f"--basetemp={scratch}/t"]
            inner = subprocess.run(
                [*NAMESPACE, *command, self.nodeid],
                cwd=self.config.rootpath,
                env=os.environ | {INSIDE: "1"},
                capture_output=True,
                text=True,
                timeout=300,
            )
        if inner.returncode:
            pytest.fail(inner.stdout + inner.stderr, pytrace=False)

    def reportinfo(self):
        return self.path, 0, self.name
