"""The bonus. A column remembers the points `missing` to its goal, or 0 once the bonus can no longer change.

The goal is the last threshold. If each further point earns more, it is one higher, and is never reached.
"""

import numpy as np
from numpy.typing import NDArray

from yam.rules import Bonus
from yam.rules.dice import DICE_COUNT, FACES

_MOST_POINTS = DICE_COUNT * FACES[-1]


def goal_of(bonus: Bonus | None) -> int:
    return (bonus.steps[-1] if bonus.steps else bonus).threshold + bool(bonus.per_point) if bonus else 0


def bonus_moves(bonus: Bonus | None) -> tuple[NDArray[np.int8], NDArray[np.int32]]:
    """What is missing after a write, `[sum of the faces left open, missing, points]`, and what the write
    wins, `[missing, points]`."""
    goal, most_open = goal_of(bonus), sum(FACES)
    uppers = range(goal + _MOST_POINTS + DICE_COUNT * most_open + 1)
    earned = np.array([bonus.earned(upper) if bonus else 0 for upper in uppers], np.int32)
    missing = np.arange(goal + 1)[:, None]
    upper = goal - missing + np.arange(_MOST_POINTS + 1)
    reach = DICE_COUNT * np.arange(most_open + 1)[:, None, None]
    at_stake = (missing > 0) & (earned[upper + reach] > earned[upper])
    left = at_stake * np.maximum(goal - upper, 1)
    return left.astype(np.int8), (earned[upper] - earned[goal - missing]) * (missing > 0)


def missing_of(bonus: Bonus | None, upper: int, open_faces: int) -> int:
    """`open_faces` is their sum."""
    at_stake = bonus and bonus.earned(upper + DICE_COUNT * open_faces) > bonus.earned(upper)
    return max(goal_of(bonus) - upper, 1) if at_stake else 0


def most_bonus(bonus: Bonus | None) -> int:
    """What a good column earns: the last step, and five points past it."""
    return bonus.earned(goal_of(bonus) + DICE_COUNT) if bonus else 0
