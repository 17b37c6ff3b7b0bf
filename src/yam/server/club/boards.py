"""The club's ranking, records, players and history."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from fastapi.responses import HTMLResponse

from yam.club import history
from yam.club.roster import load_roster
from yam.club.stats.boards import read_boards
from yam.server.club.access import ClubId, club_page, database_of, housekeeper
from yam.server.context import caller_club
from yam.store import NotFoundError
from yam.table.state import MAX_NAME

router = APIRouter(prefix="/club")

GAMES_A_PAGE = 20
_LATEST_GAMES = 3
_LONGEST_NAME = 10 * MAX_NAME

Rules = Annotated[str, Query(alias="rules")]
Year = Annotated[int | None, Query(ge=1, le=9999)]


@router.get("")
async def ranking_page(request: Request, fingerprint: Rules = "", year: Year = None) -> HTMLResponse:
    club_id = await caller_club(request)
    if club_id is None:
        return await club_page(request, "empty", None)
    behind = await housekeeper(request).catch_up(club_id)
    seen = await _overview(request, club_id, fingerprint, year)
    latest = await asyncio.to_thread(
        history.read_page, database_of(request), club_id, seen["roster"], 0, _LATEST_GAMES
    )
    if not latest.total:
        return await club_page(request, "empty", club_id)
    return await club_page(request, "ranking", club_id, behind=behind, **seen, latest=latest)


@router.get("/history")
async def history_page(
    request: Request,
    page: Annotated[int, Query(ge=1, le=10**6)] = 1,
    player: Annotated[str, Query(max_length=_LONGEST_NAME)] = "",
) -> HTMLResponse:
    club_id, database = await caller_club(request), database_of(request)
    if club_id is None:
        return await club_page(request, "empty", None)
    behind = await housekeeper(request).catch_up(club_id)
    roster = await asyncio.to_thread(load_roster, database, club_id)
    name, skip = roster.person(player).name if player else None, (page - 1) * GAMES_A_PAGE
    found = await asyncio.to_thread(history.read_page, database, club_id, roster, skip, GAMES_A_PAGE, name)
    if not found.total:
        return await club_page(request, "empty", club_id)
    pages = -(-found.total // GAMES_A_PAGE)
    if page > pages:
        raise NotFoundError("page_not_found")
    return await club_page(
        request, "history", club_id, behind=behind, found=found, name=name, number=page, pages=pages
    )


@router.get("/player")
async def player_page(
    request: Request,
    club_id: ClubId,
    name: Annotated[str, Query(max_length=_LONGEST_NAME)],
    fingerprint: Rules = "",
    year: Year = None,
) -> HTMLResponse:
    behind = await housekeeper(request).catch_up(club_id)
    seen = await _overview(request, club_id, fingerprint, year)
    person, board = seen["roster"].person(name), seen["board"]
    player = next((one for one in board.players if one.name == person.name), None) if board else None
    return await club_page(
        request, "player", club_id, behind=behind, **seen, person=person, player=player, longest=MAX_NAME
    )


async def _overview(request: Request, club_id: str, fingerprint: str, year: int | None) -> dict[str, Any]:
    boards = await asyncio.to_thread(read_boards, database_of(request), club_id, year)
    by_rules = {board.rules.fingerprint: board for board in boards}
    return {
        "roster": await asyncio.to_thread(load_roster, database_of(request), club_id),
        "rule_sets": {key: board.rules for key, board in by_rules.items()},
        "board": by_rules.get(fingerprint) or next(iter(boards), None),
    }
