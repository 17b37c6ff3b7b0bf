"""Yam, the French four-column dice game. The solver is in `yam.solver`."""

from yam.rules import (
    BUILT_IN_RULES,
    IllegalError,
    MalformedError,
    RuleSet,
    Sheet,
    Solitaire,
    YamError,
    hold_for,
    load_rules,
    roll,
)
from yam.table import (
    Challenge,
    Clocks,
    Command,
    Game,
    Record,
    Seat,
    Settings,
    Table,
    challenge_link,
    replay_link,
)

__all__ = [
    "BUILT_IN_RULES",
    "Challenge",
    "Clocks",
    "Command",
    "Game",
    "IllegalError",
    "MalformedError",
    "Record",
    "RuleSet",
    "Seat",
    "Settings",
    "Sheet",
    "Solitaire",
    "Table",
    "YamError",
    "challenge_link",
    "hold_for",
    "load_rules",
    "replay_link",
    "roll",
]
