"""What the commands that start a task do first. Each imports the client when it runs."""

from pathlib import Path
from typing import TYPE_CHECKING

from surefoot.kernel.errors import SurefootError

if TYPE_CHECKING:
    from surefoot.client.http import Client, Json

_STARTABLE = ("created", "paused", "interrupted")


def create(client: "Client", new: "Json") -> "Json":
    from surefoot.client.caller import require_same_environment, this_folder

    def workspace() -> Path | None:
        found = client.call("GET", "resources", "workspaces", params={"project": new["project"]})
        folders = {x["metadata"]["name"]: x["spec"].get("work_dir") for x in found}
        default = next(iter(folders)) if len(folders) == 1 else "default"
        return Path(folder) if (folder := folders.get(new["workspace"] or default)) else None

    if new["start"]:
        require_same_environment(client, workspace)
    return client.call("POST", "tasks", body=new, params=this_folder())


def check(client: "Client", id: str) -> None:
    """`id` is a task's, the start of one, or an item's."""
    from surefoot.client.caller import require_same_environment, workspace_of

    def workspace() -> Path:
        return workspace_of(client, client.call("GET", "tasks", id.partition(".")[0])["task"]["id"])

    require_same_environment(client, workspace)


def latest(client: "Client") -> str:
    """The id of this folder's newest task that can be started."""
    from surefoot.client.caller import this_folder

    elsewhere = ""
    for task in client.call("GET", "tasks"):
        if task["status"] in _STARTABLE:
            place = client.call(
                "GET", "conversations", task["id"], "workspace", params=this_folder()
            )
            if place["is_here"]:
                return task["id"]
            elsewhere = elsewhere or (
                f" To start the newest elsewhere, in {place['path']}: "
                f"surefoot task start {task['id'][:8]}"
            )
    raise SurefootError(f"There is no task to start in {Path.cwd()}.{elsewhere}")
