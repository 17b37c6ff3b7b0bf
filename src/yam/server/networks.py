"""The networks of house rules, for the solver of the pages. docs/programmers/network.md has the protocol."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Path, Request, Response

from yam.rules import rules_from_dict
from yam.server.bodies import Body
from yam.server.context import caller_address, caller_club, refuse_if_private, services
from yam.solver.networks.paths import network_path, path_by_fingerprint

# A phone that has a network may keep it for good, and then has it offline too.
_KEPT = {"Cache-Control": "max-age=31536000"}
_COMING, _NONE = 202, 204

router = APIRouter(prefix="/networks", include_in_schema=False)


class RulesBody(Body):
    rules: dict[str, Any]


@router.get("/{fingerprint}.bin")
async def get_network(
    request: Request, fingerprint: Annotated[str, Path(pattern="^[0-9a-f]{16}$")]
) -> Response:
    # Asked first, or a training that ends between the two questions would look like none.
    training = services(request).workers.trainer.is_training(fingerprint)
    if path := await asyncio.to_thread(path_by_fingerprint, fingerprint):
        content = await asyncio.to_thread(path.read_bytes)
        return Response(content, headers=_KEPT, media_type="application/octet-stream")
    return Response(status_code=_COMING if training else _NONE)


@router.post("")
async def ask_for_network(request: Request, body: RulesBody) -> Response:
    """For rules that a phone plays by itself. Whoever may make a game here may ask."""
    parts = services(request)
    parts.limits.new_rules.spend(caller_address(request))
    if await caller_club(request) is None:
        refuse_if_private(request)
    rules = rules_from_dict(body.rules)
    coming = parts.workers.trainer.ask_for(rules) or network_path(rules)
    return Response(status_code=_COMING if coming else _NONE)
