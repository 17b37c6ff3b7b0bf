"""How a column's bonus looks to several imaginary players: the network's most useful inputs.

Each player fills the open faces one at a time, every die matching with the same chance, and may pay a
price to draw a face again. That price stands for what other columns offer: a place for a bad throw.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import comb

import numpy as np

from yam.rules import Bonus, RuleSet
from yam.rules.dice import DICE_COUNT, FACES
from yam.solver.kernels.features import FACE_SETS, MOST_POINTS, OUTLOOK_SIZE
from yam.solver.states import RULE_SETS_KEPT, Floats

_MATCHES = np.arange(DICE_COUNT + 1)
_NEVER = 1e6
_ONE_THROW, _THREE_THROWS = 1 / 6, 1 - (5 / 6) ** 3
# The chance that a die matches, and the price of drawing again as a share of the bonus.
PLAYERS = np.array(
    [
        *((chance, _NEVER) for chance in (0.25, 0.4, 0.52, 0.64, 0.76)),
        *((_THREE_THROWS, price) for price in (0.3, 0.15, 0.07, 0.03)),
        *((_ONE_THROW, price) for price in (0.06, 0.03, 0.015, 0.006)),
        (0.3, 0.08),
    ]
)
HOPEFUL_PLAYER = 5
"""The input that gives the chance of the bonus when 64% of the dice match."""


@lru_cache(RULE_SETS_KEPT)
def outlooks_of(rules: RuleSet) -> Floats:
    """`bonus_outlook` for each column."""
    faces = [row.face for row in rules.rows if row.face]
    orders = {"any": None, "down": faces, "up": faces[::-1]}
    return np.array([bonus_outlook(rules.bonus, orders[column.order]) for column in rules.columns])


def bonus_outlook(bonus: Bonus | None, order: Sequence[int] | None) -> Floats:
    """`[open faces, missing points]`: the inputs, all 0 when no bonus is at stake.

    They are a 1, the missing points as a share of what the faces can give, then a value for each player.
    `order` lists the faces as an ordered column takes them.
    """
    if bonus is None:
        return np.zeros((FACE_SETS, 1, OUTLOOK_SIZE), np.float32)
    missing = np.arange(bonus.threshold + 1)
    values = np.zeros((FACE_SETS, len(missing), len(PLAYERS)))
    values[0, 0] = bonus.points
    outlook = np.zeros((FACE_SETS, len(missing), OUTLOOK_SIZE), np.float32)
    for faces in range(1, FACE_SETS):
        still_open = [face for face in order or FACES if faces >> (face - 1) & 1] or [faces.bit_length()]
        draws = [
            _draw(values[faces & ~(1 << (face - 1))], face, bonus)
            for face in (still_open[:1] if order else still_open)
        ]
        values[faces] = np.mean(draws, axis=0)
        live = missing[1 : MOST_POINTS[faces] + 1]
        outlook[faces, live, 0] = 1
        outlook[faces, live, 1] = live / MOST_POINTS[faces]
        outlook[faces, live, 2:] = 1 + (values[faces, live] - values[faces, 0]) / bonus.points
    return outlook


def _draw(following: np.ndarray, face: int, bonus: Bonus) -> np.ndarray:
    """`[missing, player]`: the worth of drawing this face until enough dice match."""
    chance, price = PLAYERS.T
    odds = np.array([comb(DICE_COUNT, n) * chance**n * (1 - chance) ** (DICE_COUNT - n) for n in _MATCHES])
    points = face * _MATCHES[:, None]
    worth = points[..., None] + following[np.maximum(np.arange(len(following)) - points, 0)]
    accepted = np.cumsum(odds[::-1], axis=0)[:, None]
    gained = np.cumsum((odds[:, None] * worth)[::-1], axis=0)
    return np.asarray(np.max((gained - price * bonus.points * (1 - accepted)) / accepted, axis=0))
