from collections.abc import Collection
from importlib.metadata import version

from fastapi import Depends, FastAPI

from surefoot.api.access import require_token
from surefoot.api.errors import OPENAI_RESPONSES, RESPONSES, Problem, explain_errors
from surefoot.chat_apps import file_links
from surefoot.chat_apps.agui import routes as agui
from surefoot.chat_apps.completions import routes as completions
from surefoot.feature.installed import installed
from surefoot.harness.core import Core
from surefoot.server import conversations, files, metrics, page, settings
from surefoot.server.middleware import RequestGuard


def create_app(core: Core, token: str, hosts: Collection[str] = ()) -> FastAPI:
    """`hosts`: the names that it answers to, beside localhost and IP addresses."""
    app = api()
    parts = (core, core.conversations, core.blobs, core.database, *core.features)
    app.state.token, app.state.parts = token, {type(part): part for part in parts}
    app.include_router(page.router)
    app.add_middleware(RequestGuard, hosts=[*hosts, *file_links.public_hosts()])
    explain_errors(app)
    return app


def api() -> FastAPI:
    """The routes alone, which is enough for their schema."""
    # The interactive docs would load from a CDN.
    app = FastAPI(title="surefoot", version=version("surefoot"), docs_url=None, redoc_url=None)
    token = [Depends(require_token)]
    of_features = (router for feature in installed() for router in feature.routes())
    for router in (conversations.router, files.router, settings.router, *of_features):
        app.include_router(router, prefix="/api", dependencies=token, responses=RESPONSES)
    app.include_router(
        completions.router, prefix="/v1", dependencies=token, responses=OPENAI_RESPONSES
    )
    app.include_router(agui.router, dependencies=token, responses=RESPONSES)
    app.include_router(file_links.router, responses=RESPONSES)  # Each link has its signature.
    app.include_router(metrics.router, dependencies=token, responses=RESPONSES)

    @app.get("/healthz", responses={403: {"model": Problem}})
    async def healthz() -> dict[str, str]:
        return {"status": "ok"}

    return app
