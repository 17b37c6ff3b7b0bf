"""Renaming, merging, separating and removing a club's players."""

import asyncio
from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Body, Request

from yam.club.roster import Roster, edit_roster
from yam.server.club.access import ClubId, OwnMember, database_of, housekeeper, spend_chore
from yam.table.state import MAX_NAME

router = APIRouter(prefix="/club/player")

Name = Annotated[str, Body(embed=True, max_length=10 * MAX_NAME)]


@router.post("/rename")
async def rename(request: Request, club_id: ClubId, name: Name, to: Name) -> dict[str, str | None]:
    return await _edit(request, club_id, name, lambda roster: roster.renamed(name, to))


@router.post("/merge")
async def merge(request: Request, club_id: ClubId, name: Name, to: Name) -> dict[str, str | None]:
    return await _edit(request, club_id, to, lambda roster: roster.merged(name, to))


@router.post("/separate")
async def separate(request: Request, club_id: ClubId, name: Name) -> dict[str, str | None]:
    return await _edit(request, club_id, name, lambda roster: roster.separated(name))


@router.post("/remove")
async def remove(request: Request, member: OwnMember, name: Name) -> dict[str, str | None]:
    """The other changes can be undone, so any member may make them."""
    member.check_keeper()
    return await _edit(request, member.club_id, name, lambda roster: roster.removed(name))


async def _edit(
    request: Request, club_id: str, name: str, edit: Callable[[Roster], Roster]
) -> dict[str, str | None]:
    """Change the roster, and answer with the present name of `name`, if she still has games."""
    spend_chore(request)
    await housekeeper(request).catch_up(club_id)
    roster = await asyncio.to_thread(edit_roster, database_of(request), club_id, edit)
    return {"name": roster.name(name) if roster.typed_names(name) else None}
