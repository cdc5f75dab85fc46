"""Checks of one field, wherever it stands: a reference, a path, a condition or a command."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from surefoot.workflows import expressions
from surefoot.workflows.manifests.diagnostics import FieldPath, Finding, suggestion
from surefoot.workflows.manifests.resources import (
    Resource,
    candidates,
)
from surefoot.workflows.placeholders import UnsafePlaceholder, fill_command

Findings = Iterator[Finding]

# Placeholders that hold free text. Any other is judged by its value, when its step runs.
_FREE_TEXT: dict[str, str] = dict.fromkeys(
    ("goal", "prompt", "diff", "build_output", "test_output"), "any text"
)


@dataclass(frozen=True)
class ProjectResources:
    resources: Sequence[Resource]
    malformed: Collection[str] = ()
    """`kind/name` of those that did not parse. Their absence is not reported a second time."""

    def lacks_agent(self, capability: str) -> bool:
        in_doubt = any(ref.startswith("agent/") for ref in self.malformed)
        return not in_doubt and not candidates(self.resources, capability)

    def require(self, path: FieldPath, code: str, name: str | None, *kinds: str) -> Findings:
        known = [resource.name for resource in self.resources if resource.kind in kinds]
        in_doubt = any(f"{kind.lower()}/{name}" in self.malformed for kind in kinds)
        if name and name not in known and not in_doubt:
            fix = suggestion(name, known, "Apply it first, or add it to the same file.")
            yield Finding(path, code, f"The project has no {' or '.join(kinds)} `{name}`.", fix)


def inside_workspace(path: FieldPath, folder: str) -> Findings:
    if folder.startswith("/") or ".." in PurePosixPath(folder).parts:
        fix = "Write a path relative to `work_dir`, without `..`."
        yield Finding(path, "path_outside_workspace", f"`{folder}` leaves the workspace.", fix)


def valid_condition(path: FieldPath, expression: str, built_in: frozenset[str]) -> Findings:
    path = (*path, "when")
    try:
        for name in sorted(expressions.variables_in(expression) - built_in):
            fix = suggestion(name, built_in, f"Give each task `--set {name}=…`.")
            message = f"`{name}` is not a built-in variable here."
            yield Finding(path, "unknown_variable", message, fix, refuses=False)
    except expressions.ExpressionError as error:
        fix = "Write a condition such as `cycle >= 2 && active_ticket_count == 0`."
        yield Finding(path, "invalid_expression", str(error), fix)


def valid_command(path: FieldPath, command: str | None) -> Findings:
    try:
        fill_command(command or "", _FREE_TEXT)
    except UnsafePlaceholder as error:
        message, _, fix = str(error).partition(". ")
        yield Finding(path, "unsafe_placeholder", f"{message}.", fix)
