"""What kind of mistake a decision is, and the grade that a game's decisions earn."""

import math
from typing import Literal

from yam.rules import RuleSet
from yam.solver.options import Announce, Keep, Option, Write

Kind = Literal["hold", "box", "sec", "bonus", "announce", "gamble"]
"""A `gamble` costs points on average but wins more games, so it is no mistake."""
MISTAKE_KINDS: tuple[Kind, ...] = ("hold", "box", "sec", "bonus", "announce")

GRADES = {"A": 0.23, "B": 0.6, "C": 1.05, "D": 1.7}
"""The most points lost a decision, in `reines`: halfway between two bots. See benchmarks/grades.py."""
LAST_GRADE = "E"
_TURN_IN_REINES = 14.4
_COLUMNS_IN_REINES = 4


def kind_of(played: Option, better: Option, rules: RuleSet) -> Kind:
    """The first that fits. Writes must come with their reasons."""

    def is_sec(option: Option) -> bool:
        return isinstance(option, Write) and rules.box(option.box).needs_sec

    if isinstance(played, Announce) or isinstance(better, Announce):
        return "announce"
    harmed = isinstance(played, Write) and played.reason in ("bonus_behind", "bonus_lost")
    # Striking a face costs far more than any Sec box that it passes over.
    ruined = harmed and isinstance(played, Write) and not played.points
    if is_sec(better) and not is_sec(played) and not ruined:
        return "sec"
    if isinstance(played, Keep):
        return "hold"
    missed = isinstance(better, Write) and better.reason in ("bonus_won", "bonus_ahead")
    return "bonus" if harmed or missed else "box"


def grade_of(lost_per_decision: float, expected: float, rules: RuleSet) -> str:
    """More is at stake in a decision where turns give more points, and where more columns compete."""
    points_a_turn = max(abs(expected) / len(rules.boxes), 1)
    stakes = points_a_turn / _TURN_IN_REINES * math.sqrt(len(rules.columns) / _COLUMNS_IN_REINES)
    return next((grade for grade, most in GRADES.items() if lost_per_decision <= most * stakes), LAST_GRADE)
