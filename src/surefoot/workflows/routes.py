from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request

from surefoot.api.access import provided
from surefoot.api.bodies import RAW_BODY
from surefoot.api.caller import Cwd
from surefoot.workflows.manifests import DEFAULT_PROJECT
from surefoot.workflows.open_feature import OpenWorkflows
from surefoot.workflows.projects import Applied
from surefoot.workflows.stores import StoreEntry
from surefoot.workflows.tasks.facts import Choice
from surefoot.workflows.tasks.new_task import NewTask
from surefoot.workflows.tasks.transcript import LogPiece
from surefoot.workflows.tasks.views import TaskSummary, TaskView

router = APIRouter()

WithWorkflows = Annotated[OpenWorkflows, provided(OpenWorkflows)]
Project = Annotated[str, Query(pattern=r"^[^\s/\x00][^\n/\x00]*$", max_length=253)]


@router.post("/resources", openapi_extra=RAW_BODY)
async def apply_manifest(
    workflows: WithWorkflows,
    request: Request,
    folder: Path,
    file: str = "manifest",
    project: Annotated[str | None, Query(pattern=r"^[^\s/\x00][^\n/\x00]*$")] = None,
    prune: bool = False,
    dry_run: bool = False,
) -> Applied:
    """Take all of a manifest, or none. Its relative paths start from `folder`, on the server."""
    return await workflows.projects.apply(
        await request.body(),
        file=file,
        folder=folder,
        project=project,
        prune=prune,
        dry_run=dry_run,
    )


@router.get("/resources/{kind}")
async def list_resources(
    workflows: WithWorkflows, kind: str, project: Project = DEFAULT_PROJECT
) -> list[dict[str, Any]]:
    """As a manifest would have them, with secrets masked."""
    shown = await workflows.projects.shown(project, kind)
    return [resource.model_dump(mode="json", exclude_defaults=True) for resource in shown]


@router.delete("/resources/{kind}/{name}")
async def delete_resource(
    workflows: WithWorkflows,
    kind: str,
    name: str,
    project: Project = DEFAULT_PROJECT,
    dry_run: bool = False,
) -> Applied:
    return await workflows.projects.delete(project, kind, name, dry_run=dry_run)


@router.get("/stores/{store}")
async def store_entries(
    workflows: WithWorkflows, store: str, project: Project = DEFAULT_PROJECT
) -> list[StoreEntry]:
    return await workflows.store(project, store).entries()


@router.post("/stores/{store}/prune", status_code=204)
async def prune_store(
    workflows: WithWorkflows, store: str, project: Project = DEFAULT_PROJECT
) -> None:
    """Apply the retention of the WorkflowStore that has its name."""
    await workflows.store(project, store).prune()


@router.get("/stores/{store}/entry")
async def store_get(
    workflows: WithWorkflows, store: str, key: str, project: Project = DEFAULT_PROJECT
) -> StoreEntry:
    return await workflows.store(project, store).get(key)


@router.put("/stores/{store}/entry", status_code=204, openapi_extra=RAW_BODY)
async def store_put(
    workflows: WithWorkflows,
    request: Request,
    store: str,
    key: str,
    project: Project = DEFAULT_PROJECT,
) -> None:
    """The body is the value, in JSON."""
    await workflows.store(project, store).put(key, await request.body())


@router.delete("/stores/{store}/entry", status_code=204)
async def store_delete(
    workflows: WithWorkflows, store: str, key: str, project: Project = DEFAULT_PROJECT
) -> None:
    await workflows.store(project, store).delete(key)


@router.get("/tasks")
async def list_tasks(workflows: WithWorkflows, project: str | None = None) -> list[TaskSummary]:
    """Newest first. With no project, of all."""
    return await workflows.tasks.summaries(project)


@router.post("/tasks", status_code=201)
async def create_task(workflows: WithWorkflows, task: NewTask, cwd: Cwd) -> TaskView:
    return await workflows.tasks.create(task, cwd=cwd)


@router.get("/tasks/{id}")
async def view_task(workflows: WithWorkflows, id: str) -> TaskView:
    return await workflows.tasks.view(id)


@router.get("/tasks/{id}/log")
async def task_log(
    workflows: WithWorkflows, id: str, after: Annotated[int, Query(ge=0, lt=2**31)] = 0
) -> list[LogPiece]:
    """To follow it, ask again whenever `/conversations/{id}/events` sends an entry."""
    return await workflows.tasks.log(id, after)


@router.post("/tasks/{id}/pause")
async def pause_task(workflows: WithWorkflows, id: str) -> TaskView:
    """Steps at work are ended. A resume treats them as it does after a crash."""
    return await workflows.tasks.pause(id)


@router.post("/tasks/{id}/resume")
async def resume_task(
    workflows: WithWorkflows,
    id: str,
    reset_blocked: bool = False,
    unknown: Choice | None = None,
    skip_run: Annotated[list[str] | None, Query()] = None,
) -> TaskView:
    """Also starts a task that was only created.

    If the task has runs whose outcome is `unknown`, say what to do with them, or it is refused.
    Those named by `skip_run` are skipped either way.
    """
    return await workflows.tasks.resume(
        id, reset_blocked=reset_blocked, unknown=unknown, skip_runs=skip_run or ()
    )


@router.post("/tasks/{id}/retry")
async def retry_task(workflows: WithWorkflows, id: str) -> TaskView:
    """Go on from the steps that failed. Those that have finished do not run again."""
    return await workflows.tasks.retry(id, failed=True)


@router.post("/tasks/{id}/cancel")
async def cancel_task(workflows: WithWorkflows, id: str) -> TaskView:
    return await workflows.tasks.cancel(id)


@router.post("/items/{id}/retry")
async def retry_item(workflows: WithWorkflows, id: str, failed: bool = False) -> TaskView:
    """Run an item's steps of the last cycle again or, with `failed`, go on from those that failed.

    No other item runs. Its task must not be at work.
    """
    return await workflows.tasks.retry(id, failed=failed)
