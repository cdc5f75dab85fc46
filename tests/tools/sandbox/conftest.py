import os
import re
import subprocess
from pathlib import Path

import pytest
from host_setup import write
from support import outcomes

from surefoot.testing import call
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


@pytest.fixture
def user(monkeypatch):
    """A home with a key in it."""
    monkeypatch.setenv("PATH", "/usr/bin:/bin")
    write(Path.home() / ".ssh" / "id", "dummy-private")
    write(Path.home() / ".gitconfig", "[user]\nname = A B\nemail = a@example.org\n")
    return Path.home()


@pytest.fixture
async def ran(user, start):
    """The result of a run with these commands, what each printed, and what the cards opened."""

    async def ran(*scripts, **options):
        harness, model = await start([*(call("shell", command=s) for s in scripts), "Ok."])
        result = await harness.run("Go", yes=True, **options)
        titles = [
            e["title"] for e in await harness.log(result.conversation) if e["type"] == "asked"
        ]
        opened = re.findall(r"protected in: (.*?)\. That", "\n".join(titles))
        return result, [outcome.text for outcome in outcomes(model.requests[-1])], opened

    return ran


@pytest.fixture
async def confined(user, start, workspace):
    """What an agent's command prints. If it could not be run, the reason."""

    async def confined(script, where=workspace, allow=(), **options):
        harness, model = await start([call("shell", command=script, allow=allow), "Ok."], **options)
        await harness.run("Go", workspace=where, yes=True)
        return re.sub(r"\AExit code \d+\.\s*", "", outcomes(model.requests[-1])[0].text)

    return confined
