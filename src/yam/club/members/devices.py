"""How a device comes into a club, and how it goes out."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from yam.live.keys import hashed
from yam.rules import IllegalError
from yam.store import Database, NotFoundError, clubs
from yam.store.members import Member, MemberRows, changing

MAX_DEVICES = 200


@dataclass(frozen=True)
class Device:
    """A browser, known by the key in its cookie."""

    key: str
    model: str | None = None
    memberships: tuple[Member, ...] = ()
    """What each club knows of it. The club opened last comes first."""

    @property
    def id(self) -> str:
        return hashed(self.key)

    @property
    def member(self) -> Member | None:
        """Its place in the club that it plays for."""
        return next((one for one in self.memberships if one.is_inside), None)


def found(database: Database, device: Device, now_ms: int) -> Member:
    """Make a club for a device that has none. Requests that race make the same one, and no later one does."""
    with changing(database, None) as rows:
        if member := rows.current(device.id):
            return member
        club_id = hashed("club", device.key, repr(rows.of_device(device.id)))
        clubs.insert_club(rows.connection, club_id, now_ms)
        return enter(rows, Member(club_id, device.id, "keeper", model=device.model), now_ms)


def enter(rows: MemberRows, member: Member, now_ms: int) -> Member:
    """Let her in if she is not yet, and make it the club that she plays for."""
    if not rows.get(member.club_id, member.device).is_inside:
        inside = [one for one in rows.of_club(member.club_id) if one.is_inside]
        if len(inside) >= MAX_DEVICES:
            raise IllegalError("too_many_devices", most=MAX_DEVICES)
        keeps = member.is_keeper or not any(one.is_keeper for one in inside)
        member = replace(member, role="keeper" if keeps else "member", joined_ms=now_ms)
    latest_ms = max((one.opened_ms for one in rows.of_device(member.device)), default=0)
    rows.put(member := replace(member, opened_ms=max(now_ms, latest_ms + 1)))
    return member


def let_in(rows: MemberRows, guest: Member, invited_by: str | None, now_ms: int) -> bool:
    """She is in at once, unless she would leave a club behind: then she is asked. Says whether she is in."""
    own = rows.current(guest.device)
    if guest.is_inside or own is None or clubs.is_blank(rows.connection, own.club_id):
        enter(rows, guest, now_ms)
        return True
    rows.put(replace(guest, role="invited", invited_by=invited_by))
    return False


@contextmanager
def acting(database: Database, caller: Member) -> Iterator[tuple[MemberRows, Member]]:
    """Her club, locked, and her place in it, which may have changed since it was read."""
    with changing(database, caller.club_id) as rows:
        if not (fresh := rows.get(caller.club_id, caller.device)).is_inside:
            raise NotFoundError("shut_out")
        yield rows, fresh


def welcome(
    database: Database, caller: Member, chosen: Collection[str], declined: Collection[str], now_ms: int
) -> list[str]:
    """A member's answer about devices that have sat at her club's tables. Returns those who are asked."""
    asked = []
    with acting(database, caller) as (rows, _):
        for guest in rows.of_club(caller.club_id):
            if guest.device in chosen and not guest.is_inside:
                if not let_in(rows, guest, caller.device, now_ms):
                    asked.append(guest.device)
            elif guest.device in declined and guest.role == "guest":
                rows.put(replace(guest, role="declined"))
    return asked


def open_club(database: Database, device: Device, club_id: str, now_ms: int, *, as_keeper: bool) -> Member:
    """One that she is in or is invited to. `as_keeper` is for whoever runs the server, and opens any."""
    clubs.load_club(database, club_id)
    with changing(database, club_id) as rows:
        member = replace(rows.get(club_id, device.id), model=device.model)
        if not (as_keeper or member.is_inside or member.role == "invited"):
            raise NotFoundError("invitation_over")
        return enter(rows, replace(member, role="keeper") if as_keeper else member, now_ms)


def decline(database: Database, device: Device, club_id: str, now_ms: int, *, invite_back: bool) -> None:
    """With `invite_back`, she asks whoever invited her to come to her own club instead."""
    with changing(database, club_id) as rows:
        invited, own = rows.get(club_id, device.id), rows.current(device.id)
        if invited.role != "invited":
            return
        rows.put(replace(invited, role="declined"))
        if invite_back and own and invited.invited_by:
            inviter = rows.get(club_id, invited.invited_by)
            guest = replace(rows.get(own.club_id, inviter.device), name=inviter.name, model=inviter.model)
            if not guest.is_inside:
                let_in(rows, guest, device.id, now_ms)


def leave(database: Database, caller: Member) -> None:
    with acting(database, caller) as (rows, caller):
        if [one for one in rows.of_club(caller.club_id) if one.is_keeper] == [caller]:
            raise IllegalError("last_keeper")
        rows.put(replace(caller, role="declined"))


def rename(database: Database, caller: Member, device: str, name: str) -> None:
    with acting(database, caller) as (rows, caller):
        caller.check_may_undo(device)
        if (named := rows.get(caller.club_id, device)).is_inside:
            rows.put(replace(named, name=name))


def name_keeper(database: Database, caller: Member, device: str, *, keeper: bool) -> None:
    """She cannot change her own place, so a club keeps one keeper at least."""
    with acting(database, caller) as (rows, caller):
        caller.check_keeper()
        if (named := rows.get(caller.club_id, device)).is_inside and named != caller:
            rows.put(replace(named, role="keeper" if keeper else "member"))


def remove(database: Database, caller: Member, device: str) -> None:
    with acting(database, caller) as (rows, caller):
        caller.check_keeper()
        if (removed := rows.get(caller.club_id, device)).is_inside and removed != caller:
            _remove(rows, caller.club_id, [removed])


def close_club(database: Database, club_id: str) -> None:
    """Remove every device. Its games stay, and a keeper's link opens it again."""
    with changing(database, club_id) as rows:
        _remove(rows, club_id, [one for one in rows.of_club(club_id) if one.is_inside])


def _remove(rows: MemberRows, club_id: str, removed: Collection[Member]) -> None:
    rows.end_links(club_id)
    for member in removed:
        rows.put(replace(member, role="removed"))
    for game_id in (game_id for member in removed for game_id in rows.games_under_way(member)):
        if not any(one.is_inside for one in rows.holders(club_id, rows.tokens_at(game_id))):
            rows.keep_out(game_id, club_id)
