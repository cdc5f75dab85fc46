import shutil

from cluster import Cluster
from support import wait_for

from .conftest import document

SLOW = "echo $PASS >> began; test -e go || exec sleep 600"


def test_a_task_needs_the_key_on_each_machine_and_runs_on_through_a_takeover(
    postgres, tmp_path, workspace
):
    agent = {"command": SLOW, "promptDelivery": "stdin", "env": [{"fromRef": "keys"}]}
    step = {"id": "slow", "type": "slow", "behavior": {"side_effect_class": "none"}}
    resources = [
        ("Workspace", "here", {"kind": "task", "work_dir": "."}),
        ("SecretStore", "keys", {"data": {"PASS": "hunter2"}}),
        ("Agent", "a", agent | {"capabilities": ["slow"]}),
        ("Workflow", "flow", {"steps": [step]}),
    ]
    manifest = "\n---\n".join(document(*resource) for resource in resources)
    (began := workspace / "began").touch()
    with Cluster(tmp_path, postgres.database(), "http://127.0.0.1:1/v1") as cluster:
        first, second = [node.ready() for node in [cluster.start("serve") for _ in range(2)]]
        first.api.post("/resources", params={"folder": str(workspace)}, content=manifest)
        assert "Copy that file" in second.api.post("/tasks", json={}).json()["detail"]
        shutil.copy(first.home / "secrets.key", second.home)

        id = second.api.post("/tasks", json={}).json()["task"]["id"]
        wait_for(began.read_text)
        holder = cluster.holder(id)
        [survivor] = {first, second} - {holder}
        holder.kill()
        (workspace / "go").touch()
        # Spares the wait for its lease.
        cluster.query("DELETE FROM workers WHERE id = %s RETURNING id", holder.id)

        def next_status():
            status = survivor.api.get(f"/tasks/{id}").json()["task"]["status"]
            return status != "running" and status

        assert wait_for(next_status) == "completed"
    assert began.read_text() == "hunter2\n" * 2
