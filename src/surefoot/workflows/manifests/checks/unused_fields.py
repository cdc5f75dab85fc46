"""Warnings about fields that work in general, and have no effect where they stand."""

from collections.abc import Iterator, Sequence

from surefoot.workflows.manifests.agent import AgentSpec
from surefoot.workflows.manifests.checks.fields import Findings
from surefoot.workflows.manifests.diagnostics import FieldPath, Finding
from surefoot.workflows.manifests.resources import ExecutionProfileSpec, Resource, candidates
from surefoot.workflows.manifests.workflow import Step, WorkflowSpec


def in_agent(spec: AgentSpec) -> Findings:
    if spec.driver.provider != "shell" and spec.prompt_delivery != "arg":
        yield _unused(("spec", "promptDelivery"), f"with the {spec.driver.provider} driver")


def in_profile(spec: ExecutionProfileSpec) -> Findings:
    for field in spec.model_dump(exclude_defaults=True) if spec.mode == "host" else ():
        yield _unused(("spec", field), "with `mode: host`", "Set `mode: sandbox`.")


def in_workflow(spec: WorkflowSpec, resources: Sequence[Resource]) -> Findings:
    steps = list(_enabled(spec.steps, ("spec", "steps")))
    for path, step, top in steps:
        yield from _in_step(path, step)
        yield from _in_place(path, step, top)
        yield from _tool_hosting(path, step, resources)
    yield from _stall_timeouts(spec, [(path, step) for path, step, _ in steps], resources)

    loop, at = spec.loop, ("spec", "loop")
    if loop.mode == "once":
        given = {
            "max_cycles": (loop.max_cycles or 1) > 1,
            "convergence_expr": loop.convergence_expr,
        }
        for field in filter(given.get, given):
            yield _unused((*at, field), "on a loop that runs once", "Set `mode`.")

    implements = any("implement" in (step.id, step.type) for _, step, _ in steps)
    for index, invariant in enumerate(spec.safety.invariants):
        if set(invariant.check_at) <= (set() if implements else {"after_implement"}):
            path = ("spec", "safety", "invariants", index, "check_at")
            message = f"The workflow reaches no point where `{invariant.name}` is checked."
            yield Finding(path, "not_supported", message, "Add `before_complete`.", refuses=False)


def _enabled(
    steps: Sequence[Step], path: FieldPath, top: Step | None = None
) -> Iterator[tuple[FieldPath, Step, Step]]:
    """Each with the outermost step of its chain, or with itself."""
    for index, step in enumerate(steps):
        if step.enabled:
            yield (*path, index), step, top or step
            yield from _enabled(step.chain_steps, (*path, index, "chain_steps"), top or step)


def _in_step(path: FieldPath, step: Step) -> Findings:
    if step.chain_steps and step.command:
        yield _unused((*path, "command"), "beside `chain_steps`")
    if step.builtin and not step.running_builtin:
        yield _unused((*path, "builtin"), "beside `chain_steps` or `command`")
    for name in ("on_failure", "on_success"):
        reaction = getattr(step.behavior, name)
        if reaction and reaction.status and reaction.action == "continue":
            field = (*path, "behavior", name, "status")
            yield _unused(field, "with the action `continue`", "Add `action: set_status`.")
    if step.chain_steps or step.running_builtin == "loop_guard":
        own = ("timeout_secs", "stall_timeout_secs", "template")
        fields: list[FieldPath] = [(name,) for name in own if getattr(step, name)]
        behavior = step.behavior.model_dump(exclude_defaults=True)
        keys = ("retries", "mustPass", "post_actions", "driverRequirements")
        for field in (*fields, *(("behavior", key) for key in keys if key in behavior)):
            yield _unused((*path, *field), "on a step that runs nothing itself", "Move it.")


def _in_place(path: FieldPath, step: Step, top: Step) -> Findings:
    per_item = top.runs_per_item and not top.is_guard and top.builtin != "loop_guard"
    given = {
        "max_parallel": step.max_parallel and not (per_item and step is top),
        "stagger_delay_ms": step.stagger_delay_ms and not (per_item and step is top),
        "scope": step.scope and per_item != (step.scope == "item"),
        "is_guard": step.is_guard and step is not top,
        "builtin": step.running_builtin == "loop_guard" and step is not top,
    }
    where = "on a step that runs once for the task" if step is top else "inside a chain"
    for field in filter(given.get, given):
        yield _unused((*path, field), where)


def _tool_hosting(path: FieldPath, step: Step, resources: Sequence[Resource]) -> Findings:
    if step.capability and step.behavior.driver_requirements.tool_hosting == "stdio":
        for agent in candidates(resources, step.capability):
            if not agent.spec.driver.options.hosted_tools:
                field = (*path, "behavior", "driverRequirements", "toolHosting")
                fix = "List `mcp__orch__` tools in its `allowedTools`."
                yield _unused(field, f"with agent `{agent.name}`", fix)


def _stall_timeouts(
    spec: WorkflowSpec, steps: Sequence[tuple[FieldPath, Step]], resources: Sequence[Resource]
) -> Findings:
    for path, step in steps:
        if step.capability and (step.stall_timeout_secs or spec.safety.stall_timeout_secs):
            agents = candidates(resources, step.capability)
            if any(agent.spec.driver.provider == "surefoot" for agent in agents):
                owner = path if step.stall_timeout_secs else ("spec", "safety")
                where = f"when the surefoot driver runs step `{step.id}`"
                yield _unused((*owner, "stall_timeout_secs"), where, "Use `timeout_secs`.")


def _unused(path: FieldPath, where: str, fix: str = "Remove it.") -> Finding:
    message = f"`{path[-1]}` has no effect {where}."
    return Finding(path, "not_supported", message, fix, refuses=False)
