"""Which devices sit at a table, and so who joins its club, and where its rematch goes."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import sqlalchemy as sa

from yam.live.errors import NotFoundError
from yam.live.keys import hashed
from yam.live.ports import Append
from yam.store import devices
from yam.store.database import Database, insert
from yam.store.devices import Key, Newcomer
from yam.store.schema import club_keys, clubs, games, grants, sittings
from yam.table.state import OVER

# The token of an old game is no way into its club.
WELCOME_MS = 24 * 3600 * 1000


@dataclass(frozen=True)
class Company:
    """A game, as its club sees it."""

    club_id: str | None
    status: str
    created_ms: int
    shut_ms: int
    sitters: dict[str, Key]
    """The devices that are known to hold its seats, by their tokens' hashes."""
    guests: bool

    def bars(self, token_hash: str, key: Key | None) -> bool:
        """Whether the club shut out the device that has this key, or had this seat."""
        known = filter(None, (key, self.sitters.get(token_hash)))
        member = key is not None and key.opens(self.club_id)
        return bool(self.club_id) and not member and any(one.barred_from == self.club_id for one in known)

    def has_member(self, token_hashes: Collection[str]) -> bool:
        return any(one.opens(self.club_id) for held, one in self.sitters.items() if held in token_hashes)

    def keeps_rematch(self, hosts: Collection[str]) -> bool:
        """A host whom the club does not know may be anyone that it has shut out since."""
        doubtful = self.created_ms < self.shut_ms or any(self.bars(host, None) for host in hosts)
        return self.has_member(hosts) or not doubtful

    def welcomes(self, token_hash: str, key: Key | None, now_ms: int) -> bool:
        """Whether playing here opens the club. It waits for the start, so that the host has had her say."""
        return (
            self.status != "lobby"
            and self.created_ms >= max(self.shut_ms, now_ms - WELCOME_MS)
            and self.has_member(self.sitters)
            and not (self.guests or self.bars(token_hash, key))
        )


def read_company(database: Database, game_id: str) -> Company:
    with database.read() as connection:
        return company_of(connection, game_id)


def company_of(connection: sa.Connection, game_id: str) -> Company:
    columns = (games.c.club_id, games.c.status, games.c.created_ms, sa.func.coalesce(clubs.c.shut_ms, 0))
    game = connection.execute(sa.select(*columns).outerjoin(clubs).where(games.c.id == game_id)).first()
    if game is None:
        raise NotFoundError("game_not_found")
    query = sa.select(sittings.c.token_hash, sittings.c.guests, club_keys).join(club_keys)
    rows = connection.execute(query.where(_at_table(game_id))).all()
    sitters = {row.token_hash: Key(*row[2:]) for row in rows}
    return Company(game[0], game[1], game[2], game[3], sitters, any(row.guests for row in rows))


def note_host(database: Database, token: str, key: str) -> None:
    row = sa.select(sa.literal(hashed(token)), club_keys.c.key_hash).filter_by(key_hash=hashed(key))
    with database.write() as connection:
        statement = insert(connection, sittings).from_select(["token_hash", "key_hash"], row)
        connection.execute(statement.on_conflict_do_nothing())


def sit_down(
    database: Database, game_id: str, token_hash: str, player: str, key: Key | None, newcomer: Newcomer
) -> Key | None:
    """Note the device at its seat, and return its key: the newcomer's, if it joins the club here."""
    with database.write() as connection:
        company = company_of(connection, game_id)
        if company.club_id:
            devices.lock_club(connection, company.club_id)
        elif key and not key.ended and company.status not in OVER:
            connection.execute(games.update().filter_by(id=game_id, club_id=None), {"club_id": key.club_id})
        company = company_of(connection, game_id)
        club_id = company.club_id
        if club_id and (key is None or key.ended) and company.welcomes(token_hash, key, newcomer.now_ms):
            devices.add(connection, newcomer.device(club_id, rank=newcomer.now_ms))
            key = devices.stored_key(connection, hashed(newcomer.key))
        if key is None:
            return None
        devices.update(connection, key, player=player)
        before = company.sitters.get(token_hash)
        # What the club knows of a seat is not forgotten because its holder shows another club's key.
        if key.opens(club_id) or before is None or club_id not in (before.club_id, before.barred_from):
            row = {"key_hash": key.key_hash, "guests": company.guests}
            statement = insert(connection, sittings).values(token_hash=token_hash, **row)
            connection.execute(statement.on_conflict_do_update(index_elements=["token_hash"], set_=row))
    return key


def mark_guests(database: Database, game_id: str, *, guests: bool) -> None:
    with database.write() as connection:
        connection.execute(sittings.update().where(_at_table(game_id)), {"guests": guests})


def in_its_club(connection: sa.Connection, game_id: str, rematch: Append) -> Append:
    """A game's rematch, in the club that the game has now, or in none if its host was shut out."""
    company, held = company_of(connection, game_id), rematch.grants or {}
    hosts = [held.get(seat.player, "") for seat in rematch.game.table.seats if seat.host]
    club_id = company.club_id if company.keeps_rematch(hosts) else None
    return replace(rematch, ids=replace(rematch.ids, club_id=club_id))


def _at_table(game_id: str) -> sa.ColumnElement[bool]:
    return sittings.c.token_hash.in_(sa.select(grants.c.token_hash).where(grants.c.game_id == game_id))
