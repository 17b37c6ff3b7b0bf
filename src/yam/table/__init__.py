"""Several players at one table. Pure: the time and the dice secret are arguments."""

from yam.table.access import ForbiddenError
from yam.table.challenge import Challenge
from yam.table.clock import Clocks
from yam.table.commands import Command
from yam.table.game import Game
from yam.table.links import challenge_link, replay_link
from yam.table.record import Record
from yam.table.settings import BOT_LEVELS, Settings
from yam.table.state import Seat, Table
from yam.table.verbs import authorize

__all__ = [
    "BOT_LEVELS",
    "Challenge",
    "Clocks",
    "Command",
    "ForbiddenError",
    "Game",
    "Record",
    "Seat",
    "Settings",
    "Table",
    "authorize",
    "challenge_link",
    "replay_link",
]
