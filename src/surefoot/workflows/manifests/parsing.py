"""One document's data as a resource, with every fault in its form."""

from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from operator import getitem
from typing import Any, get_args

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from surefoot.workflows.manifests.diagnostics import (
    FieldPath,
    Finding,
    field_name,
    suggestion,
    walk,
)
from surefoot.workflows.manifests.resources import KINDS, Agent, Resource
from surefoot.workflows.manifests.sections import LenientSection, Section
from surefoot.workflows.manifests.unsupported import unsupported, unsupported_kind

_STEP = "Workflow.spec.steps"
_ACTION = f"{_STEP}.behavior.post_actions.type"
_USE_STORE = "Have the step run `orchestrator store get` or `put`."
_USE_SESSION = "Share a session with `driverRequirements.sessionResume`, or use a store."
_USE_TARGETS = "Create tasks and items with `task create --target-file`."

# (field, its value or None for any): (code, fix)
_REMOVED: dict[tuple[str, str | None], tuple[str, str]] = {
    (f"{_STEP}.behavior.captures", None): ("legacy_coordination_removed", _USE_SESSION),
    (_ACTION, "spawn_tasks"): ("legacy_json_path_removed", _USE_TARGETS),
    (_ACTION, "generate_items"): ("legacy_json_path_removed", _USE_TARGETS),
    (_ACTION, "store_put"): ("legacy_pipeline_variables_removed", _USE_STORE),
    (f"{_STEP}.store_inputs", None): ("legacy_pipeline_variables_removed", _USE_STORE),
    (f"{_STEP}.store_outputs", None): ("legacy_pipeline_variables_removed", _USE_STORE),
    (f"{_STEP}.step_vars", None): ("legacy_pipeline_variables_removed", _USE_SESSION),
    ("RuntimePolicy.spec.runner.executor", "streaming"): (
        "legacy_runner_executor_removed",
        "Remove it, and give each Agent a `driver`.",
    ),
}

_FIXES = {
    "string_type": "Write text here; put quotes around a number, true, false or a placeholder.",
    "bool_type": "Write true or false, without quotes.",
    "int_type": "Write a whole number, without quotes.",
    "tuple_type": "Write a list, each entry on a line that starts with `- `.",
    "dict_type": "Write `key: value` pairs.",
    "model_type": "Write `key: value` pairs.",
}


def parse(data: Any) -> tuple[Resource | None, list[Finding]]:
    """Takes removed and unknown keys out of `data`, so that the rest can still be checked."""
    if not isinstance(data, dict):
        fix = "Give it `apiVersion`, `kind`, `metadata` and `spec`."
        return None, [Finding((), "parse_error", "The document is not a resource.", fix)]
    if refusal := unsupported_kind(data):
        return None, [refusal]
    kind = str(data.get("kind"))
    if kind not in KINDS:
        fix = suggestion(kind, KINDS, f"Use one of {', '.join(KINDS)}.")
        return None, [Finding(("kind",), "unknown_kind", "`kind` is missing or unknown.", fix)]

    findings = list(_drop_removed(kind, data))
    resource, faults = _validate(KINDS[kind], data)
    for fault in faults:
        if fault["type"] == "extra_forbidden":
            findings.append(_unknown(KINDS[kind], fault["loc"]))
            _drop(data, fault["loc"])
    if faults:
        resource, faults = _validate(KINDS[kind], data)
    findings += map(_invalid, faults)
    if isinstance(resource, Agent) and "driver" not in resource.spec.model_fields_set:
        message, fix = "With no driver, it runs as a shell.", "Add `driver: {provider: shell}`."
        code = "legacy_agent_command_deprecated"
        findings.append(Finding(("spec", "driver"), code, message, fix, refuses=False))
    return resource, [*findings, *(unsupported(resource) if resource else ())]


def _validate(kind: type[Resource], data: object) -> tuple[Resource | None, list[ErrorDetails]]:
    try:
        return kind.model_validate(data), []
    except ValidationError as error:
        return None, error.errors()


def _drop_removed(kind: str, data: object) -> Iterator[Finding]:
    for path, value in list(walk(data)):
        field, text = field_name(kind, path), value if isinstance(value, str) else None
        removed = _REMOVED.get((field, None)) or _REMOVED.get((field, text))
        if removed and isinstance(path[-1], str):
            if value:
                name = path[-1] if (field, None) in _REMOVED else text
                yield Finding(path, removed[0], f"`{name}` is gone from the format.", removed[1])
            _drop(data, path[: path.index("post_actions") + 1] if field == _ACTION else path)


def _drop(data: Any, path: FieldPath) -> None:
    with suppress(KeyError):  # It may have gone with an earlier one.
        del reduce(getitem, path[:-1], data)[path[-1]]


def _unknown(kind: type[Resource], path: FieldPath) -> Finding:
    section: type[Section] = kind
    for key in path[:-1]:
        if isinstance(key, str):
            section = next(_sections(_keys(section)[key]))
    known = _keys(section)
    fix = suggestion(str(path[-1]), known, f"The keys here are {', '.join(known)}.")
    lenient = issubclass(section, LenientSection)
    message = f"`{path[-1]}` is unknown{' and is ignored' if lenient else ''}."
    return Finding(path, "unknown_field", message, fix, refuses=not lenient)


def _keys(section: type[Section]) -> dict[str, object]:
    return {field.alias or name: field.annotation for name, field in section.model_fields.items()}


def _sections(annotation: object) -> Iterator[type[Section]]:
    for argument in get_args(annotation):
        yield from _sections(argument)
    if isinstance(annotation, type) and issubclass(annotation, Section):
        yield annotation


def _invalid(fault: ErrorDetails) -> Finding:
    """Never quotes the value, which may be a secret."""
    path, why = fault["loc"], fault["msg"]
    if fault["type"] == "missing":
        return Finding(path, "missing_field", f"`{path[-1]}` is required.", "Add it.")
    if fault["type"] in _FIXES:
        return Finding(path, "parse_error", "The value has the wrong type.", _FIXES[fault["type"]])
    if fault["type"] == "string_pattern_mismatch":
        why = "It cannot be blank; a name cannot hold `/`, nor a variable `=` or a space"
    code = "unknown_builtin" if path[-1:] == ("builtin",) else "parse_error"
    fix = why.removeprefix("Value error, ").replace("Input should", "It must").rstrip(".")
    return Finding(path, code, "The value is not allowed.", f"{fix}.")
