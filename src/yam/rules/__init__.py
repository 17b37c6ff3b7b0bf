"""The rules of Yam for one player. Standard library only; every value is frozen."""

from yam.rules.bonus import Bonus, Step
from yam.rules.dice import Dice, Hold, hold_for, parse_dice, roll
from yam.rules.difference import Difference
from yam.rules.errors import IllegalError, MalformedError, YamError
from yam.rules.layout import Layout, layout_of
from yam.rules.row import Row
from yam.rules.rulefile import (
    BUILT_IN_RULES,
    built_in_rules,
    load_rules,
    rules_from_dict,
    rules_from_toml,
    rules_to_dict,
    rules_to_toml,
)
from yam.rules.ruleset import Box, Column, RuleSet
from yam.rules.sheet import ColumnScore, Sheet, ranks
from yam.rules.solitaire import Solitaire

__all__ = [
    "BUILT_IN_RULES",
    "Bonus",
    "Box",
    "Column",
    "ColumnScore",
    "Dice",
    "Difference",
    "Hold",
    "IllegalError",
    "Layout",
    "MalformedError",
    "Row",
    "RuleSet",
    "Sheet",
    "Solitaire",
    "Step",
    "YamError",
    "built_in_rules",
    "hold_for",
    "layout_of",
    "load_rules",
    "parse_dice",
    "ranks",
    "roll",
    "rules_from_dict",
    "rules_from_toml",
    "rules_to_dict",
    "rules_to_toml",
]
