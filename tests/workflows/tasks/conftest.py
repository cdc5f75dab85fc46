import json
from contextlib import AsyncExitStack

import httpx2
import pytest
from support import until

from surefoot.harness.core import Setup, open_core
from surefoot.server.app import create_app


class Host:
    """The real API on a real engine, in this process."""

    def __init__(self, core, api, folder):
        self.core, self.api, self.folder = core, api, folder

    async def call(self, method, path, **options):
        answer = await self.api.request(method, path, **options)
        assert answer.is_success, answer.text
        return answer.json() if answer.content else None

    async def apply(self, *resources, **params):
        """A resource is YAML, or a kind, a name and a spec."""
        content = "\n---\n".join(r if isinstance(r, str) else document(*r) for r in resources)
        params = {"folder": str(self.folder), **params}
        applied = await self.call("POST", "/resources", params=params, content=content)
        assert applied["errors"] == []
        return applied

    async def define(self, steps, *resources, place=None, **spec):
        steps = [{"type": step["id"], **step} for step in steps]
        workspace = "Workspace", "here", {"work_dir": ".", **(place or {"kind": "task"})}
        await self.apply(workspace, ("Workflow", "flow", {"steps": steps, **spec}), *resources)

    async def start(self, **task):
        return (await self.call("POST", "/tasks", json=task))["task"]["id"]

    async def settle(self, id):
        await self.call("POST", "/resume", params={"id": id})
        await self.core.worker.takeover.settle(id)
        return await self.call("GET", f"/tasks/{id}")

    async def run(self, **task):
        return await self.settle(await self.start(**task))

    async def act(self, path, **params):
        return await self.settle((await self.call("POST", path, params=params))["task"]["id"])

    async def log(self, view):
        pieces = await self.call("GET", f"/tasks/{view['task']['id']}/log")
        return "\n".join(piece["text"] for piece in pieces)

    async def answer(self, view, answer):
        id, [approval] = view["task"]["id"], view["approvals"]
        path = f"/conversations/{id}/cards/{approval['card']}"
        await self.call("POST", path, json={"answer": answer})
        return await self.settle(id)

    async def lines(self, name, count=1):
        file = self.folder / name
        await until(lambda: file.exists() and len(file.read_text().splitlines()) >= count)
        return file.read_text().splitlines()


def document(kind, name, spec):
    envelope = {"apiVersion": "orchestrator.dev/v2", "kind": kind, "metadata": {"name": name}}
    return json.dumps(envelope | {"spec": spec})


@pytest.fixture
async def open_host(home, workspace, monkeypatch):
    """Closes the host before it, as a restart does. By default its model cannot be opened."""
    monkeypatch.setenv("PATH", "/usr/bin:/bin")
    async with AsyncExitStack() as stack:

        async def open_host(model="nobody/nothing"):
            await stack.aclose()
            core = await stack.enter_async_context(open_core(Setup(model=model)))
            api = httpx2.AsyncClient(
                transport=httpx2.ASGITransport(create_app(core, "token")),
                base_url="http://localhost/api",
                headers={"Authorization": "Bearer token"},
            )
            return Host(core, await stack.enter_async_context(api), workspace)

        yield open_host


@pytest.fixture
async def host(open_host):
    return await open_host()
