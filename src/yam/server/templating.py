"""Pages, in the caller's language."""

from functools import cache

from fastapi import Request
from fastapi.responses import HTMLResponse

from yam.server.context import caller_language
from yam.server.showing import assets
from yam.web.pages import Pages


@cache
def pages() -> Pages:
    return Pages(assets(), served=True)


def render(request: Request, template: str, status_code: int = 200, **context: object) -> HTMLResponse:
    section = request.url.path.split("/")[1]
    page = pages().render(template, caller_language(request), section, request=request, **context)
    return HTMLResponse(page, status_code, {"Cache-Control": "no-cache", "Vary": "Accept-Language, Cookie"})
