"""A real `surefoot serve` process, and a client of it."""

import json
import os
import re
from pathlib import Path
from tempfile import NamedTemporaryFile

import httpx2
from forked import Forked
from support import wait_for


class Served:
    def __init__(self, home: Path, *arguments, **variables):
        self.home = home
        self.port = 0
        self._arguments = arguments
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(home),
            "HF_HUB_OFFLINE": "1",  # A test that loses its model must not download one.
            "SUREFOOT_HOME": str(home),
        } | {f"SUREFOOT_{name.upper()}": value for name, value in variables.items()}

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        """Again on the same port, if it has run before."""
        self._log = NamedTemporaryFile()  # noqa: SIM115
        log, command = Path(self._log.name), ["serve", "--port", self.port, *self._arguments]
        self.process = Forked(command, env=self.environment, cwd=self.home, stdout=log, stderr=log)

        def announced():
            assert self.process.poll() is None, self.said
            return re.search(r"Open ((http://[^/]+:(\d+))/\?token=(\S+))\n", self.said)

        found = wait_for(announced, 120)
        self.link, self.url, self.port, self.token = found.groups()
        self.headers = {"Authorization": f"Bearer {self.token}"}
        self.api = httpx2.Client(base_url=f"{self.url}/api", headers=self.headers, timeout=60)

    @property
    def said(self):
        return Path(self._log.name).read_text()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.api.close()

    def use(self, provider):
        form = {"model": "anthropic/claude-sonnet-5-5", "base_url": provider.url}
        self.api.put("/model", json=form).raise_for_status()

    def upload(self, name, text):
        return self.api.post("/attachments", params={"name": name}, content=text).json()["id"]

    def send(self, text="", **message):
        sent = self.api.post("/conversations", json={"text": text, **message})
        return sent.raise_for_status().json()["conversation"]

    def settle(self, conversation):
        self.api.get(f"/conversations/{conversation}/events", params={"until_settled": True})
        return self.api.get(f"/conversations/{conversation}").json()

    def run(self, text="", **message):
        return self.settle(self.send(text, **message))

    def start_task(self, folder, steps, **task):
        """Of a workflow with these steps. Our own agent takes those that have no command."""
        steps = [{"type": step["id"], "scope": "task", **step} for step in steps]
        agent = {"driver": {"provider": "surefoot"}, "capabilities": [s["id"] for s in steps]}
        specs = {
            "Workspace": {"kind": "task", "work_dir": "."},
            "Agent": agent,
            "Workflow": {"steps": steps},
        }
        envelope = {"apiVersion": "orchestrator.dev/v2", "metadata": {"name": "delivery"}}
        documents = [json.dumps({**envelope, "kind": k, "spec": v}) for k, v in specs.items()]
        manifest = "\n---\n".join(documents)
        applied = self.api.post("/resources", params={"folder": str(folder)}, content=manifest)
        assert applied.json()["errors"] == []
        return self.api.post("/tasks", json=task).raise_for_status().json()

    def clear(self):
        for listing in self.api.get("/conversations").json() + self.api.get("/tasks").json():
            self.api.delete(f"/conversations/{listing['id']}").raise_for_status()
