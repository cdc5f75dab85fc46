"""The stored resources of every project. A SecretStore is encrypted, under a key in a file."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import TYPE_CHECKING, Literal

import sqlalchemy as sa

from surefoot.kernel.errors import BadInput, SurefootError
from surefoot.store.database import Database
from surefoot.store.tables import resources, settings
from surefoot.workflows.manifests import (
    KINDS,
    RESOURCE,
    Diagnostic,
    Plan,
    Resource,
    SecretStore,
    plan_apply,
    plan_delete,
)

if TYPE_CHECKING:
    from cryptography.fernet import Fernet

_VERSION = "workflows.version"


@dataclass(frozen=True)
class ResourceChange:
    action: Literal["created", "updated", "unchanged", "deleted"]
    resource: str
    project: str


@dataclass(frozen=True)
class Applied:
    """With any error, nothing has changed."""

    changes: list[ResourceChange]
    warnings: list[Diagnostic]
    errors: list[Diagnostic]
    version: int


class Projects:
    def __init__(self, home: Path, database: Database) -> None:
        self._key_file = home / "secrets.key"
        self._database = database

    async def apply(
        self,
        content: bytes,
        *,
        file: str,
        folder: Path,
        project: str | None = None,
        prune: bool = False,
        dry_run: bool = False,
    ) -> Applied:
        if not folder.is_absolute():
            raise BadInput(f"{folder} is not an absolute path.")
        return await self._change(
            lambda stored: plan_apply(
                content, file=file, project=project, stored=stored, folder=folder, prune=prune
            ),
            dry_run,
        )

    async def delete(self, project: str, kind: str, name: str, *, dry_run: bool) -> Applied:
        ref = f"{_kind(kind)}/{name}"
        return await self._change(lambda s: plan_delete(ref, project=project, stored=s), dry_run)

    async def resources(self, project: str | None, kind: str | None = None) -> list[Resource]:
        """With their secrets in clear. No project means all."""
        which = [resources.c.ref.startswith(f"{_kind(kind)}/")] if kind else []
        which += [resources.c.project == project] if project else []
        return await self._database.read(lambda sql: self._load(sql, *which))

    async def shown(self, project: str, kind: str) -> list[Resource]:
        found = await self.resources(None if _kind(kind) == "project" else project, kind)
        return [one.hidden() if isinstance(one, SecretStore) else one for one in found]

    async def _change(self, make: Callable[[list[Resource]], Plan], dry_run: bool) -> Applied:
        def change(sql: sa.Connection) -> Applied:
            # Writing the version's row first makes concurrent changes take turns.
            first = self._database.insert(settings).values(key=_VERSION, value="0")
            held = first.on_conflict_do_update(index_elements=["key"], set_={"key": _VERSION})
            version = int(sql.execute(held.returning(settings.c.value)).scalar_one())
            plan = make(self._load(sql, replaceable=True))
            if not dry_run and (real := [c for c in plan.changes if c.action != "unchanged"]):
                for each in real:
                    self._store(sql, each.resource, keep=each.action != "deleted")
                version += 1
                sql.execute(
                    settings.update().where(settings.c.key == _VERSION).values(value=str(version))
                )
            changes = [
                ResourceChange(c.action, c.resource.ref, c.resource.project) for c in plan.changes
            ]
            return Applied(changes, [*plan.warnings], [*plan.errors], version)

        return await self._database.write(change)

    def _store(self, sql: sa.Connection, resource: Resource, *, keep: bool) -> None:
        key = {"project": resource.project, "ref": resource.ref}
        sql.execute(resources.delete().filter_by(**key))
        if keep:
            body = RESOURCE.dump_json(resource)
            body = self._cipher().encrypt(body) if isinstance(resource, SecretStore) else body
            sql.execute(resources.insert().values(**key, body=body.decode()))

    def _load(
        self, sql: sa.Connection, *which: sa.ColumnElement[bool], replaceable: bool = False
    ) -> list[Resource]:
        """`replaceable`: secrets whose key is lost read as none, so as not to bar every change."""
        rows = sql.execute(resources.select().where(*which).order_by("project", "ref"))
        return [
            self._secrets(project, ref.partition("/")[2], body, replaceable)
            if ref.startswith("secretstore/")
            else RESOURCE.validate_python(json.loads(body))
            for project, ref, body in rows
        ]

    def _secrets(self, project: str, name: str, body: str, replaceable: bool) -> Resource:
        from cryptography.fernet import InvalidToken

        try:
            stored = json.loads(self._cipher().decrypt(body))
        except (InvalidToken, ValueError):
            if not replaceable:
                raise SurefootError(
                    f"{self._key_file} is not the key of secretstore/{name} in project {project}. "
                    "Restore the key from a backup, or apply that store again, or delete it."
                ) from None
            stored = {
                "apiVersion": "orchestrator.dev/v2",
                "kind": "SecretStore",
                "metadata": {"name": name, "project": project},
                "spec": {"data": {}},
            }
        return RESOURCE.validate_python(stored)

    def _cipher(self) -> "Fernet":
        from cryptography.fernet import Fernet

        if not self._key_file.exists():
            # A temporary file has mode 600, and a link to it appears whole or not at all.
            with NamedTemporaryFile(dir=self._key_file.parent, buffering=0) as draft:
                draft.write(Fernet.generate_key())
                with suppress(FileExistsError):
                    self._key_file.hardlink_to(draft.name)
        return Fernet(self._key_file.read_bytes())


def _kind(written: str) -> str:
    """In any case, singular or plural."""
    kinds = [kind.lower() for kind in KINDS]
    for kind in kinds:
        if written.lower() in (kind, f"{kind}s", f"{kind[:-1]}ies"):
            return kind
    raise BadInput(f"{written!r} is not a kind of resource. Use {', '.join(kinds)}.")
