"""What a club keeps for a file's next version: the answers given, and what corrected games used to say."""

import json
from typing import Any

import sqlalchemy as sa

from yam.rules import rules_to_dict
from yam.store.clubs import stored_rules
from yam.store.database import Database
from yam.store.results import Result
from yam.store.schema import earlier_versions, games, import_answers

_FILES_REMEMBERED = 50


def load_answers(database: Database, club_id: str) -> list[Any]:
    """Those of each import, latest first."""
    query = sa.select(import_answers.c.data).filter_by(club_id=club_id)
    with database.read() as connection:
        return list(map(json.loads, connection.scalars(query.order_by(import_answers.c.number.desc()))))


def save_answers(database: Database, club_id: str, number: int, answers: object) -> None:
    numbers = sa.select(import_answers.c.number).filter_by(club_id=club_id)
    kept = numbers.where(import_answers.c.number != number).order_by(import_answers.c.number.desc())
    others = import_answers.c.number.not_in(kept.limit(_FILES_REMEMBERED - 1).correlate(None))
    with database.write() as connection:
        connection.execute(import_answers.delete().filter_by(club_id=club_id).where(others))
        connection.execute(
            import_answers.insert().values(club_id=club_id, number=number, data=json.dumps(answers))
        )


def forget_answers(database: Database, club_id: str, number: int) -> None:
    with database.write() as connection:
        connection.execute(import_answers.delete().filter_by(club_id=club_id, number=number))


def note_correction(connection: sa.Connection, old: Result, new_id: str) -> None:
    """Call it while both games are stored. The old one's own earlier versions pass on too."""
    connection.execute(earlier_versions.update().filter_by(game_id=old.id), {"game_id": new_id})
    said = {"rules": json.dumps(rules_to_dict(old.rules)), "data": json.dumps(old.to_dict())}
    connection.execute(earlier_versions.insert().values(game_id=new_id, earlier_id=old.id, **said))


def load_earlier_versions(database: Database, club_id: str) -> list[Result]:
    row = earlier_versions.c
    query = sa.select(row.earlier_id, row.rules, row.data).join(games).where(games.c.club_id == club_id)
    with database.read() as connection:
        found = connection.execute(query).all()
    return [
        Result.from_dict(game_id, 0, stored_rules(rules), json.loads(data)) for game_id, rules, data in found
    ]
