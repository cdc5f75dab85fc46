import json
import threading

import pytest
from cluster import Cluster
from support import cast, heard, wait_for

from surefoot.testing import LoopbackProvider, call


class Gate:
    """A step that the model holds back, the first time, until it is let through."""

    def __init__(self, step, later=None):
        self.reached, self.open = threading.Event(), threading.Event()
        self._first, self._later = step, later or step

    def __call__(self, _):
        if self.reached.is_set():
            return self._later
        self.reached.set()
        self.open.wait(120)
        return self._first


@pytest.fixture
def cluster(postgres, tmp_path):
    scripts = {}

    def script(request):
        return scripts[heard(request).split()[0]](request)

    with (
        LoopbackProvider(script) as provider,
        Cluster(tmp_path, postgres.database(), provider.url) as cluster,
    ):
        cluster.scripts, cluster.provider = scripts, provider
        yield cluster
    assert not any("Traceback" in node.said for node in cluster.nodes)


def servers(cluster, count):
    return [node.ready() for node in [cluster.start("serve") for _ in range(count)]]


def write(name, text):
    return call("fs_write_file", path=name, content=text)


def test_any_server_streams_a_run_and_another_carries_on_with_its_files_after_a_drain(cluster):
    gate = Gate(write("second.md", "Two"))
    steps = [write("first.md", "One"), gate, call("fs_read_file", path="first.md"), "Done."]
    cluster.scripts["Go"] = cast(main=steps)
    nodes = servers(cluster, 2)
    id = nodes[0].send("Go")
    gate.reached.wait(60)
    holder = cluster.holder(id)
    [other] = [node for node in nodes if node is not holder]

    with other.api.stream("GET", f"/conversations/{id}/events?until_settled=1") as stream:
        items = (json.loads(line[5:]) for line in stream.iter_lines() if line.startswith("data:"))
        next(items)
        holder.signal("SIGTERM")
        wait_for(lambda: "Draining" in holder.said)
        gate.open.set()
        items = list(items)
    assert holder.process.wait(60) == 0

    # The reply in flight was not abandoned, and the next machine could read what the first wrote.
    assert len(cluster.provider.requests) == 4
    assert "One" in heard(cluster.provider.requests[-1]).splitlines()[-1]
    assert other.result(id)["answer"] == "Done."
    assert [item["position"] for item in items if "position" in item] == list(range(2, 14))
    assert next((other.home / "workspaces").glob("*/second.md")).read_text() == "Two"


def test_a_frozen_workers_run_is_taken_over_and_it_starts_no_tool_when_it_wakes(cluster, tmp_path):
    gate = Gate(write("frozen.md", "No"), later=write("heir.md", "Yes"))
    cluster.scripts["Go"] = cast(main=[gate, "Done."])
    nodes = servers(cluster, 2)
    (folder := tmp_path / "shared").mkdir()
    id = nodes[0].send("Go", workspace=str(folder))
    gate.reached.wait(60)
    frozen = cluster.holder(id)
    [heir] = [node for node in nodes if node is not frozen]
    frozen.signal("SIGSTOP")
    gate.open.set()
    wait_for(lambda: heir.result(id)["status"] == "completed")

    frozen.signal("SIGCONT")
    heir.signal("SIGTERM")
    heir.process.wait(60)
    cluster.scripts["Again"] = cast(main="Back.")
    assert frozen.settle(frozen.send("Again"))["answer"] == "Back."
    assert [file.name for file in folder.iterdir()] == ["heir.md"]
