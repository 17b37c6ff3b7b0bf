"""What a club has to say about a table whose game has ended. A table itself knows tokens alone."""

import asyncio

from yam.live import LiveGame
from yam.store import Database
from yam.store.sittings import read_company
from yam.table import ForbiddenError


async def vet(live: LiveGame, verb: str, token_hash: str, *, database: Database, private: bool) -> None:
    if verb == "rematch" and not private:
        return  # One that a former member hosts leaves the club.
    company = await asyncio.to_thread(read_company, database, live.ids.id)
    if verb == "rematch":
        playing = [live.grants.get(seat.player, "") for seat in live.table.seats if not seat.left]
        if not (company.keeps_rematch([token_hash]) and company.has_member([token_hash, *playing])):
            raise ForbiddenError("members_rematch")
    elif company.created_ms < company.shut_ms and company.bars(token_hash, None):
        raise ForbiddenError("shut_out")  # Or she could rewrite, or reopen and abandon, the club's past.
