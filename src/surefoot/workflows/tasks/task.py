"""What a task is, as it was pinned when it was created. Later applies do not change it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from surefoot.workflows import manifests as m
from surefoot.workflows.manifests.resources import ExecutionProfileSpec, Runner, WorkspaceSpec
from surefoot.workflows.manifests.workflow import Behavior, Checkpoint, Invariant, WorkflowSpec
from surefoot.workflows.tasks.tickets import active_tickets


class InvariantStep(m.Step):
    """An invariant at one checkpoint, which is run like any other command."""

    invariant: Invariant


class Task(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    id: str
    name: str
    goal: str
    project: str
    workflow: str
    workspace: str
    spec: WorkflowSpec
    place: WorkspaceSpec
    agents: list[m.Agent]
    prompts: dict[str, str]
    runner: Runner | None
    variables: dict[str, str]
    items: dict[str, str]
    """Each item's id and file."""
    profiles: dict[str, ExecutionProfileSpec] = {}
    protect: tuple[str, ...] = ()
    """Added to each step's `behavior.protect`."""

    @property
    def folder(self) -> Path:
        return Path(self.place.work_dir)

    @property
    def first_item(self) -> str:
        """The item that stands in where a task step needs one."""
        return next(iter(self.items))

    @cached_property
    def steps(self) -> dict[str, m.Step]:
        """All that may run: also those in chains, and the invariants."""
        points: list[Checkpoint] = ["before_cycle", "after_implement", "before_complete"]
        invariants = [step for point in points for step in self.invariants(point)]
        return {step.id: step for step in [*flattened(self.spec.steps), *invariants]}

    def invariants(self, point: Checkpoint) -> list[InvariantStep]:
        return [
            InvariantStep(
                id=f"{each.name}@{point}",
                type="invariant",
                command=each.command,
                behavior=Behavior(side_effect_class="none"),
                invariant=each,
            )
            for each in self.spec.safety.invariants
            if point in each.check_at and each.command
        ]

    def tickets(self) -> dict[str, list[str]]:
        """Each item's active tickets, as they are in the workspace now."""
        found = active_tickets(self.place)
        return {item: found.get(file, []) for item, file in self.items.items()}


def flattened(steps: Sequence[m.Step]) -> Iterator[m.Step]:
    for step in steps:
        if step.enabled:
            yield step
            yield from flattened(step.chain_steps)


def is_guard(step: m.Step) -> bool:
    return step.is_guard or step.builtin == "loop_guard"


def item_id(task: str, number: int) -> str:
    return f"{task[:8]}.{number}"


def scratch_folder(home: Path, task: str) -> Path:
    """Its locks, its long values and, where the Workspace names none, its work folder."""
    return home / "tasks" / task
