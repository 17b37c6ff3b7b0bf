"""Who is in which club, the clubs' links, and which device holds which seat. `club/members` has the rules."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from typing import Literal, NamedTuple

import sqlalchemy as sa

from yam.live.errors import NotFoundError
from yam.store.database import Database, insert
from yam.store.schema import club_links, clubs, games, grants, members, seat_devices
from yam.table import ForbiddenError

Role = Literal["keeper", "member", "invited", "guest", "declined", "removed"]
"""A guest has sat at one of the club's tables. She is `declined` once either side has said no."""
INSIDE = ("keeper", "member")


@dataclass(frozen=True)
class Member:
    """What a club knows of one device, which may be outside it."""

    club_id: str
    device: str
    """The hash of the key in its cookie."""
    role: Role = "guest"
    name: str | None = None
    model: str | None = None
    joined_ms: int = 0
    opened_ms: int = 0
    """A device of several clubs plays for the one that it opened last."""
    played_ms: int = 0
    invited_by: str | None = None

    @property
    def is_inside(self) -> bool:
        return self.role in INSIDE

    @property
    def is_keeper(self) -> bool:
        return self.role == "keeper"

    def may_undo(self, author: str | None) -> bool:
        return self.is_keeper or author == self.device

    def check_may_undo(self, author: str | None) -> None:
        if not self.may_undo(author):
            raise ForbiddenError("keepers_undo")

    def check_keeper(self) -> None:
        if not self.is_keeper:
            raise ForbiddenError("keepers_only")


class Link(NamedTuple):
    key_hash: str
    club_id: str
    made_by: str | None = None
    for_keeper: bool = False


class GameClub(NamedTuple):
    club_id: str | None
    table_club_id: str | None
    """The club that it is in, or that it will enter if a member plays."""
    added_by: str | None
    status: str


class MemberRows:
    """Within one transaction."""

    def __init__(self, connection: sa.Connection) -> None:
        self.connection = connection

    def get(self, club_id: str | None, device: str | None) -> Member:
        """A device that the club has never seen is a guest."""
        found = self._select(members.c.club_id == club_id, members.c.device == device)
        return found[0] if found else Member(club_id or "", device or "")

    def of_club(self, club_id: str) -> list[Member]:
        return self._select(members.c.club_id == club_id)

    def of_device(self, device: str) -> list[Member]:
        """The club opened last comes first."""
        return sorted(self._select(members.c.device == device), key=lambda one: -one.opened_ms)

    def current(self, device: str) -> Member | None:
        return next((one for one in self.of_device(device) if one.is_inside), None)

    def put(self, member: Member) -> None:
        row = asdict(member)
        statement = insert(self.connection, members).values(row)
        self.connection.execute(statement.on_conflict_do_update(index_elements=members.primary_key, set_=row))

    def link(self, key_hash: str) -> Link | None:
        row = self.connection.execute(club_links.select().filter_by(key_hash=key_hash)).first()
        return Link(*row) if row else None

    def add_link(self, link: Link) -> None:
        self.connection.execute(insert(self.connection, club_links).values(link).on_conflict_do_nothing())

    def link_round(self, club_id: str) -> int:
        """How many times the club has ended its links."""
        return self.connection.scalar(sa.select(clubs.c.link_round).filter_by(id=club_id)) or 0

    def end_links(self, club_id: str) -> None:
        """Invitations that are still unanswered end too."""
        self.connection.execute(club_links.delete().filter_by(club_id=club_id))
        self.connection.execute(
            clubs.update().filter_by(id=club_id).values(link_round=clubs.c.link_round + 1)
        )
        self.connection.execute(
            members.update().filter_by(club_id=club_id, role="invited"), {"role": "guest"}
        )

    def end_keeper_link(self, club_id: str) -> None:
        self.connection.execute(club_links.delete().filter_by(club_id=club_id, for_keeper=True))

    def game(self, game_id: str) -> GameClub:
        table_club = sa.func.coalesce(games.c.club_id, games.c.awaited_club_id)
        query = sa.select(games.c.club_id, table_club, games.c.added_by, games.c.status)
        if game_id.isprintable() and (row := self.connection.execute(query.filter_by(id=game_id)).first()):
            return GameClub(*row)
        raise NotFoundError("game_not_found")

    def add_game(self, game_id: str, member: Member) -> None:
        """Unless it is in a club already."""
        entering = {"club_id": member.club_id, "added_by": member.device, "awaited_club_id": None}
        self.connection.execute(games.update().filter_by(id=game_id, club_id=None), entering)

    def keep_out(self, game_id: str, club_id: str | None) -> None:
        """Until one of the club's members plays in it."""
        outside = {"club_id": None, "added_by": None, "awaited_club_id": club_id}
        self.connection.execute(games.update().filter_by(id=game_id), outside)

    def games_under_way(self, member: Member) -> list[str]:
        hers = sa.select(games.c.id).filter_by(club_id=member.club_id, added_by=member.device)
        return list(self.connection.scalars(hers.where(games.c.status.in_(("lobby", "playing")))))

    def holders(self, club_id: str | None, token_hashes: Collection[str]) -> list[Member]:
        """What the club knows of the devices that hold these tokens."""
        devices = sa.select(seat_devices.c.device).where(seat_devices.c.token_hash.in_(token_hashes))
        return [self.get(club_id, device) for device in set(self.connection.scalars(devices).all())]

    def seated(self, club_id: str, devices: Collection[str]) -> set[str]:
        """Those of these devices that hold a seat in one of the club's games."""
        seats = games.join(grants).join(seat_devices, seat_devices.c.token_hash == grants.c.token_hash)
        query = sa.select(seat_devices.c.device).select_from(seats).where(games.c.club_id == club_id)
        return (
            set(self.connection.scalars(query.where(seat_devices.c.device.in_(devices))))
            if devices
            else set()
        )

    def tokens_at(self, game_id: str) -> list[str]:
        return list(self.connection.scalars(sa.select(grants.c.token_hash).filter_by(game_id=game_id)))

    def seat(self, token_hash: str, device: str) -> None:
        statement = insert(self.connection, seat_devices).values(token_hash=token_hash, device=device)
        self.connection.execute(
            statement.on_conflict_do_update(index_elements=["token_hash"], set_={"device": device})
        )

    def _select(self, *conditions: sa.ColumnElement[bool]) -> list[Member]:
        query = members.select().where(*conditions).order_by(members.c.joined_ms, members.c.device)
        return [Member(**row) for row in self.connection.execute(query).mappings()]


@contextmanager
def reading(database: Database) -> Iterator[MemberRows]:
    with database.read() as connection:
        yield MemberRows(connection)


@contextmanager
def changing(database: Database, club_id: str | None) -> Iterator[MemberRows]:
    with database.write() as connection:
        lock_club(connection, club_id)
        yield MemberRows(connection)


def lock_club(connection: sa.Connection, club_id: str | None) -> None:
    """The club's other editors wait for this transaction. New games do not."""
    connection.execute(sa.select(clubs.c.id).where(clubs.c.id == club_id).with_for_update(key_share=True))


def place_rematch(connection: sa.Connection, ended_id: str, rematch_id: str, hosts: Collection[str]) -> None:
    """It is in the table's club if a member asked for it. `hosts` are the hashes of that player's tokens."""
    rows = MemberRows(connection)
    club_id = rows.game(ended_id).table_club_id
    if member := next((one for one in rows.holders(club_id, hosts) if one.is_inside), None):
        rows.add_game(rematch_id, member)
    else:
        rows.keep_out(rematch_id, club_id)
