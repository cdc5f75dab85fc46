"""What a well-formed resource must also satisfy, given the others in its project."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import PurePosixPath
from zoneinfo import available_timezones

from pydantic.alias_generators import to_camel

from surefoot.workflows import expressions
from surefoot.workflows.drivers import CAPABILITIES, DRIVERS, Capabilities
from surefoot.workflows.drivers.job import HOSTED_PREFIX, beyond
from surefoot.workflows.manifests import idle
from surefoot.workflows.manifests.agent import ALL_HOSTED, HOSTED_TOOLS, AgentSpec, DriverSpec
from surefoot.workflows.manifests.diagnostics import FieldPath, Finding, suggestion
from surefoot.workflows.manifests.resources import (
    HIDDEN_SECRET,
    Agent,
    Cron,
    EnvStore,
    ExecutionProfile,
    Resource,
    Runner,
    RuntimePolicy,
    SecretStore,
    Trigger,
    TriggerSpec,
    Workflow,
    Workspace,
    WorkspaceSpec,
    by_name,
    candidates,
)
from surefoot.workflows.manifests.workflow import Behavior, Invariant, Step, WorkflowSpec
from surefoot.workflows.placeholders import UnsafePlaceholder, fill_command

Findings = Iterator[Finding]

# What the format says of a transport that cannot run. It decides which code is given.
_SDK = Capabilities(
    multi_turn=True,
    tool_hosting="http",
    session_resume=True,
    permission_events=True,
    guaranteed_cancel=False,
    sandboxable=False,
)
# Placeholders that hold free text. Any other is judged by its value, when its step runs.
_FREE_TEXT: dict[str, str] = dict.fromkeys(
    ("goal", "prompt", "diff", "build_output", "test_output"), "any text"
)


@dataclass(frozen=True)
class Surroundings:
    resources: Sequence[Resource]
    malformed: Collection[str] = ()
    """`kind/name` of those that did not parse. Their absence is not reported a second time."""
    unsafe: bool = False

    def lacks_agent(self, capability: str) -> bool:
        in_doubt = any(ref.startswith("agent/") for ref in self.malformed)
        return not in_doubt and not candidates(self.resources, capability)

    def refer(self, path: FieldPath, code: str, name: str | None, *kinds: str) -> Findings:
        known = [resource.name for resource in self.resources if resource.kind in kinds]
        in_doubt = any(f"{kind.lower()}/{name}" in self.malformed for kind in kinds)
        if name and name not in known and not in_doubt:
            fix = suggestion(name, known, "Apply it first, or add it to the same file.")
            yield Finding(path, code, f"The project has no {' or '.join(kinds)} `{name}`.", fix)


def check(resource: Resource, project: Surroundings) -> Findings:
    match resource:
        case Workspace():
            yield from _workspace(resource.spec)
        case Agent():
            yield from _agent(resource, project)
            yield from idle.in_agent(resource.spec)
        case Workflow():
            yield from _workflow(resource.spec, project)
            yield from idle.in_workflow(resource.spec, project.resources)
        case ExecutionProfile():
            yield from idle.in_profile(resource.spec)
        case Trigger():
            yield from _trigger(resource.spec, project)
        case SecretStore():
            for key, value in resource.spec.data.items():
                if value == HIDDEN_SECRET:
                    message = "A value is the mask that `get` shows in place of a secret."
                    code = "secret_value_placeholder_rejected"
                    yield Finding(("spec", "data", key), code, message, "Write the real value.")
        case RuntimePolicy():
            yield from _runner(resource.spec.runner)
            for other in by_name(project.resources, RuntimePolicy).keys() - {resource.name}:
                message = f"The project also has the RuntimePolicy `{other}`."
                yield Finding(("metadata", "name"), "duplicate_resource", message, "Keep one.")
        case _:
            pass


def _workspace(spec: WorkspaceSpec) -> Findings:
    for field in ("work_dir", "qa_targets", "ticket_dir"):
        if spec.kind == "code_repo" and not getattr(spec, field):
            message = f"A code_repo workspace needs `{field}`."
            fix = "Set it, or make this `kind: task`."
            yield Finding(("spec", field), f"CODE_REPO_{field.upper()}_REQUIRED", message, fix)
    for field, group in (
        ("qa_targets", "QA_FIELDS"),
        ("ticket_dir", "QA_FIELDS"),
        ("self_referential", "SELF_REFERENTIAL"),
    ):
        if spec.kind == "task" and getattr(spec, field):
            message = f"A task workspace cannot have `{field}`."
            fix = "Remove it, or make this `kind: code_repo`."
            yield Finding(("spec", field), f"TASK_WORKSPACE_{group}_FORBIDDEN", message, fix)
    for index, target in enumerate(spec.qa_targets):
        yield from _inside_workspace(("spec", "qa_targets", index), target)
    yield from _inside_workspace(("spec", "ticket_dir"), spec.ticket_dir)


def _inside_workspace(path: FieldPath, folder: str) -> Findings:
    if folder.startswith("/") or ".." in PurePosixPath(folder).parts:
        fix = "Write a path relative to `work_dir`, without `..`."
        yield Finding(path, "path_outside_workspace", f"`{folder}` leaves the workspace.", fix)


def _agent(agent: Agent, project: Surroundings) -> Findings:
    spec, driver, at = agent.spec, agent.spec.driver, ("spec", "driver")
    invalid = [
        Finding(("spec", *path), "driver_config_invalid", message, fix)
        for path, message, fix in _misconfigured(spec)
    ]
    yield from invalid
    for path in () if invalid else _unhonoured(driver):
        message = f"The {driver.provider} driver cannot honour `{path[-1]}`."
        fix = "Remove it, or use another driver."
        yield Finding((*at, *path), "driver_option_unsupported", message, fix)
    if driver.transport == "sdk" and not invalid and not _fails_a_step(agent, project):
        message, fix = "The sdk transport cannot run.", "Use `transport: cli`."
        yield Finding((*at, "transport"), "driver_transport_unavailable", message, fix)
    if driver.raw_args and not project.unsafe:
        message = "Raw arguments can undo a step's limits, and the server is not in unsafe mode."
        code = "driver_raw_args_unsafe_mode_required"
        yield Finding((*at, "rawArgs"), code, message, "Use `options` instead.")
    hosted = [HOSTED_PREFIX + name for name in HOSTED_TOOLS]
    for index, name in enumerate(driver.options.allowed_tools):
        if name.startswith(HOSTED_PREFIX) and name not in (*hosted, *ALL_HOSTED):
            path, fix = (*at, "options", "allowedTools", index), f"Use one of {', '.join(hosted)}."
            yield Finding(path, "unknown_tool", f"`{name}` is not a hosted tool.", fix)
    yield from _inside_workspace((*at, "options", "cwd"), driver.options.cwd or "")
    yield from _command(("spec", "command"), spec.command)
    for index, rule in enumerate(spec.command_rules):
        path = ("spec", "command_rules", index)
        yield from _condition(path, rule.when, expressions.PREHOOK_VARIABLES)
        yield from _command((*path, "command"), rule.command)
    yield from _env(spec, project)


def _misconfigured(spec: AgentSpec) -> Iterator[tuple[FieldPath, str, str]]:
    driver, provider = spec.driver, spec.driver.provider
    if provider == "shell" and not spec.command:
        yield ("command",), "A shell driver needs a command.", "Add one, or change `provider`."
    for field in ("command", "command_rules"):
        if provider != "shell" and getattr(spec, field):
            yield (field,), f"The {provider} driver makes its own command.", f"Remove `{field}`."
    for block in ("shell", "claude", "codex"):
        if block != provider and getattr(driver, block):
            yield ("driver", block), f"The provider is {provider}.", f"Remove the `{block}` block."
    if driver.raw_args and not driver.unsafe_raw_args:
        yield ("driver", "rawArgs"), "Raw arguments need consent.", "Add `unsafeRawArgs: true`."
    needs_prompt = driver.shell and driver.shell.require_prompt_placeholder
    if needs_prompt and spec.prompt_delivery == "arg" and "{prompt}" not in (spec.command or ""):
        yield ("command",), "`requirePromptPlaceholder` is set.", "Put {prompt} in the command."


def _unhonoured(driver: DriverSpec) -> Iterator[FieldPath]:
    options = driver.job_options()
    if driver.provider == "surefoot":
        names = beyond(options, "max_turns", "budget_cap_usd", "permission_mode", "allowed_tools")
        names += [name for name in ("binary", "cwd") if (vars(driver) | vars(driver.options))[name]]
    else:
        names = DRIVERS[driver.provider].unsupported(options)
    for name in names:
        yield (to_camel(name),) if name in vars(driver) else ("options", to_camel(name))


def _env(spec: AgentSpec, project: Surroundings) -> Findings:
    stores = [one for one in project.resources if isinstance(one, EnvStore | SecretStore)]
    for index, entry in enumerate(spec.env):
        wanted = entry.ref_value
        path = ("spec", "env", index, "refValue" if wanted else "fromRef")
        name = wanted.name if wanted else entry.from_ref
        yield from project.refer(path, "unknown_store", name, "EnvStore", "SecretStore")
        named = [store for store in stores if store.name == name]
        if len(named) > 1:
            message = f"`{name}` is both an EnvStore and a SecretStore."
            yield Finding(path, "duplicate_resource", message, "Rename one.")
        elif wanted and named and wanted.key not in named[0].spec.data:
            message = f"`{name}` has no key `{wanted.key}`."
            yield Finding((*path, "key"), "unknown_store_key", message, "Add it to the store.")


def _workflow(spec: WorkflowSpec, project: Surroundings) -> Findings:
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
        yield from _condition(path, rule.when, expressions.CONVERGENCE_VARIABLES)
    for index, rule in enumerate(spec.finalize.rules):
        path = ("spec", "finalize", "rules", index)
        yield from _condition(path, rule.when, expressions.FINALIZE_VARIABLES)
    yield from _invariants(spec.safety.invariants)


def _invariants(invariants: Sequence[Invariant]) -> Findings:
    for index, invariant in enumerate(invariants):
        path = ("spec", "safety", "invariants", index)
        if any(earlier.name == invariant.name for earlier in invariants[:index]):
            message = f"An earlier invariant is also called `{invariant.name}`."
            yield Finding((*path, "name"), "duplicate_step_id", message, "Rename one.")
        if not (invariant.command or invariant.assert_expr or invariant.protected_files):
            yield Finding((*path, "command"), "missing_field", "`command` is required.", "Add it.")
        yield from _command((*path, "command"), invariant.command)


def _steps(
    steps: Sequence[Step], path: FieldPath = ("spec", "steps"), enabled: bool = True
) -> Iterator[tuple[FieldPath, Step, bool]]:
    for index, step in enumerate(steps):
        runs = enabled and step.enabled
        yield (*path, index), step, runs
        yield from _steps(step.chain_steps, (*path, index, "chain_steps"), runs)


def _step(path: FieldPath, step: Step, project: Surroundings) -> Findings:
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
        yield from project.refer(
            profile, "unknown_execution_profile", step.execution_profile, "ExecutionProfile"
        )
        yield from _cut_off(profile, step, candidates(project.resources, capability), project)
    else:
        if step.execution_profile:
            message = "Only a step that an agent runs takes a profile."
            yield Finding(profile, "agent_step_required", message, "Remove it.")
        if step.behavior.driver_requirements.session_resume:
            field = (*path, "behavior", "driverRequirements", "sessionResume")
            message = "Only a step that an agent runs has a session."
            yield Finding(field, "agent_step_required", message, "Remove it.")
    yield from project.refer((*path, "template"), "unknown_template", step.template, "StepTemplate")
    if step.prehook:
        yield from _condition((*path, "prehook"), step.prehook.when, expressions.PREHOOK_VARIABLES)
    yield from _command((*path, "command"), step.command)
    for index, command in enumerate(step.behavior.must_pass):
        yield from _command((*path, "behavior", "mustPass", index), command)


def _cut_off(path: FieldPath, step: Step, agents: list[Agent], project: Surroundings) -> Findings:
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


def _fails_a_step(agent: Agent, project: Surroundings) -> bool:
    return agent.spec.enabled and any(
        any(_unmet(step.behavior, agent.spec.driver))
        for workflow in by_name(project.resources, Workflow).values()
        for _, step, enabled in _steps(workflow.spec.steps)
        if enabled and step.capability in agent.spec.capabilities
    )


def _condition(path: FieldPath, expression: str, built_in: frozenset[str]) -> Findings:
    path = (*path, "when")
    try:
        for name in sorted(expressions.variables_in(expression) - built_in):
            fix = suggestion(name, built_in, f"Give each task `--set {name}=…`.")
            message = f"`{name}` is not a built-in variable here."
            yield Finding(path, "unknown_variable", message, fix, refuses=False)
    except expressions.ExpressionError as error:
        fix = "Write a condition such as `cycle >= 2 && active_ticket_count == 0`."
        yield Finding(path, "invalid_expression", str(error), fix)


def _command(path: FieldPath, command: str | None) -> Findings:
    try:
        fill_command(command or "", _FREE_TEXT)
    except UnsafePlaceholder as error:
        message, _, fix = str(error).partition(". ")
        yield Finding(path, "unsafe_placeholder", f"{message}.", fix)


def _trigger(spec: TriggerSpec, project: Surroundings) -> Findings:
    if spec.cron:
        yield from _cron(spec.cron)
    elif spec.event is None:
        yield Finding(("spec", "cron"), "missing_field", "`cron` is required.", "Add it.")
    at, action = ("spec", "action"), spec.action
    yield from project.refer((*at, "workflow"), "unknown_workflow", action.workflow, "Workflow")
    yield from project.refer((*at, "workspace"), "unknown_workspace", action.workspace, "Workspace")


def _cron(cron: Cron) -> Findings:
    from croniter import croniter

    try:
        # With a sixth field, libraries disagree on whether seconds come first or last.
        fires = len(cron.schedule.split()) == 5 and croniter(cron.schedule).get_next(datetime)
    except ValueError:
        fires = False
    if not fires:
        message = f"`{cron.schedule}` is not a schedule that ever fires."
        fix = "Write minute, hour, day, month and weekday, as in `0 3 * * 1`."
        yield Finding(("spec", "cron", "schedule"), "invalid_schedule", message, fix)
    if cron.timezone not in (zones := available_timezones()):
        fix = suggestion(cron.timezone, zones, "Use an IANA name, such as Asia/Shanghai.")
        message = f"`{cron.timezone}` is not a time zone."
        yield Finding(("spec", "cron", "timezone"), "invalid_timezone", message, fix)


def _runner(runner: Runner) -> Findings:
    for field in ("shell", "shell_arg") if runner.policy == "allowlist" else ():
        if (value := getattr(runner, field)) not in getattr(runner, f"allowed_{field}s"):
            message, fix = f"`{value}` is not in `allowed_{field}s`.", "Add it there."
            yield Finding(("spec", "runner", field), "shell_not_allowed", message, fix)
