"""Turn errors into answers: JSON for programs, a page for people."""

from collections.abc import Mapping, Sequence
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, Response

from yam.i18n import Language
from yam.live.errors import BadTokenError, LimitError
from yam.rules import MalformedError, YamError
from yam.server.context import caller_language
from yam.server.showing import show_refusal
from yam.store import NotFoundError, UnavailableError
from yam.table import ForbiddenError

_STATUS_OF_CODE = {
    "body_too_large": 413,
    "file_too_large": 413,
    "method_not_allowed": 405,
    "body_too_slow": 408,
}
_STATUS_OF_KIND = {
    BadTokenError: 401,
    ForbiddenError: 403,
    NotFoundError: 404,
    MalformedError: 422,
    LimitError: 429,
    UnavailableError: 503,
}


class Reason(BaseModel):
    code: str
    message: str


class Refusal(BaseModel):
    error: Reason


def reason(error: YamError, lang: Language) -> dict[str, str]:
    if isinstance(error, UnavailableError):
        # The database's own words name hosts and files: they are for the log.
        error = YamError(error.code if error.code in ("disk_full", "server_busy") else "database_unavailable")
    return {"code": error.code, "message": lang.explain(error)}


def bad_request(problems: Sequence[Mapping[str, Any]]) -> MalformedError:
    """The first of Pydantic's complaints, as a refusal that names the key."""
    problem = problems[0]
    keys = [str(part) for part in problem["loc"] if part not in ("body", "query", "path", "header")]
    if problem["type"] == "json_invalid" or not keys:
        return MalformedError("bad_body")
    if problem["type"] == "missing":
        return MalformedError("missing_key", key=".".join(keys))
    return MalformedError("bad_request", key=".".join(keys), reason=problem["msg"])


def refuse(request: Request, error: YamError) -> Response:
    kind_status = next((status for kind, status in _STATUS_OF_KIND.items() if isinstance(error, kind)), 409)
    status = _STATUS_OF_CODE.get(error.code, kind_status)
    told = reason(error, caller_language(request))
    response: Response
    if "text/html" in request.headers.get("accept", "") and not request.scope["path"].startswith("/api/"):
        response = show_refusal(told["message"], status)
    else:
        response = JSONResponse({"error": told}, status)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if status in (429, 503):
        response.headers["Retry-After"] = str(error.details.get("seconds", 1))
    return response


def handle_refusals(app: FastAPI) -> None:
    @app.exception_handler(YamError)
    async def refused(request: Request, error: YamError) -> Response:
        return refuse(request, error)

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        return refuse(request, bad_request(error.errors()))

    @app.exception_handler(HTTPException)
    async def unroutable(request: Request, error: HTTPException) -> Response:
        known = {404: NotFoundError("page_not_found"), 405: YamError("method_not_allowed")}
        response = refuse(request, known.get(error.status_code, MalformedError("bad_body")))
        response.headers.update(error.headers or {})
        return response
