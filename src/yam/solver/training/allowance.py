"""How much Yam may train without being asked. This loads no NumPy, so a server can tell."""

import os

from yam.rules.fields import Fields
from yam.solver.installed import has_numba

MOST_GAMES = 10_000_000
_SETTING = "YAM_TRAINING_GAMES"


def games_allowed() -> int:
    """The most games that such a training learns from. With 0, there is none."""
    text = os.environ.get(_SETTING) or None
    number = int(text) if text and text.isdecimal() else text
    return Fields({_SETTING: number}).integer(_SETTING, 0, MOST_GAMES, MOST_GAMES) if has_numba() else 0
