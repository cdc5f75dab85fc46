"""The verbs for resources. They print what those of c9r-io/orchestrator do."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option, Typer

from surefoot.client.text import printable
from surefoot.kernel.errors import SurefootError
from surefoot.workflows.commands import stores, tasks
from surefoot.workflows.commands.options import Layout, Output, Project, connect, pairs, show

app = Typer()
app.add_typer(tasks.app, name="task")
app.add_typer(stores.app, name="store")

DryRun = Annotated[bool, Option("--dry-run", help="Check it, and change nothing.")]


@app.command()
def init() -> None:
    """Make the data folder and its database. Other commands do so when they need to."""
    from surefoot.settings.environment import data_folder, variable

    with connect() as client:
        client.call("GET", "resources", "project")
    print(f"Orchestrator initialized at {variable('SERVER') or data_folder()}")


@app.command()
def apply(
    file: Annotated[str, Option("--file", "-f", metavar="FILE", help="A manifest; - is stdin.")],
    project: Annotated[
        str | None,
        Option("--project", "-p", metavar="NAME", help="Default: as each resource says."),
    ] = None,
    dry_run: DryRun = False,
    prune: Annotated[bool, Option("--prune", help="Delete what the file leaves out.")] = False,
) -> None:
    """Store the workflows and other resources of a YAML manifest.

    If one is refused, none is stored.
    """
    from surefoot.text.user_files import MAX_BYTES

    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as stream:
            content = stream.read(MAX_BYTES + 1)  # Enough for the server to refuse it.
    except OSError as error:
        raise SurefootError(f"Cannot read {file}: {error.strerror}.") from None
    options = {"file": file, "folder": str(Path.cwd()), "dry_run": dry_run, "prune": prune}
    with connect() as client:
        params = options | ({"project": project} if project else {})
        applied = _checked(client.call("POST", "resources", params=params, content=content))
    for change in applied["changes"]:
        action = f"would be {change['action']} (dry run)" if dry_run else change["action"]
        print(printable(f"{change['resource']} {action} (project: {change['project']})"))
    if not dry_run:
        print(f"configuration version: {applied['version']}")


@app.command()
def get(
    resource: Annotated[
        str, Argument(metavar="KINDS|KIND/NAME", help="Such as workflows, or workflow/hello.")
    ],
    project: Project = "default",
    selector: Annotated[
        str, Option("--selector", "-l", metavar="K=V,…", help="Only with these labels.")
    ] = "",
    output: Output = Layout.table,
) -> None:
    """Print the names of one kind of resource, or one resource."""
    kind, _, name = resource.partition("/")
    if kind.lower() in ("task", "tasks"):
        raise SurefootError("A task is not a resource. Use `task list` or `task info ID`.")
    wanted = pairs("--selector", filter(None, selector.split(",")))
    with connect() as client:
        found = client.call("GET", "resources", kind, params={"project": project})
    named = {
        one["metadata"]["name"]: one
        for one in found
        if wanted.items() <= one["metadata"].get("labels", {}).items()
    }
    if name and name not in named:
        raise SurefootError(f"There is no {resource} in project {project}.")
    show(named[name] if name else list(named), None, output)


@app.command()
def delete(
    resource: Annotated[str, Argument(metavar="KIND/NAME", help="Such as workflow/hello.")],
    project: Project = "default",
    force: Annotated[bool, Option("--force", "-f", help="Confirm it.")] = False,
    dry_run: DryRun = False,
) -> None:
    """Delete a resource that no other needs, or a whole project."""
    kind, _, name = resource.partition("/")
    if not name or not (force or dry_run):
        raise SurefootError("Name it as KIND/NAME, and add --force to confirm the deletion.")
    with connect() as client:
        params = {"project": project, "dry_run": dry_run}
        applied = _checked(client.call("DELETE", "resources", kind, name, params=params))
    for change in applied["changes"]:
        action = "would be deleted (dry run)" if dry_run else "deleted"
        print(printable(f"{change['resource']} {action}"))


def _checked(applied: Any) -> Any:
    from surefoot.workflows.manifests import Diagnostic

    for word, key in (("Warning", "warnings"), ("Error", "errors")):
        for diagnostic in applied[key]:
            print(printable(f"{word}: {Diagnostic(**diagnostic)}"), file=sys.stderr)
    if applied["errors"]:
        raise Exit(1)
    return applied
