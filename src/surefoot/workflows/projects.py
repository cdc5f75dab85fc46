"""The stored resources of every project."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import sqlalchemy as sa

from surefoot.kernel.errors import BadInput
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
from surefoot.workflows.secrets_key import SecretsKey, WrongKey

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
        self._key = SecretsKey(home)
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
        stored = await self._database.read(lambda sql: _load(sql, project, kind))
        return [self._key.decrypted(one) for one in stored]

    async def shown(self, project: str, kind: str) -> list[Resource]:
        within = None if _kind(kind) == "project" else project
        found = await self._database.read(lambda sql: _load(sql, within, kind))
        return [one.hidden() if isinstance(one, SecretStore) else one for one in found]

    async def _change(self, make: Callable[[list[Resource]], Plan], dry_run: bool) -> Applied:
        def change(sql: sa.Connection) -> Applied:
            # Writing the version's row first makes concurrent changes take turns.
            first = self._database.insert(settings).values(key=_VERSION, value="0")
            held = first.on_conflict_do_update(index_elements=["key"], set_={"key": _VERSION})
            version = int(sql.execute(held.returning(settings.c.value)).scalar_one())
            stored, warnings = self._readable(_load(sql))
            plan = make(stored)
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
            return Applied(changes, [*warnings, *plan.warnings], [*plan.errors], version)

        return await self._database.write(change)

    def _store(self, sql: sa.Connection, resource: Resource, *, keep: bool) -> None:
        key = {"project": resource.project, "ref": resource.ref}
        sql.execute(resources.delete().filter_by(**key))
        if keep:
            body = RESOURCE.dump_json(self._key.encrypted(resource))
            sql.execute(resources.insert().values(**key, body=body.decode()))

    def _readable(self, stored: list[Resource]) -> tuple[list[Resource], list[Diagnostic]]:
        """Secrets under another key stay encrypted, so they bar no change and can be replaced."""
        found, warnings = list[Resource](), list[Diagnostic]()
        for one in stored:
            try:
                found.append(self._key.decrypted(one))
            except WrongKey as error:
                found.append(one)
                warnings.append(Diagnostic(None, None, None, "", "wrong_key", str(error), ""))
        return found, warnings


def _load(
    sql: sa.Connection, project: str | None = None, kind: str | None = None
) -> list[Resource]:
    which = [resources.c.ref.startswith(f"{_kind(kind)}/")] if kind else []
    which += [resources.c.project == project] if project else []
    bodies = sql.scalars(sa.select(resources.c.body).where(*which).order_by("project", "ref"))
    return [RESOURCE.validate_python(json.loads(body)) for body in bodies]


def _kind(written: str) -> str:
    """In any case, singular or plural."""
    kinds = [kind.lower() for kind in KINDS]
    for kind in kinds:
        if written.lower() in (kind, f"{kind}s", f"{kind[:-1]}ies"):
            return kind
    raise BadInput(f"{written!r} is not a kind of resource. Use {', '.join(kinds)}.")
