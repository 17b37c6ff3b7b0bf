"""The rule sets that a club has saved. A game keeps its own copy, so editing one changes no past game."""

from dataclasses import replace

from yam.rules import RuleSet
from yam.rules.text import fold, tidy
from yam.store import Database
from yam.store.clubs import Belongings, edit_belongings, load_belongings
from yam.store.members import Member


def list_rules(database: Database, club_id: str) -> list[RuleSet]:
    return list(load_belongings(database, club_id).house_rules)


def save_rules(database: Database, club_id: str, rules: RuleSet, editor: Member | None = None) -> None:
    """Save under the rule set's name, in place of any that has it, whatever its case and accents."""
    edit_belongings(database, club_id, lambda ours: _replacing(ours, rules.name, rules), editor)


def delete_rules(database: Database, club_id: str, name: str, editor: Member | None = None) -> None:
    edit_belongings(database, club_id, lambda ours: _replacing(ours, name), editor)


def _replacing(ours: Belongings, name: str, *new: RuleSet) -> Belongings:
    others = (rules for rules in ours.house_rules if fold(rules.name) != fold(tidy(name)))
    return replace(ours, house_rules=(*others, *new))
