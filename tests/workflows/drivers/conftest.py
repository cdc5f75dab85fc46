import pytest

from surefoot.workflows.drivers import DRIVERS, Job


class Heard:
    """A listener that keeps what it is told."""

    def __init__(self):
        self.events, self.sessions, self.asked = [], [], []
        self.answer = False

    async def event(self, event):
        self.events.append(event)

    async def session(self, id):
        self.sessions.append(id)

    async def permit(self, call):
        self.asked.append(call)
        return self.answer

    def of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]


@pytest.fixture
def heard():
    return Heard()


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "workspace").mkdir()
    return tmp_path / "workspace"


@pytest.fixture
def drive(folder, heard):
    def drive(provider, **fields):
        defaults = {"folder": folder, "environment": {"PATH": "/usr/bin:/bin"}, "prompt": "Go."}
        return DRIVERS[provider].run(Job(**defaults | fields), heard)

    return drive
