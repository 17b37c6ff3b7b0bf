"""Games for a club, played or from paper, and quick looks at what the club makes of them."""

import json
from itertools import count
from pathlib import Path

from yam.club import history, upkeep
from yam.club.imports import importing
from yam.club.imports.sources import Upload
from yam.club.members import devices
from yam.club.roster import load_roster
from yam.club.stats.boards import read_boards
from yam.i18n import language
from yam.live.keys import hashed, new_id
from yam.live.ports import Append, GameIds
from yam.paper import MAX_UPLOAD_BYTES
from yam.rules import built_in_rules
from yam.store import games, members
from yam.store.results import DAY_MS
from yam.table import Command, Game, Settings
from yam.table.game import Draft

SHEETS = Path(__file__).parent.parent / "paper" / "sheets"
SIMPLE, REINES = built_in_rules("simple"), built_in_rules("reines")
NOW_MS = 20_000 * DAY_MS + DAY_MS // 2  # Noon on 4 October 2024.
ODD_NAMES = ["<b>x</b>", "=1+1", 'Zoé;"Z"', "🎲"]

_serial = count()


def found_club(database, key, at_ms):
    return devices.found(database, devices.Device(key), at_ms).club_id


def start(names, rules=SIMPLE, bots=(), at_ms=None, **settings):
    serial = next(_serial)
    at_ms = at_ms or NOW_MS + serial
    game = Game.new(rules, names, Settings(**settings), secret=f"secret {serial}", at_ms=at_ms)
    for level in bots:
        game = game.join(level.title(), bot=level, at_ms=at_ms)
    return game.play(Command("start"), at_ms=at_ms)


def play(game, turn_ms=4000, turns=10**6):
    """Throw once a turn and take the most points. With real dice, write the least that each box allows."""
    while game.table.active and (turns := turns - 1) >= 0:
        seat, at_ms = game.table.active[0], game.table.at_ms + turn_ms
        if game.table.settings.dice == "real":
            box = game.table.seats[seat].sheet.next_boxes[0]
            game = game.play(
                Command("write", seat, box=box.name, points=box.row.possible_points[0]), at_ms=at_ms
            )
            continue
        game = game.play(Command("throw", seat), at_ms=at_ms)
        position = game.table.seats[seat].position
        best = max(position.legal, key=lambda box: game.table.rules.box(box).row.sign * position.legal[box])
        game = game.play(Command("write", seat, box=best), at_ms=at_ms)
    return game


def store(database, club_id, game, game_id=None, since=0):
    """Store a game as a live table would: whole, or its events after the first `since`."""
    game_id = game_id or new_id()
    with database.write() as connection:
        change = Append(GameIds(game_id, club_id), Draft(game.table, game.secret, game.entries[since:]))
        assert games.append(connection, [change]) == [True]
    return game_id


def ledger(*played, rules="simple"):
    """A CSV of games, each given as its date (or "") and its totals by name."""
    lines = ["Game,Date,Rules,Player,Total"]
    for number, (date, totals) in enumerate(played, 1):
        lines += [f"{number},{date},{rules},{name},{total}" for name, total in totals.items()]
    return "\n".join(lines).encode()


def many_games(number, names=("Ada", "Bea", "Cléo")):
    """Dated games, no two alike."""
    return [
        (
            f"{2000 + n // 300}-{1 + n // 25 % 12:02}-{1 + n % 25:02}",
            {name: 100 + (n * (7 + 6 * at)) % 97 for at, name in enumerate(names)},
        )
        for n in range(number)
    ]


def backup(*played):
    """A phone's backup of these games or records. As there, a game under way has its secret."""
    records = [
        one if isinstance(one, dict) else {**one.record.to_dict(), "secret": one.secret} for one in played
    ]
    listed = [{"id": f"{place:022}", "record": record} for place, record in enumerate(records)]
    return json.dumps({"yam_backup": 1, "games": listed, "rule_sets": [{"record": 1}]}).encode()


def read(database, club_id, content, name="games.csv", lang="en"):
    return importing.read_upload(
        database, club_id, Upload(content, name, MAX_UPLOAD_BYTES, language(lang), NOW_MS)
    )


def add(database, club_id, content, name="games.csv", lang="en"):
    """Import a file, and return how many games were new and how many known."""
    report = importing.import_games(database, club_id, read(database, club_id, content, name, lang))
    return report.counts()["added"], report.counts()["known"]


def boards(database, club_id):
    upkeep.catch_up(database, club_id)
    return read_boards(database, club_id)


def players(database, club_id):
    return {player.name: player for board in boards(database, club_id)[:1] for player in board.players}


def past(database, club_id, player=None):
    """The history's results, latest first."""
    upkeep.catch_up(database, club_id)
    roster = load_roster(database, club_id)
    return history.read_page(database, club_id, roster, 0, 1000, player).games


def find_club(database, key):
    """The club that the device with this cookie plays for."""
    with members.reading(database) as rows:
        member = rows.current(hashed(key))
    return member and member.club_id
