"""Whether a model may have written to a folder in another task."""

from pathlib import Path

import sqlalchemy as sa

from surefoot.store.tables import conversations, runs, sessions, tasks
from surefoot.workflows.tasks.task import Task


def task_with_a_model(sql: sa.Connection, task: Task, home: Path) -> str | None:
    """Another, whose agent has worked in this one's workspace, or above or below it."""
    id, workspace = conversations.c.id, conversations.c.workspace
    below = workspace.startswith(f"{task.folder}/", autoescape=True)
    below &= ~workspace.startswith(f"{home.resolve()}/", autoescape=True)
    overlaps = workspace.in_(map(str, (task.folder, *task.folder.parents))) | below
    # A CLI has a session from its start. Our own agent is the only child that a step's run has.
    step = runs.alias()
    a_cli = sa.exists().where(sessions.c.task == id)
    ours = sa.exists().where(
        runs.c.conversation == id, runs.c.parent == step.c.id, step.c.parent.is_not(None)
    )
    query = sa.select(id).join(tasks, tasks.c.id == id).where(id != task.id, overlaps, a_cli | ours)
    return sql.scalar(query.order_by(tasks.c.created_at.desc()).limit(1))
