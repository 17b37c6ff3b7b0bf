"""Well-known variants that the house rules page offers as a start. Once saved, they are the club's own."""

from yam.i18n import Language
from yam.rules import RuleSet, built_in_rules, rules_from_dict, rules_to_dict

RIGOLE = {"name": "rigole", "pattern": "rigole", "points": 50, "label": "Rigole"}


def example_rules(lang: Language) -> dict[str, RuleSet]:
    """By the value that chooses each in the page's address."""
    _ = lang.gettext
    labels = enumerate((_("Single"), _("Double"), _("Triple")), 1)
    triple = {
        "name": "Triple Yahtzee",
        "base": "classique",
        "columns": [{"name": f"x{weight}", "weight": weight, "label": label} for weight, label in labels],
    }
    *rows, yam = rules_to_dict(built_in_rules("sommes"))["rows"]
    steps = [{"threshold": 70, "points": 40}, {"threshold": 80, "points": 50}]
    rigole = {
        "name": _("Yams with Rigole"),
        "base": "sommes",
        "rows": [*rows, RIGOLE, yam],
        "bonus": {"points": 30, "threshold": 60, "steps": steps},
    }
    return {"example:triple": rules_from_dict(triple), "example:rigole": rules_from_dict(rigole)}
