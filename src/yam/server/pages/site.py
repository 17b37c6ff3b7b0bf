"""What all pages lean on: the language, the assets and the manifest."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import JSONResponse, RedirectResponse, Response

from yam.i18n import language
from yam.server.context import caller_language
from yam.server.templating import pages
from yam.store import NotFoundError

router = APIRouter()

_YEAR_S = 365 * 24 * 3600
_FELT = "#14573f"
# Not from `mimetypes`: the Windows registry may call modules text/plain, which browsers refuse to run.
_MEDIA_TYPES = {
    "css": "text/css",
    "js": "text/javascript",
    "json": "application/json",
    "png": "image/png",
    "svg": "image/svg+xml",
}


@router.get("/language/{code}")
async def switch_language(code: str, back: Annotated[str, Query(alias="next")] = "/") -> RedirectResponse:
    # Browsers read "//host" and "/\host" as another site.
    is_ours = back.startswith("/") and back[1:2] not in ("/", "\\") and back.isprintable()
    response = RedirectResponse(back if is_ours else "/", 303)
    response.set_cookie("yam_lang", language(code).code, max_age=_YEAR_S, httponly=True, samesite="lax")
    return response


@router.get("/static/{path:path}")
async def asset(path: str) -> Response:
    assets = pages().assets
    name = path.removeprefix(f"{assets.version}/")
    if name not in assets.files:
        raise NotFoundError("page_not_found")
    keeping = "no-cache" if name == path else f"public, max-age={_YEAR_S}, immutable"
    media_type = _MEDIA_TYPES.get(name.rpartition(".")[2], "application/octet-stream")
    return Response(assets.files[name], headers={"Cache-Control": keeping}, media_type=media_type)


@router.get("/manifest.webmanifest")
async def manifest(request: Request) -> JSONResponse:
    lang = caller_language(request)
    icons = [
        {"src": f"/static/icons/yam-{size}.png", "sizes": f"{size}x{size}", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    content = {
        "name": "Yam",
        "short_name": "Yam",
        "description": lang.gettext("Five dice, four columns, and plenty of bad faith."),
        "lang": lang.code,
        "start_url": "/",
        "display": "standalone",
        "background_color": _FELT,
        "theme_color": _FELT,
        "icons": icons,
    }
    return JSONResponse(content, headers={"Vary": "Accept-Language"}, media_type="application/manifest+json")


@router.get("/favicon.ico")
async def favicon() -> RedirectResponse:
    return RedirectResponse("/static/icons/yam-192.png")
