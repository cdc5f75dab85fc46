"""The parts of the format that surefoot does not carry out. Delete a row once it does.

A row refuses if ignoring the field would change a task's outcome or safety, and warns otherwise.
It applies only where a field differs from its default.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from surefoot.workflows.manifests.diagnostics import Finding, field_name, walk
from surefoot.workflows.manifests.resources import Resource

REFUSE, WARN = True, False


@dataclass(frozen=True)
class Row:
    refuses: bool
    field: str
    """A regular expression for the kind and the keys, without indexes."""
    fix: str
    value: str | None = None
    """A regular expression for the values that are meant, if not all are."""


_FLOW = "Workflow.spec"
_STEP = "Workflow.spec.steps"
_SAFETY = "Workflow.spec.safety"
_CUSTOM = "Remove it: only the built-in kinds can be stored."
_COMMIT = "Commit or reset in a `command` step."
_REMOVE = "Remove it."

# fmt: off
UNSUPPORTED = (
    Row(REFUSE, "kind", _CUSTOM, "CustomResourceDefinition"),
    Row(REFUSE, "apiVersion", _CUSTOM, r"(?!orchestrator\.dev/).+\..+/.+"),
    Row(REFUSE, f"{_FLOW}.(dynamic_steps|adaptive)", "List the steps, each with a `prehook`."),
    Row(REFUSE, f"{_FLOW}.item_isolation.strategy", "Remove it: see `max_parallel`.", "(?!none).+"),
    Row(REFUSE, f"{_STEP}.builtin", "Choose in a `command` step.", "item_select"),
    Row(REFUSE, f"{_STEP}.builtin", "Run cargo in a `command` step.", "self_(test|restart)"),
    Row(REFUSE, f"{_STEP}.tty", "Remove it: a step has no terminal."),
    Row(REFUSE, f"{_STEP}.behavior.post_actions.type", "Use `task create`.", "spawn_task"),
    Row(REFUSE, f"{_SAFETY}.auto_rollback", _COMMIT),
    Row(REFUSE, f"{_SAFETY}.invariants.on_violation", "Use `halt`.", "rollback"),
    Row(REFUSE, f"{_SAFETY}.invariants.(assert_expr|protected_files)", "Use `command`."),
    Row(REFUSE, "ExecutionProfile.spec.network_mode", "Use `deny` or `inherit`.", "allowlist"),
    Row(REFUSE, "Trigger.spec.event", "Use `cron`, or run `task create` on the event."),
    Row(REFUSE, "WorkflowStore.spec.schema", "Check values in the step that stores them."),
    Row(REFUSE, "WorkflowStore.spec.provider", "Use `local`, which is the database."),
    Row(WARN, f"{_SAFETY}.(checkpoint_strategy|binary_snapshot)", _COMMIT),
    Row(WARN, f"{_SAFETY}.(max_consecutive_failures|profile|.*spawn.*|inflight_.*)", _REMOVE),
    Row(WARN, f"{_SAFETY}.invariants.(immutable|capture_as)", _REMOVE),
    Row(WARN, f"{_SAFETY}.invariants.check_at", "Use `before_complete`.", "before_restart"),
    Row(WARN, f"{_STEP}.(item_select_config|cost_preference)", _REMOVE),
    Row(WARN, f"{_STEP}.behavior.collect_artifacts", _REMOVE),
    Row(WARN, "(Agent|Workspace).spec.health_policy", "Set `behavior.retries` on the step."),
    Row(WARN, "Agent.spec.selection.(strategy|weights)", "Set `metadata.cost`."),
    Row(WARN, "Workspace.spec.(self_referential|artifacts_dir)", _REMOVE),
    Row(WARN, "ExecutionProfile.spec.network_allowlist", _REMOVE),
    Row(WARN, "RuntimePolicy.spec.(observability|resume.auto)", _REMOVE),
    Row(WARN, "RuntimePolicy.spec.runner.redaction_patterns", "Put values in a SecretStore."),
    Row(WARN, "RuntimePolicy.spec.runner.shell_arg", "Use `-c`, which keeps the step's PATH."),
    Row(WARN, "Trigger.spec.historyLimit", _REMOVE),
    Row(WARN, "Trigger.spec.action.args.(?!target-file$).*", "Only `target-file` is read."),
    Row(WARN, "WorkflowStore.spec.base_path", _REMOVE),
)
# fmt: on


def unsupported_kind(data: Mapping[str, object]) -> Finding | None:
    for key in ("kind", "apiVersion"):
        if row := _row(key, data.get(key)):
            return Finding((key,), "not_supported", "Custom resources are not supported.", row.fix)
    return None


def unsupported(resource: Resource) -> Iterator[Finding]:
    fields = list(walk(resource.model_dump(mode="json", exclude_defaults=True)))
    disabled = [path[:-1] for path, value in fields if path[-1:] == ("enabled",) and value is False]
    for path, value in fields:
        row = _row(field_name(resource.kind, path), value)
        if row and (row.value or isinstance(path[-1], str)):
            key = next(part for part in reversed(path) if isinstance(part, str))
            name = f"{key}: {value}" if isinstance(value, str) else key
            refuses = row.refuses and not any(path[: len(part)] == part for part in disabled)
            message = f"`{name}` is not supported{'' if refuses else ' and has no effect'}."
            yield Finding(path, "not_supported", message, row.fix, refuses)


def _row(field: str, value: object) -> Row | None:
    for row in UNSUPPORTED:
        if re.fullmatch(row.field, field) and (
            row.value is None or (isinstance(value, str) and re.fullmatch(row.value, value))
        ):
            return row
    return None
