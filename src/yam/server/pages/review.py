"""A finished game's review."""

import asyncio

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from yam.i18n import verdicts
from yam.rules import IllegalError, Sheet
from yam.server.context import caller_language, services
from yam.server.pages.review_chart import chart_of
from yam.server.templating import render
from yam.solver import Review
from yam.store.games import load_outline
from yam.store.reviews import load_review

router = APIRouter()


@router.get("/g/{game_id}/review")
async def review_page(request: Request, game_id: str) -> HTMLResponse:
    """It never waits for the solver: until the review is stored, the page asks the API for it."""
    parts = services(request)
    rules, settings, status = await asyncio.to_thread(load_outline, parts.database, game_id)
    if settings.dice == "real":
        raise IllegalError("review_needs_dice")
    if status != "finished":
        raise IllegalError("game_abandoned" if status == "abandoned" else "game_not_over")
    stored = await asyncio.to_thread(load_review, parts.database, game_id)
    if stored is None:
        seats = (await parts.hub.open(game_id)).table.seats
        return render(request, "review/waiting.html", game_id=game_id, rules=rules, seats=seats)
    review = Review.from_dict(stored)
    # Up to forty sheets are drawn, which is too long to keep live tables waiting.
    return await asyncio.to_thread(
        render,
        request,
        "review/page.html",
        game_id=game_id,
        rules=rules,
        review=review,
        verdict=verdicts.verdict(review, caller_language(request)),
        verdicts=verdicts,
        chart=chart_of([seat.curve for seat in review.seats]),
        sheet_of=lambda mistake: Sheet(rules, mistake.sheet),
    )
