"""What a club has to do with its tables, which know tokens alone."""

from dataclasses import replace

from yam.club.members.devices import Device
from yam.live import LiveGame
from yam.store import Database
from yam.store.members import Member, changing, reading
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


def before_command(
    database: Database, live: LiveGame, verb: str, token_hash: str, now_ms: int, *, private: bool
) -> None:
    """Refuse what the table's club does not allow, and let a member's first box bring the game into it."""
    seated = [live.grants.get(seat.player, "") for seat in live.table.seats if not seat.left]
    with reading(database) as rows:
        game = rows.game(live.ids.id)
        caller = next(iter(rows.holders(game.table_club_id, [token_hash])), Member("", ""))
        has_member = any(one.is_inside for one in rows.holders(game.table_club_id, [token_hash, *seated]))
        # With no member left at the table, its games are those of whoever plays on.
        bringer = caller if caller.is_inside else None if has_member else rows.current(caller.device)
    if verb == "rematch":
        if private and not bringer and not has_member:
            raise ForbiddenError("members_rematch")
    elif not (live.table.over or live.table.has_finished):
        if bringer and game.club_id is None:
            with changing(database, bringer.club_id) as rows:
                rows.add_game(live.ids.id, bringer)
    elif game.club_id and not caller.is_inside:
        # A guest may mend her slip that evening. The club's past is not hers to rewrite.
        is_late = live.table.at_ms < now_ms - DAY_MS
        if caller.role == "removed" or is_late or verb in ("handover", "abandon"):
            raise ForbiddenError("members_correct")
