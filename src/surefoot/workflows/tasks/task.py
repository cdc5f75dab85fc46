"""What a task is, as it was pinned when it was created. Later applies do not change it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from surefoot.workflows import manifests as m
from surefoot.workflows.drivers import Provider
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
    left_out_before: dict[str, set[Provider]] = {}
    """By step, the drivers of the agents that the whole workflow has before it, and this lacks."""
    earlier_task: str | None = None
    """One in which a model had worked in the same folder."""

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

    @cached_property
    def order(self) -> dict[str, int]:
        """Each step's place in a cycle."""
        steps = flattened(sorted(self.spec.steps, key=is_guard))
        return {step.id: place for place, step in enumerate(steps)}

    @cached_property
    def within(self) -> dict[str, list[m.Step]]:
        """Each step, and then the chains around it."""
        found = {id: [step] for id, step in self.steps.items()}
        for chain in reversed(self.steps.values()):
            for link in flattened(chain.chain_steps):
                found[link.id].append(chain)
        return found

    @property
    def last_cycle(self) -> int | None:
        """The last that there can be, if the loop has a bound."""
        return 1 if self.spec.loop.mode == "once" else self.spec.loop.max_cycles

    def repeats(self, step: str) -> bool:
        return all(each.repeatable for each in self.within[step])

    def invariants(self, point: Checkpoint) -> list[InvariantStep]:
        return [
            InvariantStep(
                id=f"{each.name}@{point}",
                type="invariant",
                command=each.command,
                execution_profile=each.execution_profile,
                behavior=Behavior(side_effect_class="none"),
                invariant=each,
            )
            for each in self.spec.safety.invariants
            if point in each.check_at and each.command
        ]

    def isolates(self, segment: Sequence[m.Step]) -> bool:
        """Whether items that cross it together need a worktree each."""
        running = (x for x in flattened(segment) if not (x.chain_steps or x.running_builtin))
        writes = any(x.behavior.driver_requirements.workspace_access == "write" for x in running)
        asked = self.spec.item_isolation
        shared = isinstance(asked, dict) and asked.get("strategy") == "none"
        return writes and len(self.items) > 1 and not shared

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
