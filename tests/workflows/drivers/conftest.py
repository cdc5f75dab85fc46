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


@pytest.fixture
def project(tmp_path):
    """With secrets and a virtualenv, at a path that has the syntax of patterns in it."""
    project = tmp_path / "my [new] project (2)"
    files = {".env": "TOKEN=heron", "api/prod.env": "TOKEN=heron", ".env.example": "TOKEN=egret"}
    files |= {"py/pyvenv.cfg": "", "py/bin/python": "", "py/lib/site.py": ""}
    for name, text in files.items():
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).write_text(text)
    return project
