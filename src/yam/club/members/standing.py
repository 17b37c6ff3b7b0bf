"""What the pages show a device of its clubs, of those that invite it, and of the guests who wait."""

from typing import Any

from yam.club.members.devices import Device
from yam.club.members.tables import guests_at
from yam.club.members.uniting import may_unite
from yam.live import LiveGame
from yam.store import Database, clubs, damage
from yam.store.members import Member, reading

_MOST_OUTSIDERS = 12


def of(database: Database, device: Device, *, own_screen: bool) -> dict[str, Any]:
    member, hers = device.member, {one.club_id: one for one in device.memberships if one.is_inside}
    openable = [club.id for club in clubs.list_clubs(database)] if own_screen else list(hers)
    others = []
    for club_id in (one for one in openable if not (member and one == member.club_id)):
        summary = _summary(database, club_id)
        with reading(database) as rows:
            can_bring = bool(member and club_id in hers and may_unite(rows, hers[club_id], member))
            if (own_screen and summary["games"]) or not clubs.is_blank(rows.connection, club_id):
                others.append(summary | {"may_unite": can_bring})
    return {
        "club": _own_club(database, member) if member else None,
        "removed": not member and any(one.role == "removed" for one in device.memberships),
        "invitations": _invitations(database, device),
        "others": others,
        "own_screen": own_screen,
    }


def at_table(database: Database, live: LiveGame, device: Device) -> dict[str, Any]:
    with reading(database) as rows:
        there = rows.get(rows.game(live.ids.id).table_club_id, device.id)
    guests = guests_at(database, live, device.member) if device.member else []
    return {
        "role": there.role,
        "guests": list(map(_shown, guests)),
        "invitations": _invitations(database, device),
    }


def devices_of(database: Database, club_id: str) -> list[dict[str, Any]]:
    """All who are in, and the latest to play of those who are not."""
    with reading(database) as rows:
        known = rows.of_club(club_id)
        # Whoever was put out of a lobby, or has changed devices since, is not waiting to come in.
        waiting = rows.seated(club_id, [one.device for one in known if one.role == "guest"])
    outside = [one for one in known if not one.is_inside and (one.role != "guest" or one.device in waiting)]
    outside.sort(key=lambda one: -one.played_ms)
    return [_shown(one) for one in (*(one for one in known if one.is_inside), *outside[:_MOST_OUTSIDERS])]


def _own_club(database: Database, member: Member) -> dict[str, Any]:
    club = clubs.load_club(database, member.club_id)
    return {
        "id": club.id,
        "name": club.name,
        "device": _shown(member),
        "members_unchecked": club.members_unchecked and member.is_keeper,
        "guests": [one for one in devices_of(database, club.id) if one["role"] == "guest"],
        "damaged": damage.marked(database, club.id),
    }


def _invitations(database: Database, device: Device) -> list[dict[str, Any]]:
    found, own = [], device.member
    for invited in (one for one in device.memberships if one.role == "invited"):
        with reading(database) as rows:
            sponsor = rows.get(invited.club_id, invited.invited_by)
            can_bring = bool(own and may_unite(rows, own, sponsor))
        found.append(
            {
                "club": _summary(database, invited.club_id),
                "by": sponsor.name,
                "own": _summary(database, own.club_id) if own else None,
                "may_unite": can_bring,
            }
        )
    return found


def _summary(database: Database, club_id: str) -> dict[str, Any]:
    """Enough to recognise a club, even one that has no name."""
    with reading(database) as rows:
        names = [one.name for one in rows.of_club(club_id) if one.is_inside and one.name]
    return {
        "id": club_id,
        "name": clubs.load_club(database, club_id).name,
        "games": clubs.count_started(database, club_id),
        "people": list(dict.fromkeys(names)),
    }


def _shown(member: Member) -> dict[str, Any]:
    facts = ("role", "name", "model", "joined_ms", "played_ms")
    return {"id": member.device, **{fact: getattr(member, fact) for fact in facts}}
