"""What all pages lean on: the assets and the manifest."""

from collections.abc import Mapping
from functools import cache

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse, RedirectResponse, Response

from yam.server.context import caller_language
from yam.server.showing import assets, show
from yam.store import NotFoundError
from yam.web import site
from yam.web.addresses import ADDRESSES

router = APIRouter()

_YEAR_S = 365 * 24 * 3600
# Not from `mimetypes`: the Windows registry may call modules text/plain, which browsers refuse to run.
_MEDIA_TYPES = {
    "css": "text/css",
    "html": "text/html",
    "js": "text/javascript",
    "json": "application/json",
    "png": "image/png",
    "svg": "image/svg+xml",
    "webp": "image/webp",
}


async def asset(request: Request) -> Response:
    path = request.path_params["path"]
    name = path.removeprefix(f"{assets().version}/")
    keeping = "no-cache" if name == path else f"public, max-age={_YEAR_S}, immutable"
    return _file(assets().files, name, keeping)


async def page_at_address(request: Request) -> Response:
    """A route that must first check something, such as that a game exists, comes before this one."""
    return show(ADDRESSES[request.scope["route"].path])


for address in ADDRESSES:
    router.add_api_route(address, page_at_address)


@cache
def _entry_files() -> dict[str, bytes]:
    return site.entry_files(assets(), served=True)


@router.get("/service-worker.js")
@router.get("/start.js")
@router.get("/{name}.html")
async def entry_file(request: Request) -> Response:
    """The app that plays with no server, for a phone to keep."""
    return _file(_entry_files(), request.url.path[1:], "no-cache")


@router.get("/manifest.webmanifest")
async def manifest(request: Request) -> JSONResponse:
    content = site.manifest(assets(), caller_language(request))
    return JSONResponse(content, headers={"Vary": "Accept-Language"}, media_type="application/manifest+json")


@router.get("/favicon.ico")
async def favicon() -> RedirectResponse:
    return RedirectResponse("/static/icons/yam-192.png")


def _file(files: Mapping[str, bytes], name: str, keeping: str) -> Response:
    if name not in files:
        raise NotFoundError("page_not_found")
    media_type = _MEDIA_TYPES.get(name.rpartition(".")[2], "application/octet-stream")
    return Response(files[name], headers={"Cache-Control": keeping}, media_type=media_type)
