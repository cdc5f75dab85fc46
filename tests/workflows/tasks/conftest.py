"""One real `surefoot serve` for all these tests, and a project of its own for each."""

import json
import signal
from contextlib import ExitStack
from itertools import count

import pytest
from server.served import Served
from support import wait_for

from surefoot.testing import LoopbackProvider

_projects = (f"project-{number}" for number in count())


class Server(Served):
    """Its PATH has none of the developer's coding CLIs, and its HOME is not its data folder."""

    def __init__(self, folder, **environment):
        self.user_home, data = folder / "home", folder / "data"
        self.user_home.mkdir()
        data.mkdir(exist_ok=True)
        super().__init__(data, token="the-servers-own")
        self.environment |= {"PATH": "/usr/bin:/bin", "HOME": str(self.user_home)} | environment

    def restart(self, **environment):
        self.process.send_signal(signal.SIGINT)
        self.process.wait()
        self.kill()
        self.environment |= environment
        self.start()


class Host:
    """A new project on a server, and the folder that its tasks work in."""

    def __init__(self, server, folder):
        folder.mkdir(exist_ok=True)
        self.server, self.folder, self.project = server, folder, next(_projects)

    def request(self, method, path, json=None, content=None, **params):
        params = {"project": self.project, **params}
        return self.server.api.request(method, path, params=params, json=json, content=content)

    def call(self, method, path, **options):
        answer = self.request(method, path, **options)
        assert answer.is_success, answer.text
        return answer.json() if answer.content else None

    def try_apply(self, *resources, **params):
        """A resource is YAML, or a kind, a name and a spec."""
        content = "\n---\n".join(r if isinstance(r, str) else document(*r) for r in resources)
        return self.call("POST", "/resources", content=content, folder=str(self.folder), **params)

    def apply(self, *resources):
        applied = self.try_apply(*resources)
        assert applied["errors"] == []
        return applied

    def define(self, steps, *resources, **spec):
        self.apply(manifest(steps, *resources, **spec))

    def try_start(self, **task):
        return self.request("POST", "/tasks", json={"project": self.project, **task})

    def start(self, **task):
        return self.call("POST", "/tasks", json={"project": self.project, **task})["task"]["id"]

    def settle(self, id):
        self.server.api.get(f"/conversations/{id}/events", params={"until_settled": True})
        return self.call("GET", f"/tasks/{id}")

    def run(self, **task):
        return self.settle(self.start(**task))

    def act(self, path, **params):
        return self.settle(self.call("POST", path, **params)["task"]["id"])

    def pieces(self, view):
        return self.call("GET", f"/tasks/{view['task']['id']}/log")

    def log(self, view):
        return "\n".join(piece["text"] for piece in self.pieces(view))

    def answer(self, view, answer):
        id, [approval] = view["task"]["id"], view["approvals"]
        self.call("POST", f"/conversations/{id}/cards/{approval['card']}", json={"answer": answer})
        return self.settle(id)

    def stored(self, store, key):
        return self.call("GET", f"/stores/{store}/entry", key=key)["value"]

    def lines(self, name, count=1):
        file = self.folder / name
        wait_for(lambda: file.exists() and len(file.read_text().splitlines()) >= count)
        return file.read_text().splitlines()

    def clear(self):
        for task in self.call("GET", "/tasks"):
            if task["status"] in ("running", "waiting"):
                self.call("DELETE", f"/conversations/{task['id']}")
        self.request("DELETE", f"/resources/project/{self.project}")


def document(kind, name, spec):
    envelope = {"apiVersion": "orchestrator.dev/v2", "kind": kind, "metadata": {"name": name}}
    return json.dumps(envelope | {"spec": spec})


def manifest(steps, *resources, place=None, **spec):
    """A workspace, a workflow with these steps, and the other resources."""
    steps = [{"type": step["id"], **step} for step in steps]
    workspace = "Workspace", "here", {"work_dir": ".", **(place or {"kind": "task"})}
    workflow = "Workflow", "flow", {"steps": steps, **spec}
    return "\n---\n".join(document(*each) for each in (workspace, workflow, *resources))


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def host(server, workspace):
    yield (host := Host(server, workspace))
    host.clear()


@pytest.fixture
def model(server):
    """Call it with a script. Until then, the server has no model that it could open."""
    with ExitStack() as stack:

        def model(script, server=server):
            provider = stack.enter_context(LoopbackProvider(script))
            # Messages, unlike Chat Completions, says which results are errors.
            form = {"model": "anthropic/claude-sonnet-5-5", "base_url": provider.url}
            server.api.put("/model", json=form).raise_for_status()
            stack.callback(lambda: server.api.put("/model", json={}).raise_for_status())
            return provider

        yield model


@pytest.fixture(scope="session")
def no_sandbox(server):
    """Why there can be no sandbox on this machine, or None."""
    profile = "ExecutionProfile", "box", {"mode": "sandbox"}
    errors = Host(server, server.user_home).try_apply(profile, dry_run=True)["errors"]
    return next((error["fix"] for error in errors if error["code"] == "sandbox_unavailable"), None)
