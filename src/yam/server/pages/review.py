"""A finished game's review."""

import asyncio

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from yam.rules import IllegalError
from yam.server.context import services
from yam.server.templating import render
from yam.store.games import load_outline

router = APIRouter()


@router.get("/g/{game_id}/review")
async def review_page(request: Request, game_id: str) -> HTMLResponse:
    """It never waits for the solver: the page asks the API for the review."""
    parts = services(request)
    _, settings, status = await asyncio.to_thread(load_outline, parts.database, game_id)
    if settings.dice == "real":
        raise IllegalError("review_needs_dice")
    if status != "finished":
        raise IllegalError("game_abandoned" if status == "abandoned" else "game_not_over")
    return render(request, "review.html")
