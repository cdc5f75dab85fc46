from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request

from surefoot.server.access import RAW_BODY, Authorised
from surefoot.workflows.manifests import DEFAULT_PROJECT
from surefoot.workflows.projects import Applied
from surefoot.workflows.stores import StoreEntry
from surefoot.workflows.tasks.pinning import NewTask
from surefoot.workflows.tasks.transcript import LogPiece
from surefoot.workflows.tasks.views import TaskSummary, TaskView

router = APIRouter()

Project = Annotated[str, Query(pattern=r"^[^\s/\x00][^\n/\x00]*$", max_length=253)]


@router.post("/resources", openapi_extra=RAW_BODY)
async def apply_manifest(
    core: Authorised,
    request: Request,
    folder: Path,
    file: str = "manifest",
    project: Annotated[str | None, Query(pattern=r"^[^\s/\x00][^\n/\x00]*$")] = None,
    prune: bool = False,
    dry_run: bool = False,
) -> Applied:
    """Take all of a manifest, or none. Its relative paths start from `folder`, on the server."""
    return await core.workflows.projects.apply(
        await request.body(),
        file=file,
        folder=folder,
        project=project,
        prune=prune,
        dry_run=dry_run,
    )


@router.get("/resources/{kind}")
async def list_resources(
    core: Authorised, kind: str, project: Project = DEFAULT_PROJECT
) -> list[dict[str, Any]]:
    """As a manifest would have them, with secrets masked."""
    shown = await core.workflows.projects.shown(project, kind)
    return [resource.model_dump(mode="json", exclude_defaults=True) for resource in shown]


@router.delete("/resources/{kind}/{name}")
async def delete_resource(
    core: Authorised,
    kind: str,
    name: str,
    project: Project = DEFAULT_PROJECT,
    dry_run: bool = False,
) -> Applied:
    return await core.workflows.projects.delete(project, kind, name, dry_run=dry_run)


@router.get("/stores/{store}")
async def store_entries(
    core: Authorised, store: str, project: Project = DEFAULT_PROJECT
) -> list[StoreEntry]:
    return await core.workflows.store(project, store).entries()


@router.post("/stores/{store}/prune", status_code=204)
async def prune_store(core: Authorised, store: str, project: Project = DEFAULT_PROJECT) -> None:
    """Apply the retention of the WorkflowStore that has its name."""
    await core.workflows.store(project, store).prune()


@router.get("/stores/{store}/entry")
async def store_get(
    core: Authorised, store: str, key: str, project: Project = DEFAULT_PROJECT
) -> StoreEntry:
    return await core.workflows.store(project, store).get(key)


@router.put("/stores/{store}/entry", status_code=204, openapi_extra=RAW_BODY)
async def store_put(
    core: Authorised, request: Request, store: str, key: str, project: Project = DEFAULT_PROJECT
) -> None:
    """The body is the value, in JSON."""
    await core.workflows.store(project, store).put(key, await request.body())


@router.delete("/stores/{store}/entry", status_code=204)
async def store_delete(
    core: Authorised, store: str, key: str, project: Project = DEFAULT_PROJECT
) -> None:
    await core.workflows.store(project, store).delete(key)


@router.get("/tasks")
async def list_tasks(core: Authorised, project: str | None = None) -> list[TaskSummary]:
    """Newest first. With no project, of all."""
    return await core.workflows.tasks.summaries(project)


@router.post("/tasks", status_code=201)
async def create_task(core: Authorised, task: NewTask) -> TaskView:
    return await core.workflows.tasks.create(task)


@router.get("/tasks/{id}")
async def view_task(core: Authorised, id: str) -> TaskView:
    return await core.workflows.tasks.view(id)


@router.get("/tasks/{id}/log")
async def task_log(
    core: Authorised, id: str, after: Annotated[int, Query(ge=0, lt=2**31)] = 0
) -> list[LogPiece]:
    """To follow it, ask again whenever `/conversations/{id}/events` sends an entry."""
    return await core.workflows.tasks.log(id, after)


@router.post("/tasks/{id}/pause")
async def pause_task(core: Authorised, id: str) -> TaskView:
    """Steps at work are ended, and run again on resume."""
    return await core.workflows.tasks.pause(id)


@router.post("/tasks/{id}/resume")
async def resume_task(core: Authorised, id: str, reset_blocked: bool = False) -> TaskView:
    """Also starts a task that was only created."""
    return await core.workflows.tasks.resume(id, reset_blocked=reset_blocked)


@router.post("/tasks/{id}/cancel")
async def cancel_task(core: Authorised, id: str) -> TaskView:
    return await core.workflows.tasks.cancel(id)


@router.post("/items/{id}/retry")
async def retry_item(core: Authorised, id: str) -> TaskView:
    """Run an item's steps of the last cycle again. Its task must not be at work."""
    return await core.workflows.tasks.retry(id)
