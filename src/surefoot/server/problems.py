"""Every error leaves the API in one shape."""

from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel

from surefoot.kernel.errors import BadInput, NotFound, Stale, SurefootError

_STATUSES = {NotFound: 404, Stale: 409, BadInput: 400, SurefootError: 503}


class Problem(BaseModel):
    """What went wrong, in words for a person."""

    detail: str


# By reference: given as a model, it would take the media type of each route's own answer.
_JSON = {"application/json": {"schema": {"$ref": "#/components/schemas/Problem"}}}
RESPONSES: dict[int | str, dict[str, Any]] = {
    "4XX": {"description": "The request is refused.", "content": _JSON},
    "5XX": {"description": "The server cannot do it now.", "content": _JSON},
}


def problem(status: int, detail: str) -> JSONResponse:
    return JSONResponse({"detail": detail.encode(errors="replace").decode()}, status)


def explain_errors(app: FastAPI) -> None:
    @app.exception_handler(SurefootError)
    async def refuse(_: Request, error: SurefootError) -> JSONResponse:
        status = next(code for kind, code in _STATUSES.items() if isinstance(error, kind))
        return problem(status, str(error))

    @app.exception_handler(RequestValidationError)
    async def refuse_invalid(_: Request, error: RequestValidationError) -> JSONResponse:
        faults = (f"{fault['loc'][-1]}: {fault['msg']}." for fault in error.errors()[:5])
        return problem(422, " ".join(faults))

    @app.exception_handler(Exception)
    async def own_up(_: Request, error: Exception) -> JSONResponse:
        return problem(500, f"The server failed with {type(error).__name__}. Its log says more.")
