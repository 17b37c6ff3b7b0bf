"""Dice without their positions: the 462 keeps, the last 252 of which are the throws."""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import factorial, prod

import numpy as np

from yam.rules.dice import DICE_COUNT, DISTINCT_THROWS, FACES, Dice

KEEPS: tuple[Dice, ...] = tuple(
    keep for size in range(DICE_COUNT + 1) for keep in combinations_with_replacement(FACES, size)
)
"""Sorted faces, smallest keeps first. `KEEPS[FIRST_THROW:]` is `DISTINCT_THROWS`."""
KEEP_INDEX = {keep: index for index, keep in enumerate(KEEPS)}
KEEP_COUNT = len(KEEPS)
THROW_COUNT = len(DISTINCT_THROWS)
FIRST_THROW = KEEP_COUNT - THROW_COUNT


def _one_fewer(keep: Dice) -> list[int]:
    smaller = sorted({KEEP_INDEX[keep[:at] + keep[at + 1 :]] for at in range(len(keep))}) or [0]
    return smaller + smaller[-1:] * (DICE_COUNT - len(smaller))


ONE_MORE = np.array(
    [[KEEP_INDEX[tuple(sorted((*keep, face)))] for face in FACES] for keep in KEEPS[:FIRST_THROW]], np.int32
)
"""`[keep, face - 1]`: the keep with that die added."""
ONE_FEWER = np.array([_one_fewer(keep) for keep in KEEPS], np.int32)
"""`[keep, 0:5]`: the keeps with one die taken away, the last repeated to fill the row."""
WAYS = np.array(
    [factorial(DICE_COUNT) // prod(map(factorial, Counter(dice).values())) for dice in DISTINCT_THROWS],
    np.int32,
)
"""`[throw]`: how many of the ordered throws show these faces."""
MOST_KEEPS = 2**DICE_COUNT - 1


def throw_index(dice: Dice) -> int:
    """The place of five dice, in any order, among the 252 throws."""
    return KEEP_INDEX[tuple(sorted(dice))] - FIRST_THROW


@cache
def keeps_of(throw: int) -> tuple[int, ...]:
    """The distinct keeps of a throw, from none to four dice."""
    dice = DISTINCT_THROWS[throw]
    return tuple(
        sorted({KEEP_INDEX[keep] for size in range(DICE_COUNT) for keep in combinations(dice, size)})
    )


KEEPS_OF = np.array([np.resize(keeps_of(throw), MOST_KEEPS) for throw in range(THROW_COUNT)], np.int32)
"""`[throw]`: `keeps_of`, repeated to fill the row."""
