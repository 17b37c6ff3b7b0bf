"""The club's results, from which its pages work out every figure."""

import asyncio
import gzip
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from pydantic_core import to_json

from yam.club.stats import plain_results
from yam.server.club.access import database_of, housekeeper
from yam.server.context import caller_address, caller_club, services
from yam.table.state import MAX_NAME

router = APIRouter(prefix="/club")

# A long history takes a while, and must not fill the threads on which tables wait.
_READER = ThreadPoolExecutor(1, "results")
_QUICK_COMPRESSION = 3


@router.get("/results")
async def results(
    request: Request,
    player: Annotated[str | None, Query(max_length=10 * MAX_NAME)] = None,
    challenges: bool = False,
    reviewing: bool = True,
) -> Response:
    """A device that has no club gets no games."""
    limits = services(request).limits
    (limits.records if challenges else limits.chores).spend(caller_address(request))
    club_id = await caller_club(request)
    behind = await housekeeper(request).catch_up(club_id, reviewing=reviewing) if club_id else 0
    read = plain_results.of_challenges if challenges else partial(plain_results.of_club, player=player)
    return await answer(request, partial(read, database_of(request), club_id or ""), behind)


async def answer(request: Request, read: Callable[[], dict[str, Any]], behind: int) -> Response:
    compressed = "gzip" in request.headers.get("accept-encoding", "")

    def body() -> bytes:
        content = to_json({**read(), "behind": behind})
        return gzip.compress(content, _QUICK_COMPRESSION) if compressed else content

    content = await asyncio.get_running_loop().run_in_executor(_READER, body)
    headers = {"Content-Encoding": "gzip"} if compressed else None
    return Response(content, headers=headers, media_type="application/json")
