"""A rule set as a browser gets it. No script knows a pattern: it draws and plays from this."""

from dataclasses import asdict
from typing import Any

from yam.i18n import LANGUAGES, Language, language
from yam.i18n.rules_text import describe_rules
from yam.rules import Row, RuleSet, layout_of, rules_to_dict


def kit_of(rules: RuleSet) -> dict[str, Any]:
    """It has both languages, since a phone keeps it with each game."""
    return {
        "rules": rules_to_dict(rules),
        "layout": layout_of(rules).to_dict(),
        "words": {code: _words(rules, language(code)) for code in LANGUAGES},
    }


def _words(rules: RuleSet, lang: Language) -> dict[str, Any]:
    return {
        "title": lang.rules(rules),
        "columns": [lang.column(column) for column in rules.columns],
        "rows": [_heading(row, lang) for row in rules.rows],
        "sections": [asdict(section) for section in describe_rules(rules, lang)],
    }


def _heading(row: Row, lang: Language) -> dict[str, Any]:
    worth = f"{row.points}{'+' * (row.add != 'nothing')}" if row.points else ""
    if row.listed and row.add == "nothing":
        scored = [points for points in row.possible_points if points]
        worth = "/".join(map(str, scored)) if len(scored) <= 2 else f"{scored[0]}+"
    return {"label": lang.row(row), "die": None if row.label else row.face, "worth": worth}
