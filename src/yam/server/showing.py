"""The app's pages, at a server's own addresses."""

import html
from functools import cache

from fastapi.responses import HTMLResponse

from yam.web.assets import Assets
from yam.web.site import page_html


@cache
def assets() -> Assets:
    return Assets()


def show(page: str) -> HTMLResponse:
    return HTMLResponse(page_html(assets(), page, "/"), headers={"Cache-Control": "no-cache"})


def show_refusal(sentence: str, status: int) -> HTMLResponse:
    page = page_html(assets(), "error", "/")
    return HTMLResponse(page.replace("<html", f'<html data-refusal="{html.escape(sentence)}"'), status)
