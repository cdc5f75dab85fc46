"""A Workflow: its loop, its steps, and whether the agents can do what those ask."""

from collections.abc import Iterator, Sequence

from surefoot.workflows import expressions
from surefoot.workflows.drivers import CAPABILITIES, Capabilities
from surefoot.workflows.manifests.agent import DriverSpec
from surefoot.workflows.manifests.checks.fields import (
    Findings,
    ProjectResources,
    valid_command,
    valid_condition,
)
from surefoot.workflows.manifests.diagnostics import FieldPath, Finding
from surefoot.workflows.manifests.resources import (
    Agent,
    ExecutionProfile,
    Workflow,
    by_name,
    candidates,
)
from surefoot.workflows.manifests.workflow import Behavior, Invariant, Step, WorkflowSpec

# What the format says of a transport that cannot run. It decides which code is given.
_SDK = Capabilities(
    multi_turn=True,
    tool_hosting="http",
    session_resume=True,
    permission_events=True,
    guaranteed_cancel=False,
    sandboxable=False,
)


def check_workflow(spec: WorkflowSpec, project: ProjectResources) -> Findings:
    if not any(step.enabled for step in spec.steps):
        yield Finding(("spec", "steps"), "no_enabled_step", "No step is enabled.", "Add one.")
    seen: set[str] = set()
    for path, step, enabled in _steps(spec.steps):
        if step.id in seen:
            message = f"An earlier step is also called `{step.id}`."
            yield Finding((*path, "id"), "duplicate_step_id", message, "Rename one.")
        seen.add(step.id)
        if enabled:
            yield from _step(path, step, project)

    loop, at = spec.loop, ("spec", "loop")
    if loop.mode == "fixed" and not loop.max_cycles:
        message = "A fixed loop needs a number of cycles."
        yield Finding(at, "loop_max_cycles_required", message, "Add `max_cycles` under `loop`.")
    guarded = any(step.builtin == "loop_guard" for step in spec.steps)
    if loop.mode != "once" and loop.enabled and not guarded and project.lacks_agent("loop_guard"):
        fix = "Add a step of `type: loop_guard`, or set `enabled: false` under `loop`."
        yield Finding(at, "loop_guard_required", "The loop repeats and has no guard.", fix)
    for index, rule in enumerate(loop.convergence_expr):
        path = (*at, "convergence_expr", index)
        yield from valid_condition(path, rule.when, expressions.CONVERGENCE_VARIABLES)
    for index, rule in enumerate(spec.finalize.rules):
        path = ("spec", "finalize", "rules", index)
        yield from valid_condition(path, rule.when, expressions.FINALIZE_VARIABLES)
    yield from _invariants(spec.safety.invariants, project)


def _invariants(invariants: Sequence[Invariant], project: ProjectResources) -> Findings:
    for index, invariant in enumerate(invariants):
        path = ("spec", "safety", "invariants", index)
        if any(earlier.name == invariant.name for earlier in invariants[:index]):
            message = f"An earlier invariant is also called `{invariant.name}`."
            yield Finding((*path, "name"), "duplicate_step_id", message, "Rename one.")
        if not (invariant.command or invariant.assert_expr or invariant.protected_files):
            yield Finding((*path, "command"), "missing_field", "`command` is required.", "Add it.")
        yield from valid_command((*path, "command"), invariant.command)
        yield from _profile_exists(path, invariant.execution_profile, project)


def _profile_exists(path: FieldPath, name: str | None, project: ProjectResources) -> Findings:
    at = (*path, "execution_profile")
    yield from project.require(at, "unknown_execution_profile", name, "ExecutionProfile")


def _steps(
    steps: Sequence[Step], path: FieldPath = ("spec", "steps"), enabled: bool = True
) -> Iterator[tuple[FieldPath, Step, bool]]:
    for index, step in enumerate(steps):
        runs = enabled and step.enabled
        yield (*path, index), step, runs
        yield from _steps(step.chain_steps, (*path, index, "chain_steps"), runs)


def _step(path: FieldPath, step: Step, project: ProjectResources) -> Findings:
    profile = (*path, "execution_profile")
    if capability := step.capability:
        if project.lacks_agent(capability):
            message = f"No enabled agent has the capability `{capability}`."
            fix = "Add it to an Agent's `capabilities`, or give the step a `command`."
            yield Finding(path, "no_agent_for_capability", message, fix)
        for agent in candidates(project.resources, capability):
            for field, code, ability in _unmet(step.behavior, agent.spec.driver):
                message = (
                    f"Step `{step.id}` may go to agent `{agent.name}`,"
                    f" whose {agent.spec.driver.provider} driver cannot {ability}."
                )
                fix = f"Change `{field[-1]}` or the driver, or take `{capability}` from the agent."
                yield Finding((*path, "behavior", *field), code, message, fix)
        yield from _profile_exists(path, step.execution_profile, project)
        yield from _network_denied(
            profile, step, candidates(project.resources, capability), project
        )
    else:
        if step.command and not step.chain_steps:
            yield from _profile_exists(path, step.execution_profile, project)
        elif step.execution_profile:
            message = "Only a step with an agent or a `command` takes a profile."
            yield Finding(profile, "agent_step_required", message, "Remove it.")
        if step.behavior.driver_requirements.session_resume:
            field = (*path, "behavior", "driverRequirements", "sessionResume")
            message = "Only a step that an agent runs has a session."
            yield Finding(field, "agent_step_required", message, "Remove it.")
    yield from project.require(
        (*path, "template"), "unknown_template", step.template, "StepTemplate"
    )
    if step.prehook:
        yield from valid_condition(
            (*path, "prehook"), step.prehook.when, expressions.PREHOOK_VARIABLES
        )
    yield from valid_command((*path, "command"), step.command)
    for index, command in enumerate(step.behavior.must_pass):
        yield from valid_command((*path, "behavior", "mustPass", index), command)


def _network_denied(
    path: FieldPath, step: Step, agents: list[Agent], project: ProjectResources
) -> Findings:
    """A CLI runs inside the sandbox, and calls its model from there."""
    profile = by_name(project.resources, ExecutionProfile).get(step.execution_profile or "")
    if profile and (profile.spec.mode, profile.spec.network_mode) == ("sandbox", "deny"):
        for agent in agents:
            if agent.spec.driver.provider in ("claude", "codex"):
                message = f"With no network, agent `{agent.name}` could not reach its model."
                fix = "Use `network_mode: inherit`, or `provider: surefoot`."
                yield Finding(path, "sandbox_network_required", message, fix)


def _unmet(behavior: Behavior, driver: DriverSpec) -> Iterator[tuple[FieldPath, str, str]]:
    """The field, the code and the missing ability, in the order that the format gives."""
    needs, at = behavior.driver_requirements, "driverRequirements"
    can = _SDK if driver.transport == "sdk" else CAPABILITIES[driver.provider]
    if needs.multi_turn and not can.multi_turn:
        yield (at, "multiTurn"), "driver_multi_turn_required", "take several turns"
    if needs.tool_hosting not in ("none", can.tool_hosting):
        yield (at, "toolHosting"), "driver_tool_hosting_required", "host tools that way"
    if needs.session_resume and not can.session_resume:
        yield (at, "sessionResume"), "driver_session_resume_required", "resume a session"
    if needs.permission_events and not can.permission_events:
        yield (at, "permissionEvents"), "driver_permission_events_required", "ask for permission"
    if needs.workspace_access != "none" and not can.sandboxable:
        yield (at, "workspaceAccess"), "driver_workspace_sandbox_required", "be sandboxed"
    if behavior.side_effect_class == "non_idempotent_external" and not can.guaranteed_cancel:
        yield ("side_effect_class",), "driver_guaranteed_cancel_required", "be stopped for certain"


def fails_a_step(agent: Agent, project: ProjectResources) -> bool:
    return agent.spec.enabled and any(
        any(_unmet(step.behavior, agent.spec.driver))
        for workflow in by_name(project.resources, Workflow).values()
        for _, step, enabled in _steps(workflow.spec.steps)
        if enabled and step.capability in agent.spec.capabilities
    )
