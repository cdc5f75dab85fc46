"""Following a task until it can no longer advance."""

from surefoot.client.follow import EXIT_CODES, Follower
from surefoot.client.http import Client, Json, server
from surefoot.client.screen import Screen
from surefoot.workflows.commands.task_choice import how_to_choose


class _Steps(Screen):
    def show(self, item: Json) -> None:
        """Every move of a task is a rung of its guarantee, which is no news."""
        if item["type"] == "live" or item["event"]["type"] != "climbed":
            super().show(item)


class TaskFollower(Follower):
    def __init__(self, client: Client) -> None:
        super().__init__(client, choose=None, yes=False, as_json=False)
        self._screen = _Steps(streams=False)

    def follow_task(self, id: str, after: int) -> int:
        """Shows what comes `after` a position. Returns the exit code. Ctrl-C pauses the task."""
        if not server():
            self._screen.note(
                "No server is running, so this command stays while the task advances."
            )
        self._screen.start()
        try:
            self._settled(id, after)
        except KeyboardInterrupt:
            self._client.call("POST", "tasks", id, "pause")
        finally:
            self._screen.stop()
        view = self._client.call("GET", "tasks", id)
        task = view["task"]
        failed = f" Failed steps: {task['failed_steps']}." if task["failed_steps"] else ""
        for warning in view["warnings"]:
            self._screen.note(f"Warning: {' '.join(warning.split())}", "yellow")
        self._screen.note(f"Task {task['status']}.{failed} {task['reason'] or ''}".strip(), "bold")
        if task["status"] == "failed" and task["failed_steps"]:
            self._screen.note(f"Go on from there with: surefoot task retry {id[:8]} --failed")
        for line in how_to_choose(view):
            self._screen.note(line, "")
        for approval in view["approvals"]:
            self._screen.note(f"{approval['title']}\nAnswer with: surefoot resume {id} --yes", "")
        return EXIT_CODES.get(task["status"], EXIT_CODES["waiting"])
