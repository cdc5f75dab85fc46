"""A test that uses the `clis` fixture runs, fixtures and all, where there is only loopback.

One more pytest is started in a network namespace. It runs each such test when it is sent its id.
"""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager

import pytest
from _pytest.runner import runtestprotocol

from . import clis as pinned

INSIDE = "PYTEST_LOOPBACK_ONLY"
"""Set in the inner pytest, to its end of the socket."""
NAMESPACE = [
    "unshare",
    "--map-root-user",
    "--net",
    "sh",
    "-c",
    'ip link set lo up && exec "$@"',
    "-",
]
INNER = pytest.StashKey()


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


def pytest_runtestloop(session):
    if INSIDE not in os.environ:
        return None
    tests = {item.nodeid: item for item in session.items}
    with socket.socket(fileno=int(os.environ[INSIDE])) as outer, outer.makefile("rw") as lines:
        outer.set_inheritable(False)
        while line := lines.readline():
            # As the next item, the session keeps its fixtures and no others.
            reports = runtestprotocol(tests[json.loads(line)], log=False, nextitem=session)
            unusual = [(r.outcome, _text(r)) for r in reports if not r.passed]
            print(json.dumps(unusual), file=lines, flush=True)
    return True


def _text(report):
    return "\n".join([report.longreprtext, report.capstdout, report.capstderr, report.caplog])


@contextmanager
def inner_pytest(session):
    """Gives a function that runs a test in it, and returns the phases that did not pass."""
    files = sorted({str(item.path) for item in session.items if isinstance(item, Rerun)})
    plugins = ["-p", "no:cacheprovider"]
    ours, theirs = socket.socketpair()
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile("w+") as output:
        command = [sys.executable, "-m", "pytest", "-q", *plugins, f"--basetemp={scratch}/t"]
        with theirs:
            inner = subprocess.Popen(
                [*NAMESPACE, *command, *files],
                cwd=session.config.rootpath,
                env=os.environ | {INSIDE: str(theirs.fileno())},
                pass_fds=[theirs.fileno()],
                stdout=output,
                stderr=output,
            )

        def run(test):
            print(json.dumps(test), file=lines, flush=True)
            if answer := lines.readline():
                return json.loads(answer)
            output.seek(0)
            raise ConnectionError(f"The inner pytest ended.\n{output.read()}")

        ours.settimeout(300)
        try:
            with ours, ours.makefile("rw") as lines:
                yield run
            inner.wait(60)
        finally:
            inner.kill()
            inner.wait()


class Rerun(pytest.Item):
    """Stands in for a test, and has the inner pytest run it."""

    @classmethod
    def of(cls, test):
        rerun = cls.from_parent(test.parent, name=test.name)
        for mark in test.own_markers:
            if mark.name not in ("asyncio", "parametrize"):
                rerun.add_marker(getattr(pytest.mark, mark.name)(*mark.args, **mark.kwargs))
        return rerun

    def setup(self):
        if INNER in self.session.stash:
            return
        for program in ("npm", "unshare"):
            if not shutil.which(program):
                pytest.skip(f"the real CLIs need {program}")
        trial = subprocess.run([*NAMESPACE, "true"], capture_output=True, text=True)
        if trial.returncode:
            pytest.skip(f"the real CLIs need a network namespace: {trial.stderr.strip()}")
        pinned.install()
        stack = ExitStack()
        self.session.addfinalizer(stack.close)
        self.session.stash[INNER] = stack, stack.enter_context(inner_pytest(self.session))

    def runtest(self):
        stack, run = self.session.stash[INNER]
        try:
            unusual = run(self.nodeid)
        except OSError:  # It hung or died, so the next test starts another.
            del self.session.stash[INNER]
            stack.close()
            raise
        if failures := [text for outcome, text in unusual if outcome == "failed"]:
            pytest.fail("\n".join(failures), pytrace=False)
        if unusual:
            pytest.skip(unusual[0][1].strip())

    def reportinfo(self):
        return self.path, 0, self.name
