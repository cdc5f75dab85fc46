from collections.abc import Collection
from importlib.metadata import version

from fastapi import FastAPI

from surefoot.harness.core import Core
from surefoot.harness.tally import Tally
from surefoot.server import conversations, files, games, links, metrics, page, settings, workflows
from surefoot.server.agui import routes as agui
from surefoot.server.completions import routes as completions
from surefoot.server.gate import Gate
from surefoot.server.problems import OPENAI_RESPONSES, RESPONSES, Problem, explain_errors


def create_app(core: Core, token: str, hosts: Collection[str] = ()) -> FastAPI:
    """`hosts`: the names that it answers to, beside localhost and IP addresses."""
    app = api()
    app.state.core, app.state.token, app.state.tally = core, token, Tally()
    core.worker.observers.append(app.state.tally.observe)
    app.include_router(page.router)
    app.add_middleware(Gate, hosts=[*hosts, *links.public_hosts()])
    explain_errors(app)
    return app


def api() -> FastAPI:
    """The routes alone, which is enough for their schema."""
    # The interactive docs would load from a CDN.
    app = FastAPI(title="surefoot", version=version("surefoot"), docs_url=None, redoc_url=None)
    for routes in (conversations, files, settings, workflows, games):
        app.include_router(routes.router, prefix="/api", responses=RESPONSES)
    app.include_router(completions.router, prefix="/v1", responses=OPENAI_RESPONSES)
    for routes in (agui, links, metrics):
        app.include_router(routes.router, responses=RESPONSES)

    @app.get("/healthz", responses={403: {"model": Problem}})
    async def healthz() -> dict[str, str]:
        return {"status": "ok"}

    return app
