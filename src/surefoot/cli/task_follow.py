"""Staying with a task until it can no longer advance."""

from surefoot.cli.client import Client, Json
from surefoot.cli.follow import Follower
from surefoot.cli.screen import Screen
from surefoot.environment import data_folder, variable
from surefoot.server import address

_EXIT_CODES = {"completed": 0, "failed": 1, "cancelled": 1}


def hosts_it() -> bool:
    return not (variable("SERVER") or address.served_at(data_folder()))


class _Steps(Screen):
    def show(self, item: Json) -> None:
        """Every move of a task is a rung of its guarantee, which is no news."""
        if item["type"] == "live" or item["event"]["type"] != "climbed":
            super().show(item)


class TaskFollower(Follower):
    def __init__(self, client: Client) -> None:
        super().__init__(client, choose=None, yes=False, as_json=False)
        self._screen = _Steps(streams=False)

    def stay(self, id: str) -> int:
        """Returns the exit code. Ctrl-C pauses the task."""
        if hosts_it():
            self._screen.note(
                "No server is running, so this command stays while the task advances."
            )
        self._screen.start()
        try:
            self._settled(id, 0)
        except KeyboardInterrupt:
            self._client.call("POST", "tasks", id, "pause")
        finally:
            self._screen.stop()
        view = self._client.call("GET", "tasks", id)
        task = view["task"]
        failed = f" Failed steps: {task['failed_steps']}." if task["failed_steps"] else ""
        self._screen.note(f"Task {task['status']}.{failed} {task['reason'] or ''}".strip(), "bold")
        for approval in view["approvals"]:
            self._screen.note(f"{approval['title']}\nAnswer with: surefoot resume {id} --yes", "")
        return _EXIT_CODES.get(task["status"], 3)
