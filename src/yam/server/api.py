"""The HTTP routes of a game. docs/programmers/api.md describes them."""

import asyncio
from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Header, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.responses import JSONResponse

from yam.club.members import tables
from yam.club.members.devices import Device
from yam.live import LiveGame, messages
from yam.live.errors import BadTokenError
from yam.live.keys import hashed, new_id, watch_id
from yam.server import bodies
from yam.server.context import (
    Services,
    caller_address,
    caller_device,
    caller_language,
    found_club,
    give_club_key,
    services,
)
from yam.server.links import public_base, qr_data_url
from yam.server.refusals import Refusal
from yam.server.reviews import review_of
from yam.server.zones import caller_zone, note_zone
from yam.solver.installed import require_numba
from yam.store import UnavailableError, game_lookup, games
from yam.table.view import State

_COMMAND_BODY = {"requestBody": {"content": {"application/json": {"schema": messages.COMMAND}}}}

router = APIRouter(
    responses={
        "4XX": {"model": Refusal, "description": "Refused"},
        503: {"model": Refusal, "description": "Try again"},
    }
)


async def _parts(request: Request) -> Services:
    return services(request)


async def _key(idempotency_key: Annotated[str | None, Header(max_length=200)] = None) -> str:
    return idempotency_key or new_id()


Parts = Annotated[Services, Depends(_parts)]
RequestKey = Annotated[str, Depends(_key)]
Credentials = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


async def _holder(parts: Parts, id: str, credentials: Credentials) -> tuple[LiveGame, str]:
    """The game, and a token that holds a seat in it."""
    live = await parts.hub.open(id, fresh=False)
    if credentials is None:
        raise BadTokenError("bad_token")
    await parts.requests.check_token(live, credentials.credentials)
    return live, credentials.credentials


Holder = Annotated[tuple[LiveGame, str], Depends(_holder)]


@router.get("/healthz")
async def health(parts: Parts) -> dict[str, str]:
    if parts.hub.recovering:
        raise UnavailableError("database_unavailable")
    await asyncio.to_thread(parts.database.ping)
    return {"status": "ok"}


@router.post("/api/games", status_code=201, response_model=bodies.Created)
async def create_game(request: Request, parts: Parts, body: bodies.NewGameBody, key: RequestKey) -> Response:
    limits, name_bot = parts.limits, caller_language(request).bot
    limits.new_games.spend(caller_address(request))
    if not isinstance(body.rules, str):
        limits.new_rules.spend(caller_address(request))
    wanted = replace(body.wanted(), zone=caller_zone(request))
    if wanted.bots:
        require_numba()
    # Derived, so that repeats of the request found one club between them.
    device = await caller_device(request, parts.keys.derive("club", key))
    if device.member is None:
        wanted.game(name_bot)  # A game that is refused must not leave a club behind.
    member, token = device.member or await found_club(request, device), parts.keys.derive("host", key)
    await note_zone(request, member.club_id)
    live = await parts.requests.create(wanted, name_bot, member.club_id, token, key, member.device)
    response = JSONResponse({"id": live.ids.id, "token": token, "state": live.state()}, 201)
    await sit_down(request, response, live, token, device)
    return response


@router.get("/api/games/{id}", response_model=State)
async def get_state(request: Request, parts: Parts, id: str) -> Response:
    live = await parts.hub.open(id)
    # No token is needed, but a program that polls with hers is not absent.
    live.hear_from(hashed(request.headers.get("authorization", "").rpartition(" ")[2]))
    return JSONResponse(live.state())


@router.post("/api/games/{id}/seats", status_code=201, openapi_extra={"security": [{}]})
async def join_game(
    request: Request,
    response: Response,
    parts: Parts,
    id: str,
    body: bodies.JoinBody,
    key: RequestKey,
    credentials: Credentials,
) -> bodies.Seated:
    live, token = await parts.hub.open(id, fresh=False), credentials.credentials if credentials else None
    if body.bot:
        require_numba()
        token = token or ""
        seat = await parts.requests.add_bot(live, body.bot, caller_language(request).bot, token, key)
    else:
        seat, token = await parts.requests.join(live, body.name, token, key)
        await sit_down(request, response, live, token, await caller_device(request))
    return bodies.Seated(seat=seat, token=token)


@router.post("/api/games/{id}/knocks", status_code=201)
async def ask_for_seat(
    request: Request, parts: Parts, id: str, body: bodies.KnockBody, key: RequestKey
) -> bodies.Token:
    parts.limits.new_games.spend(caller_address(request))
    live = await parts.hub.open(id)
    token = await parts.requests.knock(live, body.name, key, own_seat=body.own_seat)
    device = await caller_device(request)
    if body.own_seat and await asyncio.to_thread(
        tables.may_take_seat, parts.database, live, body.name, device
    ):
        await parts.requests.return_seat(live, token)
    return bodies.Token(token=token)


@router.post("/api/games/{id}/seat-link")
async def use_seat_link(parts: Parts, holder: Holder, body: bodies.SeatLinkBody) -> bodies.LinkedSeats:
    """For a device that has a seat: the seats of another token, which `take` adds to its own."""
    live, token = holder
    await live.catch_up()
    names = [live.table.seats[number].name for number in parts.requests.linked_seats(live, body.token)]
    if body.take:
        await parts.requests.take_linked_seats(live, body.token, token)
    return bodies.LinkedSeats(names=names)


@router.post("/api/games/{id}/tokens")
async def find_token(parts: Parts, id: str, body: bodies.TokensBody) -> bodies.Token:
    """Which of a device's tokens holds a seat here, since a rematch keeps those of the game before."""
    live = await parts.hub.open(id)
    return bodies.Token(token=next((token for token in body.tokens if live.held_by(hashed(token))), None))


@router.post("/api/games/{id}/settings", response_model=State)
async def change_settings(
    request: Request, parts: Parts, holder: Holder, body: bodies.SettingsBody
) -> Response:
    live, token = holder
    if isinstance(body.rules, dict):
        parts.limits.new_rules.spend(caller_address(request))
    rules = None if body.rules is None else bodies.requested_rules(body.rules)
    await parts.requests.configure(live, rules, body.changes(), token)
    return JSONResponse(live.state())


@router.post("/api/games/{id}/commands", response_model=State, openapi_extra=_COMMAND_BODY)
async def send_command(request: Request, parts: Parts, holder: Holder, body: dict[str, Any]) -> Response:
    (live, token), (command_id, command) = holder, messages.read_command(body)
    if command.do == "rematch":
        parts.limits.new_games.spend(caller_address(request))
    await parts.requests.play(live, command, token, command_id)
    return JSONResponse(live.state())


@router.post("/api/games/{id}/seats/{seat}/handover")
async def hand_over_seat(
    request: Request,
    parts: Parts,
    id: str,
    seat: int,
    key: RequestKey,
    credentials: Credentials,
    body: bodies.HandoverBody | None = None,
) -> bodies.HandedOver:
    # Not a `Holder`: a caller who gave away her only seat must still be able to repeat the request.
    live, keep = await parts.hub.open(id, fresh=False), bool(body and body.keep)
    caller = credentials.credentials if credentials else ""
    if body and body.when_used and not keep:
        token = await parts.requests.offer_seat(live, seat, caller)
    else:
        token = await parts.requests.hand_over(live, seat, caller, key, keep=keep)
    # A browser never sends the fragment, so the token stays out of logs and referrers.
    link, qr = (None, None) if keep else await _link(request, f"/g/{live.ids.id}#token={token}")
    return bodies.HandedOver(seat=seat, token=token, link=link, qr=qr)


@router.post("/api/games/{id}/seats/{seat}/hint")
async def get_hint(request: Request, parts: Parts, holder: Holder, seat: int) -> dict[str, Any]:
    live, token = holder
    require_numba()
    parts.limits.advice.spend(caller_address(request))
    return (await parts.requests.hint(live, seat, token)).to_dict()


@router.get("/api/games/{id}/invitation")
async def get_invitation(request: Request, parts: Parts, id: str) -> bodies.Invitation:
    ids = (await parts.hub.open(id)).ids
    if ids.code:
        await asyncio.to_thread(game_lookup.renew_code, parts.database, id, parts.clock.wall_ms())
    link, qr = await _link(request, f"/g/{id}")
    watch_link, watch_qr = await _link(request, f"/w/{watch_id(id)}")
    return bodies.Invitation(link=link, qr=qr, code=ids.code, watch_link=watch_link, watch_qr=watch_qr)


@router.get("/api/games/{id}/record", response_model=dict[str, Any])
async def get_record(request: Request, parts: Parts, id: str) -> Response:
    parts.limits.records.spend(caller_address(request))
    text = await asyncio.to_thread(
        games.load_record_json, parts.database, id, (await parts.hub.open(id)).game
    )
    return Response(text, media_type="application/json")


@router.get("/api/games/{id}/review")
async def get_review(request: Request, parts: Parts, id: str) -> dict[str, Any]:
    parts.limits.chores.spend(caller_address(request))
    return await review_of(parts.database, parts.workers, id)


@router.get("/api/codes/{code}")
async def find_lobby(request: Request, parts: Parts, code: str) -> bodies.FoundLobby:
    guesses, caller = parts.limits.wrong_codes, caller_address(request)
    guesses.spend(caller)
    game_id = await asyncio.to_thread(game_lookup.find_lobby, parts.database, code, parts.clock.wall_ms())
    guesses.refund(caller)
    return bodies.FoundLobby(id=game_id)


@router.get("/api/watch/{watch}", response_model=State)
async def watch_state(parts: Parts, watch: str) -> Response:
    return JSONResponse((await parts.hub.open_watched(watch)).state(spectator=True))


async def sit_down(request: Request, response: Response, live: LiveGame, token: str, device: Device) -> None:
    parts = services(request)
    await asyncio.to_thread(
        tables.sit_down, parts.database, live, hashed(token), device, parts.clock.wall_ms()
    )
    give_club_key(request, response, device.key)


async def _link(request: Request, path: str) -> tuple[str | None, str | None]:
    base = public_base(request)
    return (base + path, await asyncio.to_thread(qr_data_url, base + path)) if base else (None, None)
