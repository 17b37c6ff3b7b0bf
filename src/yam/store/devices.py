"""The keys of a club: one for each device, and the secret links by which a device gets its own."""

from dataclasses import asdict, dataclass, replace

import sqlalchemy as sa

from yam.live.errors import NotFoundError
from yam.live.keys import hashed, new_id
from yam.rules import IllegalError
from yam.store.database import Database, insert
from yam.store.schema import club_keys, clubs, games, grants, results, sittings
from yam.table import ForbiddenError
from yam.table.state import OVER

FOUNDER = 0
MAX_DEVICES = 200
# A browser never sends the fragment, so the key stays out of logs and referrers.
JOINING_PATH = "/club/join#key="
_LIVE = ~club_keys.c.ended


@dataclass(frozen=True)
class Key:
    key_hash: str
    club_id: str
    is_device: bool = False
    ended: bool = False
    rank: int = FOUNDER
    """Lower is senior: when she came by playing or by a union. A link passes on the rank of its maker."""
    joined_ms: int = 0
    seen_ms: int = 0
    player: str | None = None
    """The name under which the device last played."""
    model: str | None = None
    shut_out_of: str | None = None
    """The club that shut this device out before it came to this one."""

    @property
    def barred_from(self) -> str | None:
        return self.club_id if self.ended else self.shut_out_of

    def opens(self, club_id: str | None) -> bool:
        return self.club_id == club_id and not self.ended

    def outranks(self, other: "Key") -> bool:
        """Whether it may shut the other out. A guest of one evening must not lock out her hosts."""
        return self.rank <= other.rank and self.key_hash != other.key_hash


@dataclass(frozen=True)
class Newcomer:
    """A device that is about to get a key."""

    key: str
    now_ms: int
    model: str | None = None
    shut_out_of: str | None = None

    def device(self, club_id: str, rank: int) -> Key:
        barred = None if self.shut_out_of == club_id else self.shut_out_of
        times = self.now_ms, self.now_ms
        return Key(hashed(self.key), club_id, True, False, rank, *times, model=self.model, shut_out_of=barred)


def find_key(database: Database, key: str) -> Key | None:
    with database.read() as connection:
        return stored_key(connection, hashed(key))


def stored_key(connection: sa.Connection, key_hash: str) -> Key | None:
    return next(iter(_keys(connection, club_keys.c.key_hash == key_hash)), None)


def list_devices(database: Database, club_id: str) -> list[Key]:
    """Oldest first."""
    with database.read() as connection:
        return devices_of(connection, club_id)


def devices_of(connection: sa.Connection, club_id: str) -> list[Key]:
    return _keys(connection, club_keys.c.club_id == club_id, club_keys.c.is_device, _LIVE)


def found(database: Database, founder: Newcomer) -> str | None:
    """Make a club, and return its id. A repeat makes none, and gets None once that key has ended."""
    with database.write() as connection:
        if not stored_key(connection, hashed(founder.key)):
            unsure = connection.scalar(sa.select(clubs.c.id).limit(1)) is not None
            club = {"id": hashed("club", founder.key), "created_ms": founder.now_ms, "unsure": unsure}
            # The first release deleted the keys that it replaced, and a repeat must not bring one back.
            founding = insert(connection, clubs).values(club).on_conflict_do_nothing()
            if club_id := connection.scalar(founding.returning(clubs.c.id)):
                add(connection, founder.device(club_id, FOUNDER))
        key = stored_key(connection, hashed(founder.key))
    return key.club_id if key and not key.ended else None


def add(connection: sa.Connection, key: Key) -> None:
    if key.is_device and len(devices_of(connection, key.club_id)) >= MAX_DEVICES:
        raise IllegalError("too_many_devices", most=MAX_DEVICES)
    connection.execute(insert(connection, club_keys).values(asdict(key)).on_conflict_do_nothing())


def update(connection: sa.Connection, key: Key, **changes: object) -> None:
    connection.execute(club_keys.update().where(club_keys.c.key_hash == key.key_hash).values(changes))


def enrol(database: Database, link: Key, newcomer: Newcomer) -> None:
    with database.write() as connection:
        link = locked(connection, link)
        add(connection, newcomer.device(link.club_id, link.rank))


def note(database: Database, device: Key, **changes: object) -> None:
    with database.write() as connection:
        update(connection, device, **changes)


def add_link(database: Database, club_id: str) -> str:
    """A new link with a founder's rights, for whoever runs the server."""
    with database.write() as connection:
        add(connection, Key(hashed(link := new_id()), club_id))
    return link


def link_of(database: Database, device: Key, secret: str) -> str:
    """The link that a device shares. It follows from the device's secret, since only its hash is stored."""
    if not device.is_device:
        return secret
    link = hashed("link", secret)
    while (known := find_key(database, link)) and known.ended:
        link = hashed("link", secret, link)
    if known is None:
        with database.write() as connection:
            device = locked(connection, device)
            add(connection, Key(hashed(link), device.club_id, rank=device.rank))
    return link


def shut_out(database: Database, caller: Key, key_hash: str, now_ms: int) -> None:
    """End one device's key, and the links of its rank: it came by one of them, or made one."""
    with database.write() as connection:
        caller = locked(connection, caller)
        device = stored_key(connection, key_hash)
        if device is None or not (device.is_device and device.opens(caller.club_id)):
            return
        if not caller.outranks(device):
            raise ForbiddenError("not_senior")
        links = ~club_keys.c.is_device & (club_keys.c.rank == device.rank)
        _end(connection, caller.club_id, (club_keys.c.key_hash == key_hash) | links, now_ms)


def replace_keys(database: Database, caller: Key, successor: Newcomer) -> None:
    """End every key of the club. The caller gets a new one, since hers may have served as a link."""
    with database.write() as connection:
        caller = locked(connection, caller)
        if caller.rank != FOUNDER:
            raise ForbiddenError("founders_only")
        new = replace(successor.device(caller.club_id, FOUNDER), player=caller.player)
        connection.execute(club_keys.insert().values(asdict(new)))
        if caller.is_device:
            connection.execute(
                sittings.update().filter_by(key_hash=caller.key_hash), {"key_hash": new.key_hash}
            )
        _end(connection, caller.club_id, club_keys.c.key_hash != new.key_hash, successor.now_ms)


def close_club(database: Database, club_id: str, now_ms: int) -> None:
    """End every key of the club. Its games stay, and a new link opens it again."""
    with database.write() as connection:
        lock_club(connection, club_id)
        _end(connection, club_id, _LIVE, now_ms)


def lock_club(connection: sa.Connection, club_id: str) -> None:
    """The club's other editors wait for this transaction. New games do not."""
    connection.execute(sa.select(clubs.c.id).where(clubs.c.id == club_id).with_for_update(key_share=True))


def locked(connection: sa.Connection, key: Key) -> Key:
    """The key as it is now, with its club locked: it may have ended since it was read."""
    lock_club(connection, key.club_id)
    if (fresh := stored_key(connection, key.key_hash)) and not fresh.ended:
        return fresh
    raise NotFoundError("bad_club_link")


def _end(connection: sa.Connection, club_id: str, chosen: sa.ColumnElement[bool], now_ms: int) -> None:
    ours = club_keys.c.club_id == club_id
    connection.execute(club_keys.update().where(ours, chosen).values(ended=True))
    connection.execute(clubs.update().where(clubs.c.id == club_id).values(shut_ms=now_ms))
    # The games that they have under way leave with them, unless a member plays there too.
    seated = (
        sa.select(grants.c.game_id)
        .join(sittings, sittings.c.token_hash == grants.c.token_hash)
        .join(club_keys)
        .where(grants.c.game_id == games.c.id, ours)
    )
    theirs = (seated.where(club_keys.c.ended).exists(), ~seated.where(_LIVE).exists())
    under_way = (games.c.status.not_in(OVER), ~sa.exists().where(results.c.game_id == games.c.id))
    connection.execute(
        games.update().where(games.c.club_id == club_id, *under_way, *theirs), {"club_id": None}
    )


def _keys(connection: sa.Connection, *conditions: sa.ColumnElement[bool]) -> list[Key]:
    query = club_keys.select().where(*conditions).order_by(club_keys.c.joined_ms, club_keys.c.key_hash)
    return [Key(**row) for row in connection.execute(query).mappings()]
