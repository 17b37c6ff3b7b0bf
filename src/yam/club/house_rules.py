"""The rule sets that a club has saved. A game keeps its own copy, so editing one changes no past game."""

import json
from collections.abc import Iterable

import sqlalchemy as sa

from yam.rules import IllegalError, RuleSet, rules_to_dict
from yam.rules.text import fold, tidy
from yam.store import Database
from yam.store.clubs import lock_club
from yam.store.results import stored_rules
from yam.store.schema import house_rules

MAX_HOUSE_RULES = 30


def save_rules(database: Database, club_id: str, rules: RuleSet) -> None:
    """Save under the rule set's name, in place of any that has it, whatever its case and accents."""
    with database.write() as connection:
        lock_club(connection, club_id)
        _delete(connection, club_id, rules.name)
        if not adopt_rules(connection, club_id, [rules]):
            raise IllegalError("too_many_house_rules", most=MAX_HOUSE_RULES)


def list_rules(database: Database, club_id: str) -> list[RuleSet]:
    """In the order of their names."""
    query = sa.select(house_rules.c.key, house_rules.c.rules).where(house_rules.c.club_id == club_id)
    with database.read() as connection:
        rows = connection.execute(query).all()
    return [stored_rules(text) for _, text in sorted(rows)]


def delete_rules(database: Database, club_id: str, name: str) -> None:
    with database.write() as connection:
        _delete(connection, club_id, name)


def adopt_rules(connection: sa.Connection, club_id: str, offered: Iterable[RuleSet]) -> int:
    """Add those whose name is free, while there is room, and say how many."""
    taken = set(connection.scalars(sa.select(house_rules.c.key).where(house_rules.c.club_id == club_id)))
    before = len(taken)
    for rules in offered:
        if (key := fold(rules.name)) not in taken and len(taken) < MAX_HOUSE_RULES:
            taken.add(key)
            text = json.dumps(rules_to_dict(rules))
            connection.execute(house_rules.insert().values(club_id=club_id, key=key, rules=text))
    return len(taken) - before


def _delete(connection: sa.Connection, club_id: str, name: str) -> None:
    key = fold(tidy(name))
    connection.execute(house_rules.delete().where(house_rules.c.club_id == club_id, house_rules.c.key == key))
