"""Making a task of a request and of the project's resources as they are now."""

import socket
import uuid
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ConfigDict, Field

from surefoot.checks.globs import Glob
from surefoot.kernel.errors import BadInput, NotFound
from surefoot.text.decoding import encodable
from surefoot.workflows import manifests as m
from surefoot.workflows.drivers import Provider
from surefoot.workflows.manifests.resources import WorkspaceSpec
from surefoot.workflows.tasks.task import Task, flattened, is_guard, item_id, scratch_folder
from surefoot.workflows.tasks.tickets import UNASSIGNED, active_tickets, documents

R = TypeVar("R", m.Workflow, m.Workspace)


class NewTask(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)

    project: str = m.DEFAULT_PROJECT
    name: str | None = Field(default=None, max_length=200, pattern=r"^[^\x00]*$")
    goal: str = ""
    workflow: str | None = None
    """Like `workspace`, it defaults to the project's only one, or the one called `default`."""
    workspace: str | None = None
    target_files: list[str] = []
    steps: list[str] = []
    """Run only these."""
    variables: dict[str, str] = {}
    protect: list[Glob] = []
    """Files that no step may change to pass its checks: `auto`, or globs."""
    start: bool = True


def build_task(new: NewTask, resources: Sequence[m.Resource], home: Path) -> Task:
    id = str(uuid.uuid4())
    workflow = _chosen(resources, m.Workflow, new.workflow, new.project)
    workspace = _chosen(resources, m.Workspace, new.workspace, new.project)
    place = workspace.spec
    if not place.work_dir:
        (own := scratch_folder(home, id) / "work").mkdir(parents=True)
        place = place.model_copy(update={"work_dir": str(own)})
    if not (folder := Path(place.work_dir)).is_dir():
        raise BadInput(
            f"Workspace {workspace.name}: {folder} is not a folder on {socket.gethostname()}. "
            "Put it back or, with several machines, mount it at that path on each."
        )
    place = place.model_copy(update={"work_dir": str(folder.resolve())})

    steps = [step for step in workflow.spec.steps if step.enabled]
    if unknown := set(new.steps) - {step.id for step in steps}:
        known = ", ".join(step.id for step in steps)
        raise BadInput(f"{workflow.name} has no step {min(unknown)!r}. It has: {known}.")
    steps = [step for step in steps if step.id in new.steps or not new.steps]
    capabilities = {step.capability for step in flattened(steps) if step.capability}
    agents = {one.name: one for each in capabilities for one in m.candidates(resources, each)}
    templates = m.by_name(resources, m.StepTemplate)
    profiles = m.by_name(resources, m.ExecutionProfile)
    policies = m.by_name(resources, m.RuntimePolicy).values()
    files = _files(new.target_files, steps, place)
    if garbled := [file for file in files if encodable(file) != file]:
        raise BadInput(f"The name of {garbled[0]!a} is not UTF-8. Rename the file.")
    return Task(
        id=id,
        name=new.name or workflow.name,
        goal=new.goal,
        project=new.project,
        workflow=workflow.name,
        workspace=workspace.name,
        spec=workflow.spec.model_copy(update={"steps": tuple(steps)}),
        place=place,
        agents=[agents[name] for name in sorted(agents)],
        prompts={s.id: templates[s.template].spec.prompt for s in flattened(steps) if s.template},
        runner=next((policy.spec.runner for policy in policies), None),
        variables=new.variables,
        items={item_id(id, number): file for number, file in enumerate(files, 1)},
        profiles={
            name: profiles[name].spec
            for each in (*flattened(steps), *workflow.spec.safety.invariants)
            if (name := each.execution_profile)
        },
        protect=tuple(new.protect),
        left_out_before=_left_out_before(workflow, steps, resources),
    )


def _left_out_before(
    workflow: m.Workflow, chosen: Sequence[m.Step], resources: Sequence[m.Resource]
) -> dict[str, set[Provider]]:
    """`--step test` is there to test what the agent before it wrote on another day."""
    kept = {step.id for step in flattened(chosen)}
    found, drivers = dict[str, set[Provider]](), set[Provider]()
    for step in flattened(sorted(workflow.spec.steps, key=is_guard)):
        if step.id in kept and drivers:
            found[step.id] = {*drivers}
        elif step.id not in kept and step.capability:
            drivers.update(x.spec.driver.provider for x in m.candidates(resources, step.capability))
    return found


def _chosen(resources: Sequence[m.Resource], kind: type[R], name: str | None, project: str) -> R:
    known, word = m.by_name(resources, kind), kind.__name__.lower()
    if found := known.get(name or (next(iter(known)) if len(known) == 1 else "default")):
        return found
    if not known:
        raise NotFound(f"Project {project} has no {word}. Apply one, or give another --project.")
    missing = f"has no {word} {name!r}" if name else f"has several {word}s"
    raise NotFound(f"Project {project} {missing}. Give --{word} one of: {', '.join(known)}.")


def _files(targets: list[str], steps: list[m.Step], place: WorkspaceSpec) -> list[str]:
    folder = Path(place.work_dir)
    if targets:
        return list(dict.fromkeys(_inside(folder, target) for target in targets))
    if place.kind == "task" or not any(step.runs_per_item for step in steps):
        return [UNASSIGNED]
    if any(s.builtin == "ticket_scan" for s in steps) and not any(s.id == "qa" for s in steps):
        return sorted(active_tickets(place)) or [UNASSIGNED]
    if found := [file for target in place.qa_targets for file in documents(folder / target)]:
        return list(dict.fromkeys(file.relative_to(folder).as_posix() for file in found))
    targeted = ", ".join(place.qa_targets)
    raise BadInput(f"There is no .md file under {targeted}. Add one, or give --target-file.")


def _inside(folder: Path, target: str) -> str:
    with suppress(OSError):  # The name is too long.
        if (path := folder / target).is_file() and (file := path.resolve()).is_relative_to(folder):
            return file.relative_to(folder).as_posix()
    raise BadInput(f"The target {target!r} is not a file in the workspace, {folder}.")
