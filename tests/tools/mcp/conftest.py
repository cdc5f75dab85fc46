import json
import sys
from pathlib import Path

import pytest


@pytest.fixture
def configure(home):
    def configure(**servers):
        (home / "mcp.json").write_text(json.dumps({"mcpServers": servers}))

    return configure


class Toy:
    def __init__(self, folder):
        self.folder = folder

    def entry(self, **more):
        words = ["-IS", str(Path(__file__).with_name("toy.py")), str(self.folder)]
        return {"command": sys.executable, "args": words, "autoApprove": True, **more}

    def offer(self, descriptions, schema=None):
        schema = schema or {"type": "object"}
        tools = [
            {"name": name, "description": text, "inputSchema": schema}
            for name, text in descriptions.items()
        ]
        (self.folder / "more.json").write_text(json.dumps(tools))

    @property
    def calls(self):
        return self._lines("calls")

    @property
    def pids(self):
        return [int(pid) for pid in self._lines("pids")]

    def _lines(self, name):
        file = self.folder / name
        return file.read_text().splitlines() if file.exists() else []


@pytest.fixture
def toy(tmp_path):
    (tmp_path / "toy").mkdir()
    return Toy(tmp_path / "toy")


@pytest.fixture
def shorten(monkeypatch):
    """Sets a wait that no setting reaches."""
    return lambda wait, seconds: monkeypatch.setattr(f"surefoot.tools.mcp.server.{wait}", seconds)
