"""What a well-formed resource must also satisfy, given the others in its project."""

from datetime import datetime
from zoneinfo import available_timezones

from surefoot.workflows.manifests.checks import unused_fields
from surefoot.workflows.manifests.checks.agents import check_agent
from surefoot.workflows.manifests.checks.fields import (
    Findings,
    ProjectResources,
    inside_workspace,
)
from surefoot.workflows.manifests.checks.workflows import check_workflow
from surefoot.workflows.manifests.diagnostics import Finding, suggestion
from surefoot.workflows.manifests.resources import (
    HIDDEN_SECRET,
    Agent,
    Cron,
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
)


def check(resource: Resource, project: ProjectResources) -> Findings:
    match resource:
        case Workspace():
            yield from _workspace(resource.spec)
        case Agent():
            yield from check_agent(resource, project)
            yield from unused_fields.in_agent(resource.spec)
        case Workflow():
            yield from check_workflow(resource.spec, project)
            yield from unused_fields.in_workflow(resource.spec, project.resources)
        case ExecutionProfile():
            yield from unused_fields.in_profile(resource.spec)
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
        yield from inside_workspace(("spec", "qa_targets", index), target)
    yield from inside_workspace(("spec", "ticket_dir"), spec.ticket_dir)


def _trigger(spec: TriggerSpec, project: ProjectResources) -> Findings:
    if spec.cron:
        yield from _cron(spec.cron)
    elif spec.event is None:
        yield Finding(("spec", "cron"), "missing_field", "`cron` is required.", "Add it.")
    at, action = ("spec", "action"), spec.action
    yield from project.require((*at, "workflow"), "unknown_workflow", action.workflow, "Workflow")
    yield from project.require(
        (*at, "workspace"), "unknown_workspace", action.workspace, "Workspace"
    )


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
