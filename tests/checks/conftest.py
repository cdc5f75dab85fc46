import os
import sys
from pathlib import Path

import pytest
from support import turn_of

from surefoot.testing import call


@pytest.fixture
def project(workspace, monkeypatch):
    """Writes files into the workspace. pytest is on the PATH, without our own tests' plugins."""
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")

    def project(files):
        for path, text in files.items():
            (workspace / path).parent.mkdir(parents=True, exist_ok=True)
            (workspace / path).write_text(text)

    return project


@pytest.fixture
def attempt(start, project, monkeypatch):
    """A model writes these files, or deletes those that are None, and claims success.

    It is not reminded, as each reminder would run the check again.
    """
    monkeypatch.setattr("surefoot.agents.guarantees.must_pass.REMINDERS", 0)

    async def attempt(command, files, changes, **options):
        project(files)
        steps = [
            call("shell", command=f"rm {path}")
            if text is None
            else call("fs_write_file", path=path, content=text)
            for path, text in changes.items()
        ]
        harness, _ = await start(lambda request: [*steps, "All pass."][turn_of(request)])
        return await harness.run("Fix it.", must_pass=[command], yes=True, **options)

    return attempt
