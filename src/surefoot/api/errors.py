"""Every error leaves the API in one shape, and `/v1` in the shape that OpenAI's clients read."""

from collections.abc import Sequence
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from surefoot.kernel.errors import BadInput, NotFound, Stale, SurefootError
from surefoot.text.decoding import encodable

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
OPENAI_RESPONSES: dict[int | str, dict[str, Any]] = {
    status: {**response, "content": {"application/json": {"schema": {"required": ["error"]}}}}
    for status, response in RESPONSES.items()
}


def status_of(error: SurefootError) -> int:
    return next(code for kind, code in _STATUSES.items() if isinstance(error, kind))


def problem(path: str, status: int, detail: str) -> JSONResponse:
    detail = encodable(detail)
    if not path.startswith("/v1/"):
        return JSONResponse({"detail": detail}, status)
    # The SDKs repeat a request that failed, which would run the agent's tools a second time.
    return JSONResponse(openai_error(status, detail), status, {"x-should-retry": "false"})


def openai_error(status: int, message: str) -> dict[str, object]:
    kind = "invalid_request_error" if status < 500 else "server_error"
    code = "invalid_api_key" if status == 401 else None
    return {"error": {"message": message, "type": kind, "param": None, "code": code}}


def explain_errors(app: FastAPI) -> None:
    @app.exception_handler(SurefootError)
    async def refuse(request: Request, error: SurefootError) -> JSONResponse:
        return problem(request.scope["path"], status_of(error), str(error))

    @app.exception_handler(HTTPException)
    async def refuse_request(request: Request, error: HTTPException) -> JSONResponse:
        response = problem(request.scope["path"], error.status_code, error.detail)
        response.headers.update(error.headers or {})
        return response

    @app.exception_handler(RequestValidationError)
    async def refuse_invalid(request: Request, error: RequestValidationError) -> JSONResponse:
        faults = (f"{_field(x['loc'])}: {x['msg']}." for x in error.errors()[:5])
        return problem(request.scope["path"], 422, " ".join(faults))

    @app.exception_handler(Exception)
    async def report_crash(request: Request, error: Exception) -> JSONResponse:
        detail = f"The server failed with {type(error).__name__}. Its log says more."
        return problem(request.scope["path"], 500, detail)


def _field(place: Sequence[str | int]) -> str:
    """An index in a list would tell a person nothing."""
    return next((part for part in reversed(place) if isinstance(part, str)), "body")
