"""What a club has to do with its tables, which know tokens alone."""

import asyncio
from dataclasses import dataclass, replace

from yam.club.members.devices import Device
from yam.live import LiveGame
from yam.live.ports import Clock
from yam.store import Database
from yam.store.members import GameClub, Member, MemberRows, changing, reading
from yam.store.results import DAY_MS
from yam.table import ForbiddenError
from yam.table.checks import player_name
from yam.table.seats import seat_named


def sit_down(database: Database, live: LiveGame, token_hash: str, device: Device, now_ms: int) -> None:
    """Note which device holds a token. The table's club learns whose device it is, and lets nobody in."""
    players = live.held_by(token_hash)
    names = [seat.name for seat in live.table.seats if seat.player in players]
    with reading(database) as rows:
        club_id = rows.game(live.ids.id).table_club_id
    with changing(database, club_id) as rows:
        if (club_id := rows.game(live.ids.id).table_club_id) is None:
            return
        member = rows.get(club_id, device.id)
        # Clearing her cookies does not make a stranger of someone who was removed.
        if member.is_inside or all(one.role != "removed" for one in rows.holders(club_id, [token_hash])):
            rows.seat(token_hash, device.id)
        if member.is_inside or not live.table.over or live.table.at_ms > now_ms - DAY_MS:
            name = names[0] if len(names) == 1 else member.name or ", ".join(names) or None
            played_ms = max(member.played_ms, live.table.at_ms)
            rows.put(replace(member, name=name, model=device.model, played_ms=played_ms))


def guests_at(database: Database, live: LiveGame, caller: Member) -> list[Member]:
    """Those whom she can welcome from this table, under the names of their seats."""
    names: dict[Member, list[str]] = {}
    with reading(database) as rows:
        if rows.game(live.ids.id).table_club_id != caller.club_id:
            return []
        for seat in live.table.seats:
            for holder in rows.holders(caller.club_id, [live.grants.get(seat.player, "")]):
                names.setdefault(holder, []).append(seat.name)
    return [replace(one, name=", ".join(hers)) for one, hers in names.items() if one.role == "guest"]


def may_take_seat(database: Database, live: LiveGame, name: str, device: Device) -> bool:
    """Whether a seat is hers for the asking: this device held it, or keeps the club and has nobody to ask."""
    if (number := seat_named(live.table, player_name(name))) is None:
        return False
    tokens = {live.grants.get(seat.player, "") for seat in live.table.seats if not (seat.bot or seat.left)}
    with reading(database) as rows:
        club_id = rows.game(live.ids.id).table_club_id
        holders = rows.holders(club_id, [live.grants.get(live.table.seats[number].player, "")])
        is_keeper = rows.get(club_id, device.id).is_keeper
    return any(one.device == device.id for one in holders) or (is_keeper and len(tokens) == 1)


@dataclass(frozen=True)
class ClubRules:
    """What `yam.live` asks of the clubs."""

    database: Database
    clock: Clock
    private: bool

    async def check(self, live: LiveGame, verb: str, token_hash: str) -> None:
        if self.private or verb != "rematch":
            await asyncio.to_thread(self._check, live, verb, token_hash)

    async def note_write(self, live: LiveGame, token_hash: str) -> None:
        await asyncio.to_thread(self._note_write, live, token_hash)

    def _check(self, live: LiveGame, verb: str, token_hash: str) -> None:
        with reading(self.database) as rows:
            game, caller, has_member = _at_table(rows, live, token_hash)
        if verb == "rematch" and not has_member:
            raise ForbiddenError("members_rematch")
        if verb != "rematch" and game.club_id and not caller.is_inside:
            # A guest may mend her slip that evening. The club's past is not hers to rewrite.
            is_late = live.table.at_ms < self.clock.wall_ms() - DAY_MS
            if caller.role == "removed" or is_late or verb in ("handover", "abandon"):
                raise ForbiddenError("members_correct")

    def _note_write(self, live: LiveGame, token_hash: str) -> None:
        """A member's box brings a guest's rematch into the club. With no member left, any player's does."""
        with reading(self.database) as rows:
            game, caller, has_member = _at_table(rows, live, token_hash)
            writer = caller if has_member else rows.current(caller.device)
        if game.club_id is None and game.table_club_id and writer and writer.is_inside:
            with changing(self.database, writer.club_id) as rows:
                rows.add_game(live.ids.id, writer)


def _at_table(rows: MemberRows, live: LiveGame, token_hash: str) -> tuple[GameClub, Member, bool]:
    """The game's club, what it knows of a token's holder, and whether one of its members still has a seat."""
    game = rows.game(live.ids.id)
    seated = [live.grants.get(seat.player, "") for seat in live.table.seats if not seat.left]
    caller = next(iter(rows.holders(game.table_club_id, [token_hash])), Member("", ""))
    return game, caller, any(one.is_inside for one in (caller, *rows.holders(game.table_club_id, seated)))
