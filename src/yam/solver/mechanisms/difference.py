"""A difference with a floor or a factor. Plus and Moins count at once, as in the usual game, and the write
that completes them puts the total right."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yam.rules import Row, RuleSet
from yam.rules.dice import DISTINCT_THROWS
from yam.solver.mechanisms.memo import Numbers, anywhere, factor_of, gap_of, with_difference
from yam.solver.multisets import WAYS

_NO_FLOOR = -1000
BEST_OF = (1, 8, 32, 256)
"""Imaginary players, who fill each of the three boxes with the best of so many throws."""


class DifferenceRows(NamedTuple):
    """The bit of each row that the column must remember. All are 0 when the sides just add and subtract."""

    plus: int
    minus: int
    times: int
    floor: int


def difference_of(rules: RuleSet) -> DifferenceRows:
    rule = rules.difference
    if rule.times is None and rule.floor is None:
        return DifferenceRows(0, 0, 0, _NO_FLOOR)
    sides = {row.difference: 1 << at for at, row in enumerate(rules.rows)}
    times = sum(1 << at for at, row in enumerate(rules.rows) if row.name == rule.times)
    return DifferenceRows(
        sides["plus"], sides["minus"], times, _NO_FLOOR if rule.floor is None else rule.floor
    )


@anywhere
def note_difference(
    rule: DifferenceRows, open: Numbers, memo: Numbers, bit: Numbers, points: Numbers
) -> tuple[Numbers, Numbers]:
    """The memo after `points` go into the row `bit`, and what that corrects in the total."""
    sides = rule.plus | rule.minus
    gap = gap_of(memo) + points * (bit == rule.plus) - points * (bit == rule.minus)
    raised = (open & sides == bit) * np.maximum(rule.floor - gap, 0)
    factor = factor_of(memo) + points * (bit == rule.times)
    multiplied = (open & (sides | rule.times) == bit) * (rule.times != 0) * (factor - 1) * (gap + raised)
    return with_difference(memo, factor, gap + raised), raised + multiplied


class Prospects(NamedTuple):
    """What each player of `BEST_OF` expects at the end. The last axis is the player."""

    factors: NDArray[np.float64]
    """`[line]`"""
    floored: NDArray[np.float64]
    """`[Plus is open, Moins is open, gap]`: Plus − Moins, raised to the floor. A negative gap wraps round."""
    gaps: NDArray[np.float64]
    """The same, not raised."""


@anywhere
def places_of(rule: DifferenceRows, open: Numbers, memo: Numbers) -> tuple[Numbers, ...]:
    """Where a column is in `Prospects`: its line of `factors`, then its place in the others."""
    line = (open & rule.times == 0) * (1 + factor_of(memo))
    return line, (open & rule.plus != 0) * 1, (open & rule.minus != 0) * 1, gap_of(memo)


@lru_cache(16)
def prospects_of(rules: RuleSet) -> Prospects:
    rule = difference_of(rules)
    rows = {1 << at: row for at, row in enumerate(rules.rows)}
    factors = np.ones((2, len(BEST_OF)))
    if rule.times:
        points, odds = _best_of(rows[rule.times])
        factors = np.vstack([points @ odds, np.outer(np.arange(points[-1] + 1), factors[0])])
    widest = max(rule.floor, *(rows[bit].possible_points[-1] for bit in (rule.plus, rule.minus)))
    so_far = np.r_[: widest + 1, -widest:0]
    floored, gaps = np.empty((2, 2, 2, len(so_far), len(BEST_OF)))
    written = np.zeros(1), np.ones((1, len(BEST_OF)))
    for plus_open, (plus, plus_odds) in enumerate((written, _best_of(rows[rule.plus]))):
        for minus_open, (minus, minus_odds) in enumerate((written, _best_of(rows[rule.minus]))):
            to_come, pairs = np.unique(np.add.outer(plus, minus), return_inverse=True)
            odds = np.zeros((len(to_come), len(BEST_OF)))
            np.add.at(odds, pairs, plus_odds[:, None] * minus_odds)
            ends = so_far[:, None] + to_come
            gaps[plus_open, minus_open] = ends @ odds
            floored[plus_open, minus_open] = np.maximum(ends, rule.floor) @ odds
    return Prospects(factors, floored, gaps)


def _best_of(row: Row) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """What the row can add to the total, least first, and `[points, player]` its chances."""
    adds = np.array([row.sign * row.scores[dice] for dice in DISTINCT_THROWS])
    points = np.array(sorted(row.sign * points for points in row.possible_points))
    at_most = (adds <= points[:, None]) @ WAYS / WAYS.sum()
    return points, np.diff(at_most[:, None] ** BEST_OF, axis=0, prepend=0)
