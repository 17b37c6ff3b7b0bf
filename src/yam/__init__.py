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
from yam.table import Clocks, Command, Game, Record, Seat, Settings, Table

__all__ = [
    "BUILT_IN_RULES",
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
    "hold_for",
    "load_rules",
    "roll",
]
