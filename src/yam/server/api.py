"""The HTTP routes of a game. docs/programmers/api.md describes them."""

import asyncio
from typing import Annotated, Any

import sqlalchemy as sa
from fastapi import APIRouter, Depends, Header, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.responses import JSONResponse

from yam.live import BadTokenError, Hub, LiveGame, requests
from yam.live.game import for_spectators
from yam.live.times import wall_ms
from yam.server import bodies
from yam.server.context import (
    CLUB_COOKIE,
    caller_address,
    caller_club,
    caller_language,
    give_club_key,
    services,
)
from yam.server.links import public_base, qr_data_url
from yam.server.refusals import Refusal
from yam.server.reviews import review_of
from yam.store import Database, UnavailableError, games
from yam.store.clubs import found_club
from yam.store.keys import hashed, new_id
from yam.table.view import State

router = APIRouter(
    responses={
        "4XX": {"model": Refusal, "description": "Refused"},
        503: {"model": Refusal, "description": "Try again"},
    }
)


async def _hub(request: Request) -> Hub:
    return services(request).hub


async def _key(idempotency_key: Annotated[str | None, Header(max_length=200)] = None) -> str:
    return idempotency_key or new_id()


TheHub = Annotated[Hub, Depends(_hub)]
Key = Annotated[str, Depends(_key)]
Credentials = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


async def _holder(hub: TheHub, id: str, credentials: Credentials) -> tuple[LiveGame, str]:
    """The game, and a token that holds a seat in it."""
    live = await hub.open(id, fresh=False)
    if credentials is None:
        raise BadTokenError("bad_token")
    await live.check_token(hashed(credentials.credentials))
    return live, credentials.credentials


Holder = Annotated[tuple[LiveGame, str], Depends(_holder)]


@router.get("/healthz")
async def health(hub: TheHub) -> dict[str, str]:
    if hub.recovering:
        raise UnavailableError("database_unavailable")
    await asyncio.to_thread(_ping, hub.database)
    return {"status": "ok"}


@router.post("/api/games", status_code=201, response_model=bodies.Created)
async def create_game(request: Request, hub: TheHub, body: bodies.NewGameBody, key: Key) -> Response:
    limits, name_bot = services(request).limits, caller_language(request).bot
    limits.new_games.spend(caller_address(request))
    if not isinstance(body.rules, str):
        limits.new_rules.spend(caller_address(request))
    wanted = body.wanted()
    club_id, club_key = await caller_club(request), request.cookies.get(CLUB_COOKIE, "")
    if club_id is None:
        wanted.game(name_bot)  # A game that is refused must not leave a club behind.
        club_key = hub.keys.derive("club", key)
        club_id = await asyncio.to_thread(found_club, hub.database, club_key, wall_ms())
    token = hub.keys.derive("host", key)
    live = await requests.create(hub, wanted, name_bot, club_id, token, key)
    response = JSONResponse({"id": live.header.id, "token": token, "state": live.state()}, 201)
    give_club_key(request, response, club_key)
    return response


@router.get("/api/games/{id}", response_model=State)
async def get_state(hub: TheHub, id: str) -> Response:
    return JSONResponse((await hub.open(id)).state())


@router.post("/api/games/{id}/seats", status_code=201, openapi_extra={"security": [{}]})
async def join_game(
    request: Request, hub: TheHub, id: str, body: bodies.JoinBody, key: Key, credentials: Credentials
) -> bodies.Seated:
    live, token = await hub.open(id, fresh=False), credentials.credentials if credentials else None
    if body.bot:
        token = token or ""
        seat = await requests.add_bot(hub, live, body.bot, caller_language(request).bot, token, key)
    else:
        seat, token = await requests.join(hub, live, body.name, token, key)
    return bodies.Seated(seat=seat, token=token)


@router.post("/api/games/{id}/commands", response_model=State)
async def send_command(request: Request, hub: TheHub, holder: Holder, body: bodies.CommandBody) -> Response:
    live, token = holder
    if body.do == "rematch":
        services(request).limits.new_games.spend(caller_address(request))
    await requests.play(hub, live, body.command(), token, body.id)
    return JSONResponse(live.state())


@router.post("/api/games/{id}/seats/{seat}/handover")
async def hand_over_seat(
    request: Request,
    hub: TheHub,
    id: str,
    seat: int,
    key: Key,
    credentials: Credentials,
    body: bodies.HandoverBody | None = None,
) -> bodies.HandedOver:
    # Not a `Holder`: a caller who gave away her only seat must still be able to repeat the request.
    live, keep = await hub.open(id, fresh=False), bool(body and body.keep)
    caller = credentials.credentials if credentials else ""
    token = await requests.hand_over(hub, live, seat, caller, key, keep=keep)
    # A browser never sends the fragment, so the token stays out of logs and referrers.
    link, qr = (None, None) if keep else await _link(request, f"/g/{live.header.id}#token={token}")
    return bodies.HandedOver(seat=seat, token=token, link=link, qr=qr)


@router.post("/api/games/{id}/seats/{seat}/hint")
async def get_hint(request: Request, hub: TheHub, holder: Holder, seat: int) -> dict[str, Any]:
    live, token = holder
    services(request).limits.advice.spend(caller_address(request))
    return (await requests.hint(hub, live, seat, token)).to_dict()


@router.get("/api/games/{id}/invitation")
async def get_invitation(request: Request, hub: TheHub, id: str) -> bodies.Invitation:
    header = (await hub.open(id)).header
    link, qr = await _link(request, f"/g/{id}")
    watch_link, watch_qr = await _link(request, f"/w/{games.watch_id(id)}")
    return bodies.Invitation(link=link, qr=qr, code=header.code, watch_link=watch_link, watch_qr=watch_qr)


@router.get("/api/games/{id}/record", response_model=dict[str, Any])
async def get_record(request: Request, hub: TheHub, id: str) -> Response:
    services(request).limits.records.spend(caller_address(request))
    text = await asyncio.to_thread(games.load_record_json, hub.database, id, (await hub.open(id)).game)
    return Response(text, media_type="application/json")


@router.get("/api/games/{id}/review")
async def get_review(request: Request, hub: TheHub, id: str) -> dict[str, Any]:
    services(request).limits.chores.spend(caller_address(request))
    return await review_of(hub.database, hub.workers.chores, id)


@router.get("/api/codes/{code}")
async def find_lobby(request: Request, hub: TheHub, code: str) -> bodies.Found:
    guesses, caller = services(request).limits.wrong_codes, caller_address(request)
    guesses.spend(caller)
    game_id = await asyncio.to_thread(games.find_lobby, hub.database, code, wall_ms())
    guesses.refund(caller)
    return bodies.Found(id=game_id)


@router.get("/api/watch/{watch}", response_model=State)
async def watch_state(hub: TheHub, watch: str) -> Response:
    return JSONResponse(for_spectators((await hub.open_watched(watch)).state()))


async def _link(request: Request, path: str) -> tuple[str | None, str | None]:
    base = public_base(request)
    return (base + path, await asyncio.to_thread(qr_data_url, base + path)) if base else (None, None)


def _ping(database: Database) -> None:
    with database.read() as connection:
        connection.execute(sa.select(1))
