"""The conversations of a folder."""

from collections.abc import Iterator
from pathlib import Path

import sqlalchemy as sa

from surefoot.kernel.errors import BadInput, NotFound
from surefoot.store import records, workspaces

CWD = "cwd"
"""Labels a conversation's first run with the folder that it was started from."""
MAX_LISTED = 5


def started_above(cwd: Path | None, workspace: Path) -> dict[str, str]:
    """The label for a workspace such as `out`. One outside of `cwd` is another project."""
    return {CWD: str(cwd)} if cwd in workspace.parents else {}


def belongs_to(sql: sa.Connection, conversation: str, cwd: Path) -> bool:
    """Lying above or below is not enough: one folder may hold several projects."""
    workspace = workspaces.workspace_of(sql, conversation)
    if workspace == cwd:
        return True
    first = records.runs_of(sql, conversation)[0]
    return records.started(sql, first.id).labels.get(CWD) == str(cwd)


def require_alone(sql: sa.Connection, conversation: str, agent: str) -> None:
    """Refuses if the agent is unfinished in another conversation with the same workspace."""
    workspace = workspaces.workspace_of(sql, conversation)
    for other in records.unfinished_with(sql, agent):
        if other != conversation and workspaces.workspace_of(sql, other) == workspace:
            raise BadInput(
                f"{other} has not finished in {workspace}. Let it finish with "
                f"`surefoot resume {other}`, or stop it with `surefoot cancel {other}`."
            )


def newest_unfinished(sql: sa.Connection, cwd: Path | None, home: Path) -> str:
    """A caller with no folder, such as an app, means the workspaces that the server made."""
    unfinished = records.unfinished(sql)
    for id in unfinished:
        if cwd and belongs_to(sql, id, cwd):
            return id
        if not cwd and workspaces.is_managed(workspaces.workspace_of(sql, id), home):
            return id
    where = f"in {cwd}" if cwd else "in the server's own folders"
    lines = [f"There is no unfinished conversation to resume {where}."]
    raise NotFound("\n".join([*lines, *_elsewhere(sql, unfinished, home)]))


def _elsewhere(sql: sa.Connection, titles: dict[str, str], home: Path) -> Iterator[str]:
    if titles:
        yield "To go on with one elsewhere, give its id, as in `surefoot resume ID`:"
    for id in [*titles][:MAX_LISTED]:
        workspace = workspaces.workspace_of(sql, id)
        where = "the web app" if workspaces.is_managed(workspace, home) else workspace
        yield f"  {id}  in {where}: {titles[id]}"
    if len(titles) > MAX_LISTED:
        yield f"  and {len(titles) - MAX_LISTED} older ones"
