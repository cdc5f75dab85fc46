"""What applying a file or deleting a resource would do. Nothing here stores anything."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from surefoot.kernel.errors import NotFound
from surefoot.text.decoding import decoded
from surefoot.text.yaml_reader import YamlDocument, YamlError, read
from surefoot.tools import sandbox
from surefoot.workflows.manifests.checks import check
from surefoot.workflows.manifests.checks.fields import ProjectResources
from surefoot.workflows.manifests.diagnostics import Diagnostic, Finding, dotted
from surefoot.workflows.manifests.parsing import parse
from surefoot.workflows.manifests.resources import (
    DEFAULT_PROJECT,
    ExecutionProfile,
    Project,
    Resource,
    Workspace,
)

_Key = tuple[str, str]  # project, kind/name


@dataclass(frozen=True)
class PlannedChange:
    action: Literal["created", "updated", "unchanged", "deleted"]
    resource: Resource


@dataclass(frozen=True)
class Plan:
    """All or nothing: with any error there are no changes, and `resources` are those stored."""

    changes: tuple[PlannedChange, ...]
    resources: tuple[Resource, ...]
    warnings: tuple[Diagnostic, ...]
    errors: tuple[Diagnostic, ...]


def plan_apply(
    content: bytes,
    *,
    file: str,
    project: str | None = None,
    stored: Iterable[Resource] = (),
    folder: Path,
    prune: bool = False,
    is_folder: Callable[[Path], bool] = os.path.isdir,
    no_sandbox: Callable[[], str | None] = sandbox.unavailable,
) -> Plan:
    """Merges a file into the stored resources, and checks each project that it touches.

    `file` names it in diagnostics. Relative paths start from `folder`, which is absolute. With no
    `project`, resources go where their metadata says. `prune` deletes what the file leaves out, of
    the kinds that it has for a project.
    """
    draft = _Draft(_keyed(stored), file)
    for document in draft.read(content):
        resource, findings = parse(document.data)
        if resource:
            findings += _check_project(resource, project)
            resource = _normalized(resource, project, folder)
            findings += _check_work_dir(resource, is_folder)
            findings += _check_sandbox(resource, no_sandbox)
            findings += draft.add(resource, document)
        else:
            draft.malformed.add(_ref(document))
        for finding in findings:
            draft.report(finding, _ref(document), document)
    if prune:
        kinds = {(one.project, one.kind) for one in draft.given.values()}
        draft.deleted = [
            key
            for key, one in draft.stored.items()
            if (one.project, one.kind) in kinds and key not in draft.given
        ]
    return draft.plan()


def plan_delete(ref: str, *, project: str, stored: Iterable[Resource]) -> Plan:
    """Has errors if another resource needs `kind/name`. A Project takes its resources with it."""
    draft = _Draft(_keyed(stored))
    kind, _, name = ref.partition("/")
    if kind.lower() == "project":
        draft.deleted = [key for key in draft.stored if key[0] == name]
    else:
        draft.deleted = [key for key in draft.stored if key == (project, f"{kind.lower()}/{name}")]
    if not draft.deleted:
        raise NotFound(f"There is no {ref} in project {project}. `get {kind}` lists what there is.")
    return draft.plan()


@dataclass
class _Draft:
    stored: dict[_Key, Resource]
    file: str | None = None
    given: dict[_Key, Resource] = field(default_factory=dict)
    documents: dict[_Key, YamlDocument] = field(default_factory=dict)
    deleted: list[_Key] = field(default_factory=list)
    malformed: set[str] = field(default_factory=set)
    warnings: list[Diagnostic] = field(default_factory=list)
    errors: list[Diagnostic] = field(default_factory=list)

    def read(self, content: bytes) -> list[YamlDocument]:
        try:
            if documents := read(content):
                if guess := decoded(content).guess:
                    message = f"The file is not UTF-8, and was read as {guess}."
                    finding = Finding((), "encoding_guessed", message, "Save it as UTF-8.", False)
                    self.report(finding, "", documents[0])
                return documents
            raise YamlError(1, "parse_error", "The file holds no resource.", "Add one.")
        except YamlError as error:
            finding = Finding((), error.code, error.message, error.fix)
            self.report(finding, "", YamlDocument(None, {(): error.line}))
            return []

    def add(self, resource: Resource, document: YamlDocument) -> Iterator[Finding]:
        key = (resource.project, resource.ref)
        if earlier := self.documents.get(key):
            message = f"It is also defined on line {earlier.line(())}."
            yield Finding(("metadata", "name"), "duplicate_resource", message, "Keep one.")
        else:
            self.given[key], self.documents[key] = resource, document

    def report(self, finding: Finding, ref: str, document: YamlDocument | None) -> None:
        file, line = (self.file, document.line(finding.path)) if document else (None, None)
        # A slip such as `{KEY:value}` makes a secret part of a key, so the line has to do.
        path = finding.path[:2] if ref.startswith("secretstore/") else finding.path
        (self.errors if finding.refuses else self.warnings).append(
            Diagnostic(
                file, line, ref or None, dotted(path), finding.code, finding.message, finding.fix
            )
        )

    def plan(self) -> Plan:
        merged = self.stored | self.given
        for key in self.deleted:
            del merged[key]
        for project in dict.fromkeys(project for project, _ in (*self.given, *self.deleted)):
            self.check([one for one in merged.values() if one.project == project])
        if self.errors:
            return Plan((), (*self.stored.values(),), (*self.warnings,), (*self.errors,))
        changes = [_change(self.stored.get(key), one) for key, one in self.given.items()]
        changes += [PlannedChange("deleted", self.stored[key]) for key in self.deleted]
        return Plan((*changes,), (*merged.values(),), (*self.warnings,), ())

    def check(self, resources: Collection[Resource]) -> None:
        for resource in resources:
            document = self.documents.get((resource.project, resource.ref))
            for finding in check(resource, ProjectResources([*resources], self.malformed)):
                if document or finding.refuses:  # What is stored has had its warnings.
                    self.report(finding, resource.ref, document)


def _keyed(resources: Iterable[Resource]) -> dict[_Key, Resource]:
    return {(resource.project, resource.ref): resource for resource in resources}


def _ref(document: YamlDocument) -> str:
    match document.data:
        case {"kind": str(kind), "metadata": {"name": str(name)}}:
            return f"{kind.lower()}/{name}"
        case {"kind": str(kind)}:
            return f"{kind.lower()}/?"
        case _:
            return ""


def _change(old: Resource | None, new: Resource) -> PlannedChange:
    return PlannedChange(
        "created" if old is None else "unchanged" if old == new else "updated", new
    )


def _normalized(resource: Resource, project: str | None, folder: Path) -> Resource:
    """As it is stored: in a named project, and meaning the same from any folder."""
    home = project or resource.metadata.project or DEFAULT_PROJECT
    metadata = resource.metadata.model_copy(
        update={"project": resource.name if isinstance(resource, Project) else home}
    )
    spec = resource.spec
    if isinstance(resource, Workspace) and resource.spec.work_dir:
        work_dir = os.path.normpath(folder / resource.spec.work_dir)
        spec = spec.model_copy(update={"work_dir": work_dir})
    return resource.model_copy(update={"metadata": metadata, "spec": spec})


def _check_project(resource: Resource, project: str | None) -> Iterator[Finding]:
    if project and resource.metadata.project not in (None, project):
        message = f"It names the project `{resource.project}`, but is applied to `{project}`."
        fix = "Remove `metadata.project`, or leave out --project."
        yield Finding(("metadata", "project"), "project_mismatch", message, fix)


def _check_sandbox(resource: Resource, no_sandbox: Callable[[], str | None]) -> Iterator[Finding]:
    demands = isinstance(resource, ExecutionProfile) and resource.spec.mode == "sandbox"
    if demands and (reason := no_sandbox()):
        yield Finding(("spec", "mode"), "sandbox_unavailable", "There is no sandbox here.", reason)


def _check_work_dir(resource: Resource, is_folder: Callable[[Path], bool]) -> Iterator[Finding]:
    work_dir = resource.spec.work_dir if isinstance(resource, Workspace) else ""
    if work_dir and not is_folder(Path(work_dir)):
        fix = "Create it, or run `apply` from the folder that the path starts from."
        yield Finding(("spec", "work_dir"), "work_dir_missing", f"{work_dir} is no folder.", fix)
