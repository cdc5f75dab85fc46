from importlib.metadata import version

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

from surefoot.harness.core import Core
from surefoot.kernel.errors import BadInput, NotFound, Stale, SurefootError
from surefoot.server import conversations, files, games, settings, workflows

_STATUSES = {NotFound: 404, Stale: 409, BadInput: 400, SurefootError: 503}


def create_app(core: Core, token: str) -> FastAPI:
    # The interactive docs would load from a CDN.
    app = FastAPI(title="surefoot", version=version("surefoot"), docs_url=None, redoc_url=None)
    app.state.core, app.state.token = core, token
    for routes in (conversations, files, settings, workflows, games):
        app.include_router(routes.router, prefix="/api")

    @app.get("/healthz")
    async def healthz() -> dict[str, str]:
        return {"status": "ok"}

    @app.exception_handler(SurefootError)
    async def refuse(_: Request, error: SurefootError) -> JSONResponse:
        status = next(code for kind, code in _STATUSES.items() if isinstance(error, kind))
        return _problem(status, str(error))

    @app.exception_handler(RequestValidationError)
    async def refuse_invalid(_: Request, error: RequestValidationError) -> JSONResponse:
        faults = (f"{fault['loc'][-1]}: {fault['msg']}." for fault in error.errors()[:5])
        return _problem(422, " ".join(faults))

    return app


def _problem(status: int, detail: str) -> JSONResponse:
    return JSONResponse({"detail": detail.encode(errors="replace").decode()}, status)
