"""A club's secret links, and the key in a browser's cookie."""

from collections.abc import Iterable
from dataclasses import replace

from yam.club.members.devices import Device, acting, enter, let_in
from yam.live.keys import hashed, new_id
from yam.store import Database, NotFoundError
from yam.store.members import Link, Member, changing, reading

# A browser never sends the fragment, so the key stays out of logs and referrers.
JOINING_PATH = "/club/join#key="


def link_of(database: Database, caller: Member, device_key: str) -> str:
    """The key of the link that a member shares. It follows from her own, since only hashes are stored."""
    with reading(database) as rows:
        key = hashed("link", device_key, caller.club_id, str(link_round := rows.link_round(caller.club_id)))
        if rows.link(hashed(key)):
            return key
    with acting(database, caller) as (rows, _):
        if rows.link_round(caller.club_id) == link_round:
            rows.add_link(Link(hashed(key), caller.club_id, caller.device))
    return link_of(database, caller, device_key)


def keeper_link(database: Database, club_id: str) -> str:
    """For whoever runs the server. It works once, and ends any that was printed before."""
    with changing(database, club_id) as rows:
        rows.end_keeper_link(club_id)
        rows.add_link(Link(hashed(key := new_id()), club_id, for_keeper=True))
    return key


def replace_links(database: Database, caller: Member) -> None:
    with acting(database, caller) as (rows, caller):
        caller.check_keeper()
        rows.end_links(caller.club_id)


def open_link(database: Database, device: Device, key: str, name: str | None, now_ms: int) -> bool:
    """Whether she is in. If not, an invitation awaits her answer."""
    with reading(database) as rows:
        seen = rows.link(hashed(key))
    with changing(database, seen.club_id if seen else None) as rows:
        if (link := rows.link(hashed(key))) is None:
            raise NotFoundError("bad_club_link")
        known = rows.get(link.club_id, device.id)
        member = replace(known, name=known.name or name, model=device.model)
        if not link.for_keeper:
            return let_in(rows, member, link.made_by, now_ms)
        rows.end_keeper_link(link.club_id)
        enter(rows, replace(member, role="keeper"), now_ms)
    return True


def identify(database: Database, cookie: str, stand_in: Device, now_ms: int) -> Device | None:
    """The device that has this cookie. A link's key serves as one, and makes a member of `stand_in`."""
    with reading(database) as rows:
        for device in (replace(stand_in, key=cookie), stand_in):
            if memberships := rows.of_device(device.id):
                return replace(device, memberships=tuple(memberships))
        if not rows.link(hashed(cookie)):
            return None
    open_link(database, stand_in, cookie, None, now_ms)
    return identify(database, cookie, stand_in, now_ms)


def adopt_former_keys(database: Database, device: Device, keys: Iterable[str]) -> None:
    """Up to database 0005, a browser had one key for each of its clubs."""
    with changing(database, None) as rows:
        for key_hash in map(hashed, keys):
            former, link = rows.current(key_hash), rows.link(key_hash)
            if former and key_hash != device.id:
                rows.put(replace(former, role="declined"))
            elif link and not link.for_keeper:
                former = Member(link.club_id, key_hash, "member")
            if former and not rows.get(former.club_id, device.id).is_inside:
                rows.put(replace(former, device=device.id, opened_ms=0))
