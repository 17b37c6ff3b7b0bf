"""The club's ranking, records, players and history."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Body, Query, Request
from fastapi.responses import HTMLResponse

from yam.club import history
from yam.club.boards import Overview
from yam.club.progress import points_lost_over_time, rating_over_time
from yam.club.roster import Roster, edit_roster, load_roster
from yam.live.keys import hashed
from yam.rules import IllegalError, load_rules
from yam.server.api import Credentials
from yam.server.club.access import ClubId, club_page, database_of, housekeeper, spend_chore
from yam.server.club.chart import Chart, chart_of, scores_chart
from yam.server.context import caller_club, caller_key, caller_language, services
from yam.store import NotFoundError, damage
from yam.store.game_lookup import owner_of
from yam.store.sittings import read_company
from yam.table import ForbiddenError
from yam.table.access import acts_as_host
from yam.table.state import MAX_NAME

router = APIRouter(prefix="/club")

GAMES_A_PAGE = 20
_LATEST_GAMES = 3
_LONGEST_NAME = 10 * MAX_NAME

Name = Annotated[str, Body(embed=True, max_length=_LONGEST_NAME)]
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
        history.read_page, database_of(request), club_id, seen.roster, 0, _LATEST_GAMES
    )
    if not latest.total:
        return await club_page(request, "empty", club_id)
    board = next(iter(seen.boards), None)
    chart = scores_chart(board, board.players) if board else None
    return await club_page(
        request, "ranking", club_id, behind=behind, seen=seen, board=board, chart=chart, latest=latest
    )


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


@router.get("/games/{game_id}")
async def game_page(request: Request, club_id: ClubId, game_id: str) -> HTMLResponse:
    await housekeeper(request).catch_up(club_id)
    result = await asyncio.to_thread(history.read_game, database_of(request), club_id, game_id)
    _, hosted = await asyncio.to_thread(owner_of, database_of(request), game_id)
    return await club_page(request, "game", club_id, result=result, hosted=hosted)


@router.get("/games/{game_id}/deletable")
async def check_deletion(request: Request, game_id: str, credentials: Credentials) -> None:
    """Refuses as deleting would, so that a page offers only what will work."""
    await _deletable(request, game_id, credentials)


async def _deletable(request: Request, game_id: str, credentials: Credentials) -> str | None:
    """A game that was played here is its host's to delete, unless damaged; any other, the club's."""
    parts = services(request)
    club_id, hosted = await asyncio.to_thread(owner_of, parts.database, game_id)
    live, token_hash = None, hashed(credentials.credentials if credentials else "")
    if hosted and game_id not in await asyncio.to_thread(damage.marked, parts.database, club_id or ""):
        with suppress(damage.DamagedError):
            live = await parts.hub.open(game_id)
    if live:
        if not acts_as_host(live.table, live.held_by(token_hash)):
            raise ForbiddenError("host_deletes")
        company = await asyncio.to_thread(read_company, parts.database, game_id)
        if company.bars(token_hash, await caller_key(request)):
            raise ForbiddenError("shut_out")
        if not live.table.over:
            raise IllegalError("game_not_over")
    elif club_id is None or club_id != await caller_club(request):
        raise NotFoundError("game_not_found")
    return club_id


@router.delete("/games/{game_id}")
async def delete_game(request: Request, game_id: str, credentials: Credentials) -> None:
    spend_chore(request)
    club_id = await _deletable(request, game_id, credentials)
    await services(request).hub.delete(game_id)
    if club_id:
        await housekeeper(request).recount(club_id)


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
    person, hers = seen.roster.person(name), seen.roster.fingerprints(name)
    rule_sets = {key: rules for key, rules in seen.rule_sets.items() if key in hers}
    if rule_sets and seen.boards[0].rules.fingerprint not in rule_sets:
        seen = await _overview(request, club_id, next(iter(rule_sets)), year)
    board = next(iter(seen.boards), None)
    player = next((one for one in board.players if one.name == person.name), None) if board else None
    return await club_page(
        request,
        "player",
        club_id,
        behind=behind,
        seen=seen,
        rule_sets=rule_sets,
        person=person,
        board=board,
        player=player,
        chart=scores_chart(board, [player]) if board and player else None,
        **await asyncio.to_thread(_progress, request, club_id, seen, person.name, fingerprint),
        longest=MAX_NAME,
    )


@router.post("/player/rename")
async def rename(request: Request, club_id: ClubId, name: Name, to: Name) -> dict[str, str | None]:
    return await _edit(request, club_id, name, lambda roster: roster.renamed(name, to))


@router.post("/player/merge")
async def merge(request: Request, club_id: ClubId, name: Name, to: Name) -> dict[str, str | None]:
    return await _edit(request, club_id, to, lambda roster: roster.merged(name, to))


@router.post("/player/separate")
async def separate(request: Request, club_id: ClubId, name: Name) -> dict[str, str | None]:
    return await _edit(request, club_id, name, lambda roster: roster.separated(name))


def _progress(request: Request, club_id: str, seen: Overview, name: str, asked: str) -> dict[str, object]:
    """Her points lost are charted even if she has played nothing but challenges."""
    _, board = caller_language(request).gettext, next(iter(seen.boards), None)
    rating: Chart | None = None
    if board:
        rating = chart_of({name: rating_over_time(board, seen.roster.key(name))}, board.dates)
    if board and board.rules.fingerprint in seen.roster.fingerprints(name):
        fingerprint, year = board.rules.fingerprint, board.year
    else:
        fingerprint, year = asked or load_rules().fingerprint, None
    lost = points_lost_over_time(database_of(request), club_id, seen.roster, name, fingerprint, year)
    lines = {_("Games"): lost.in_games, _("Challenges"): lost.in_challenges}
    return {
        "rating_chart": rating,
        "lost_chart": chart_of(lines, lost.dates),
        "lost_games": lost.period_games,
    }


async def _overview(request: Request, club_id: str, fingerprint: str, year: int | None) -> Overview:
    return await housekeeper(request).overview(club_id, fingerprint, lambda: spend_chore(request), year)


async def _edit(
    request: Request, club_id: str, name: str, edit: Callable[[Roster], Roster]
) -> dict[str, str | None]:
    """Change the roster, and answer with the present name of `name`, if she still has games."""
    spend_chore(request)
    await housekeeper(request).catch_up(club_id)
    roster = await asyncio.to_thread(edit_roster, database_of(request), club_id, edit)
    await housekeeper(request).recount(club_id)
    return {"name": roster.name(name) if roster.typed_names(name) else None}
