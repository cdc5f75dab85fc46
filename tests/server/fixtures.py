"""One server for all the tests of a folder, and a fresh scripted model for each."""

import os
import threading
from contextlib import ExitStack

import pytest
from server.served import Served

from surefoot.testing import LoopbackProvider


@pytest.fixture(scope="session")
def _served(tmp_path_factory):
    with Served(tmp_path_factory.mktemp("data")) as served:
        yield served


@pytest.fixture
def served(_served):
    yield _served
    _served.clear()


@pytest.fixture
def model(served):
    """Call it with a script. The server then uses that model."""
    with ExitStack() as stack:

        def model(script):
            served.use(provider := stack.enter_context(LoopbackProvider(script)))
            return provider

        yield model


@pytest.fixture
def served_on_each(database, home):
    """A server of the test's own, once on each database."""
    with Served(home, database_url=os.environ.get("SUREFOOT_DATABASE_URL", "")) as served:
        yield served


class Hold:
    """Keeps a script's reply back until the test lets it go."""

    def __init__(self):
        self.reached, self._released = threading.Event(), threading.Event()
        self.release = self._released.set

    def __call__(self, step):
        self.reached.set()
        self._released.wait()
        return step


@pytest.fixture
def hold():
    yield (hold := Hold())
    hold.release()
