import sys
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option

from surefoot.client.options import group
from surefoot.client.text import printable, table
from surefoot.kernel.errors import SurefootError
from surefoot.workflows.commands import starting
from surefoot.workflows.commands.options import Layout, Output, Project, connect, pairs, show

if TYPE_CHECKING:
    from surefoot.client.http import Client

app = group("Run workflows as tasks, and look after them.")

# No task is ever `pending` or `restart_pending`, but scripts for c9r-io/orchestrator ask.
_STATUSES = (
    *("created", "running", "waiting", "paused", "interrupted"),
    *("completed", "failed", "cancelled", "pending", "restart_pending"),
)

TaskId = Annotated[str, Argument(help="A task's id, or the start of it.")]
Wait = Annotated[
    bool, Option("--wait", help="Stay to its end. Exit 0 if completed, 1 if failed, 3 if it waits.")
]


@app.command()
def create(
    name: Annotated[
        str | None, Option("--name", "-n", metavar="NAME", help="For `task list`.")
    ] = None,
    goal: Annotated[
        str, Option("--goal", "-g", metavar="TEXT", help="What the steps get as {goal}.")
    ] = "",
    project: Project = "default",
    workflow: Annotated[
        str | None,
        Option("--workflow", "-W", metavar="NAME", help="Needed if the project has several."),
    ] = None,
    workspace: Annotated[
        str | None,
        Option("--workspace", "-w", metavar="NAME", help="Needed if the project has several."),
    ] = None,
    target_file: Annotated[
        list[str] | None,
        Option("--target-file", "-t", metavar="FILE", help="Make this file an item."),
    ] = None,
    step: Annotated[list[str] | None, Option(metavar="ID", help="Run only these steps.")] = None,
    variables: Annotated[
        list[str] | None, Option("--set", metavar="KEY=VALUE", help="What the steps get as {KEY}.")
    ] = None,
    protect: Annotated[
        list[str] | None,
        Option(metavar="auto|GLOB", help="Files that no step may change to pass its checks."),
    ] = None,
    no_start: Annotated[bool, Option("--no-start", help="Leave it for `task start`.")] = False,
    wait: Wait = False,
) -> None:
    """Create a task, and start it."""
    new = {
        "name": name,
        "goal": goal,
        "project": project,
        "workflow": workflow,
        "workspace": workspace,
        "target_files": target_file or [],
        "steps": step or [],
        "variables": pairs("--set", variables or ()),
        "protect": protect or [],
        "start": not no_start,
    }
    with connect() as client:
        view = starting.create(client, new)
        if no_start:
            print(f"Task created: {view['task']['id']}")
        else:
            _enqueued(client, view, 0, wait)


@app.command()
def start(
    id: Annotated[str | None, Argument(help="A task's id, or the start of it.")] = None,
    latest: Annotated[
        bool, Option("--latest", help="This folder's newest that is not at work.")
    ] = False,
    wait: Wait = False,
) -> None:
    """Start a task that was only created."""
    with connect() as client:
        if latest and not id:
            id = starting.latest(client)
        if not id:
            raise SurefootError("Give ID or --latest.")
        starting.check(client, id)
        _resume(client, id, {}, wait)


@app.command()
def resume(
    id: TaskId,
    reset_blocked: Annotated[bool, Option("--reset-blocked", help="Retry blocked items.")] = False,
    rerun: Annotated[
        bool, Option("--rerun", help="Run again the interrupted steps whose outcome is unknown.")
    ] = False,
    skip: Annotated[bool, Option("--skip", help="Skip those steps.")] = False,
    skip_run: Annotated[
        list[str] | None, Option(metavar="RUN", help="Skip this one of them, from `task info`.")
    ] = None,
    wait: Wait = False,
) -> None:
    """Go on with a task. Nothing that has finished runs again."""
    if rerun and skip:
        raise SurefootError("Give --rerun or --skip. To skip only some steps, add --skip-run.")
    params: dict[str, Any] = {"reset_blocked": reset_blocked, "skip_run": skip_run or []}
    if rerun or skip:
        params["unknown"] = "rerun" if rerun else "skip"
    with connect() as client:
        starting.check(client, id)
        _resume(client, id, params, wait)


@app.command()
def retry(
    id: Annotated[
        str, Argument(help="An item's id, from `task info`. With --failed, or a task's.")
    ],
    failed: Annotated[
        bool, Option("--failed", help="Go on from the failed step, and repeat no finished one.")
    ] = False,
    force: Annotated[bool, Option("--force", "-f", help="Repeat finished steps too.")] = False,
    wait: Wait = False,
) -> None:
    """Go on from a failed step, or run an item's steps again."""
    if not (failed or force):
        raise SurefootError(
            "This runs finished steps again. Add --force to confirm it, "
            "or --failed to go on from the failed step."
        )
    with connect() as client:
        starting.check(client, id)
        kind = "tasks" if failed and "." not in id else "items"
        _again(client, kind, id, "retry", {"failed": failed}, wait)


@app.command()
def pause(id: TaskId) -> None:
    """End the steps at work, and keep the task for `resume`."""
    with connect() as client:
        print(f"Task paused: {client.call('POST', 'tasks', id, 'pause')['task']['id']}")


@app.command()
def cancel(id: TaskId) -> None:
    """End a task and its processes."""
    with connect() as client:
        print(f"Task cancelled: {client.call('POST', 'tasks', id, 'cancel')['task']['id']}")


@app.command("list")
def list_tasks(
    project: Annotated[
        str | None, Option("--project", "-p", metavar="NAME", help="Default: all projects.")
    ] = None,
    status: Annotated[
        str | None, Option("--status", "-s", metavar="STATUS", help="Such as running or failed.")
    ] = None,
    output: Output = Layout.table,
) -> None:
    """List tasks, newest first."""
    if (status := status and status.lower()) not in (None, *_STATUSES):
        raise SurefootError(f"{status!r} is not a status. Use {', '.join(_STATUSES)}.")
    with connect() as client:
        tasks = client.call("GET", "tasks", params=project and {"project": project})
    tasks = [task for task in tasks if status in (None, task["status"])]
    rows = [["ID", "NAME", "STATUS", "FINISHED", "FAILED", ""]]
    for task in tasks:
        counts = str(task["finished_items"]), str(task["failed_items"])
        steps = f"(failed steps: {task['failed_steps']})" if task["failed_steps"] else ""
        rows.append([task["id"][:8], task["name"], task["status"], *counts, steps])
    show(tasks, table(rows), output)


@app.command()
def info(id: TaskId, output: Output = Layout.table) -> None:
    """Print a task's status, items, runs and decisions."""
    from surefoot.workflows.commands.task_report import info_lines

    with connect() as client:
        view, log = client.call("GET", "tasks", id), client.call("GET", "tasks", id, "log")
    view["step_progress"] = view.pop("steps")
    view |= {"events": [x for x in log if not x["run"]], "graph_debug": None, "agent_states": []}
    show(view, "\n".join(info_lines(view)), output)


@app.command()
def logs(
    id: TaskId,
    tail: Annotated[
        int | None, Option("--tail", "-n", min=0, metavar="N", help="Only each run's last lines.")
    ] = None,
    follow: Annotated[bool, Option("--follow", "-f", help="Stay while the task advances.")] = False,
    timestamps: Annotated[
        bool, Option("--timestamps", help="Head each run with its time.")
    ] = False,
) -> None:
    """Print what each step's run said and did."""
    from surefoot.workflows.commands.task_report import LogPrinter

    printer = LogPrinter(timestamps)
    with connect() as client:
        id = client.call("GET", "tasks", id)["task"]["id"]
        log = client.call("GET", "tasks", id, "log")
        printer.print_by_run(log, tail)
        after = log[-1]["position"] if log else 0
        for item in client.follow(id, after) if follow else ():
            if item["type"] == "entry" and item["position"] > after:
                log = client.call("GET", "tasks", id, "log", params={"after": after})
                printer.print(log)
                after = max([item["position"], *(piece["position"] for piece in log)])
        task = client.call("GET", "tasks", id)["task"]
    printer.end_line()
    if task["reason"]:  # A broken condition, for one, stops a task outside any step's run.
        print(printable(f"Task {task['status']}. {task['reason']}"), file=sys.stderr)


def _resume(client: "Client", id: str, params: dict[str, Any], wait: bool) -> None:
    from surefoot.workflows.commands.task_choice import chosen

    if "unknown" not in params:
        params = params | chosen(client.call("GET", "tasks", id), params.get("skip_run", []))
    _again(client, "tasks", id, "resume", params, wait)


def _again(
    client: "Client", kind: str, id: str, verb: str, params: dict[str, Any], wait: bool
) -> None:
    after = client.call("GET", "tasks", id.partition(".")[0])["position"]
    _enqueued(client, client.call("POST", kind, id, verb, params=params), after, wait)


def _enqueued(client: "Client", view: Any, after: int, wait: bool) -> None:
    from surefoot.client.follow import EXIT_CODES
    from surefoot.client.http import server
    from surefoot.workflows.commands.task_follow import TaskFollower

    print(f"Task enqueued: {view['task']['id']}", flush=True)
    if wait or not server():
        code = TaskFollower(client).follow_task(view["task"]["id"], after)
        raise Exit(code if wait or code == EXIT_CODES["failed"] else 0)
