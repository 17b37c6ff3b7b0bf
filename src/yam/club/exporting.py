"""A club's games as a spreadsheet, or the whole club as an archive. A game under way is in neither."""

import json
from dataclasses import dataclass
from typing import Literal, get_args

import sqlalchemy as sa

from yam.club import upkeep
from yam.club.archive import Belongings, write_archive
from yam.club.history import PastGame, past_games
from yam.club.house_rules import list_rules
from yam.club.results import Result
from yam.club.roster import Roster, load_people
from yam.i18n import Language
from yam.paper import PaperGame, PaperPlayer, write_csv, write_xlsx
from yam.store import Database
from yam.store.clubs import load_club
from yam.store.results import Results
from yam.store.schema import events, games, results
from yam.table import record

Format = Literal["csv", "xlsx", "zip"]
FORMATS: tuple[Format, ...] = get_args(Format)

_GAME = sa.select(games.c.rules, games.c.secret).where(games.c.id == sa.bindparam("game"))
_EVENTS = (
    sa.select(events.c.data)
    .where(events.c.game_id == sa.bindparam("game"), events.c.seq <= results.c.seq)
    .where(results.c.game_id == sa.bindparam("game"))
    .order_by(events.c.seq)
)


@dataclass(frozen=True)
class Export:
    content: bytes
    games: int


def export(database: Database, club_id: str, kind: Format, lang: Language) -> Export:
    upkeep.catch_up(database, club_id)
    if kind == "zip":
        return _archive(database, club_id)
    with database.read() as connection:
        seen = Results(connection, club_id)
        past = past_games(seen, Roster.load(seen), list(seen.listed()))
    # Abandoned games, and players who left, would read back as final scores.
    papers = [_as_paper(game) for game in past if not game.result.abandoned]
    return Export((write_csv if kind == "csv" else write_xlsx)(papers, lang), len(papers))


def _as_paper(game: PastGame) -> PaperGame:
    players = (PaperPlayer(one.name, one.sheet(game.rules), one.total) for one in game.result.finishers)
    return PaperGame(game.rules, tuple(players), date=game.date)


def _archive(database: Database, club_id: str) -> Export:
    name = load_club(database, club_id).name if club_id else None
    house_rules = tuple(list_rules(database, club_id))
    with database.read() as connection:
        belongings = Belongings(name, tuple(load_people(connection, club_id)), house_rules)
        rows = list(Results(connection, club_id).listed())
        records = ((one.date, _record_text(connection, one)) for one in map(Result.from_row, rows))
        return Export(write_archive(belongings, records), len(rows))


def _record_text(connection: sa.Connection, result: Result) -> str:
    """What `Record.to_json` gives, pieced together from stored text: replaying is twenty times slower."""
    game = connection.execute(_GAME, {"game": result.id}).one()
    seats = [{"player": one.player, "name": one.name, "total": one.total} for one in result.scores]
    secret = game.secret if result.app_dice else None
    lines = ",\n  ".join(connection.scalars(_EVENTS, {"game": result.id}))
    return (
        f'{{\n "format": {record.FORMAT},\n "rules": {game.rules},\n "seats": {json.dumps(seats)},\n'
        f' "secret": {json.dumps(secret)},\n "events": [\n  {lines}\n ]\n}}\n'
    )
