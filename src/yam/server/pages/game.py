"""A table's page, which first checks that its game exists, and its kit."""

from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from yam.server.context import services
from yam.server.showing import show
from yam.web.kits import kit_of

router = APIRouter()


@router.get("/g/{game_id}")
async def game(request: Request, game_id: str) -> HTMLResponse:
    await services(request).hub.open(game_id)
    return show("table")


@router.get("/w/{watch_id}")
async def watch(request: Request, watch_id: str) -> HTMLResponse:
    await services(request).hub.open_watched(watch_id)
    return show("table")


@router.get("/api/games/{game_id}/kit")
async def game_kit(request: Request, game_id: str) -> dict[str, Any]:
    return kit_of((await services(request).hub.open(game_id)).table.rules)


@router.get("/api/watch/{watch_id}/kit")
async def watch_kit(request: Request, watch_id: str) -> dict[str, Any]:
    return kit_of((await services(request).hub.open_watched(watch_id)).table.rules)
