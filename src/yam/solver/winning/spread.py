"""How widely a sheet's remaining points scatter about their mean, under any rules.

An open box is taken to get the best of several turns spent chasing it: more of them when many turns are
left, fewer in a column that has an order. `benchmarks/spread.py` learns the constants from the queen's games.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yam.rules import RuleSet, Sheet
from yam.rules.bonus import Step
from yam.rules.dice import DICE_COUNT, DISTINCT_THROWS, THROWS_PER_TURN
from yam.solver.multisets import KEEPS_OF
from yam.solver.states import RULE_SETS_KEPT, Indexes, Ints
from yam.solver.turn import CHANCES, Values

Points = NDArray[np.int16]
"""`[game, box]`: what is written there, or `OPEN`."""
OPEN = -1

_EXTRA_YAMS_A_TURN = 0.055
_MOST_LEAN = 0.3
"""Past this, the correction for skew would make a higher total likelier to be reached than a lower one."""


class Tuning(NamedTuple):
    """With s spare turns, a box has 1 + exp(a + b log s + c log appeal) tries. The pairs are a and b."""

    free_figure: tuple[float, float]
    bound_figure: tuple[float, float]
    sec_figure: tuple[float, float]
    free_count: tuple[float, float]
    bound_count: tuple[float, float]
    sec_count: tuple[float, float]
    appeal: tuple[float, float]
    """c, for a figure in a free column and in a bound one."""
    effort: tuple[float, float]
    """A bonus draws a player's efforts: the upper sum acts as if so much higher and wider, in deviations."""
    bonus: tuple[float, float]
    """The weights of a bonus's own variance, and of its covariance with the upper sum."""
    figures: tuple[float, float]
    """The weights of the figures' variance and third moment."""
    counts: tuple[float, float]
    """The weights of the variances of faces and of sums."""


TUNING = Tuning(
    free_figure=(-0.82, 0.71),
    bound_figure=(-0.51, 0.73),
    sec_figure=(-0.81, 1.17),
    free_count=(-0.49, 0.51),
    bound_count=(-1.09, 0.9),
    sec_count=(-0.49, 0.95),
    appeal=(0.3, 0.46),
    effort=(0.2, 0.96),
    bonus=(1.03, 1.72),
    figures=(0.98, 0.97),
    counts=(2.41, 2.6),
)


class Spread:
    """Its results are `[2, …]`: the variance of the points to come, and their third central moment."""

    def __init__(self, rules: RuleSet, tuning: Tuning = TUNING) -> None:
        self._rules, self._tuning = rules, tuning
        rows = rules.rows
        self._is_face = np.array([bool(row.face) for row in rows])
        self._is_figure = np.array([not row.face and row.possible_points[0] == 0 for row in rows])
        self._is_side = np.array([bool(row.difference) for row in rows])
        self._is_sum = ~(self._is_face | self._is_figure | self._is_side)
        times, extra = rules.difference.times, rules.extra_yam
        tied = [(times and (row.difference or row.name == times)) or (extra and row.is_yam) for row in rows]
        self._is_remembered = self._is_face | np.array(list(map(bool, tied)))
        self._signs = np.array([row.sign for row in rows])
        self._most_upper = np.array([DICE_COUNT * (row.face or 0) for row in rows])
        self._tables = list(map(self._table, range(len(rules.columns))))

    def of(self, points: Points) -> Values:
        """`[2, game]`"""
        return np.asarray(self._columns(points, (points == OPEN).sum(axis=1)).sum(axis=1))

    def after(self, points: Points, games: Indexes, boxes: Indexes, written: Ints) -> Values:
        """`[2, write]`, once each of these games has that written in that box."""
        height, turns = len(self._rules.rows), (points == OPEN).sum(axis=1) - 1
        before = self._columns(points, turns)
        # Most results of a box leave the same spread, and they come one after the other.
        facts = np.array([games, boxes, written * self._is_remembered[boxes % height]])
        new = np.diff(facts, prepend=-1).any(axis=0)
        games, boxes, written = games[new], boxes[new], written[new]
        columns, rows = np.divmod(boxes, height)
        moments: Values = before.sum(axis=1)[:, games] - before[:, columns, games]
        for column in range(len(self._rules.columns)):
            (writes,) = np.nonzero(columns == column)
            changed = points[games[writes], column * height : (column + 1) * height]
            changed[np.arange(len(writes)), rows[writes]] = written[writes]
            moments[:, writes] += self._column(column, changed, turns[games[writes]])
        return moments[:, new.cumsum() - 1]

    def _columns(self, points: Points, turns: Indexes) -> Values:
        columns = np.hsplit(points, len(self._rules.columns))
        return np.stack([self._column(at, column, turns) for at, column in enumerate(columns)], axis=1)

    def _column(self, column: int, points: Points, turns: Indexes) -> Values:
        rules, tuning, is_open = self._rules, self._tuning, points == OPEN
        means, variances, thirds = self._tables[column][:, turns, is_open.sum(axis=1)] * is_open
        means += np.maximum(points, 0) * self._signs

        upper_variance, gap_variance = variances @ self._is_face, variances @ self._is_side
        variance = tuning.figures[0] * (variances @ self._is_figure) + tuning.counts[0] * upper_variance
        variance += tuning.counts[1] * (gap_variance + variances @ self._is_sum)
        if rules.difference.times:
            times = rules.rows.index(rules.row(rules.difference.times))
            variance += gap_variance * np.maximum(means[:, times] ** 2 + variances[:, times] - 1, 0)
            variance += variances[:, times] * np.maximum(means @ self._is_side, 0) ** 2
        moments = np.array([variance, tuning.figures[1] * (thirds @ self._is_figure)])
        if rules.bonus:
            least = np.maximum(points, 0) @ self._is_face
            most = least + is_open @ self._most_upper
            moments += self._bonus(means @ self._is_face, np.sqrt(upper_variance), least, most)
        if rules.extra_yam and rules.yam_box:
            yam = rules.yam_box.index
            moments += self._extra_yams(means[:, yam], is_open[:, yam], turns)
        weight = rules.columns[column].weight
        return np.asarray(moments * [[weight**2], [weight**3]])

    def _bonus(self, mean: Values, deviation: Values, least: Values, most: Values) -> Values:
        """Each threshold is a coin, which is also tied to the upper sum and to the thresholds below."""
        bonus, (lift, width), (own, tied) = self._rules.bonus, self._tuning.effort, self._tuning.bonus
        assert bonus
        moments, paid, unsure_below = np.zeros((2, len(mean))), 0, 0.0
        for step in (Step(bonus.threshold, bonus.points), *bonus.steps):
            rise, paid = step.points - paid, step.points
            z = ((mean - step.threshold + 0.5) / (deviation + 1e-6) + lift) / width
            won = np.where(least >= step.threshold, 1, np.where(most < step.threshold, 0, normal(z)))
            doubt = won * (1 - won)
            variance = rise * (own * (rise * doubt + 2 * won * unsure_below) + tied * deviation * doubt)
            moments += variance, variance * rise * (1 - 2 * won)
            unsure_below += rise * (1 - won)
            if step.threshold == bonus.threshold:
                moments[0] += deviation**2 * ((1 + bonus.per_point * won) ** 2 - 1)
        return moments

    def _extra_yams(self, mean: Values, is_open: NDArray[np.bool], turns: Indexes) -> Values:
        """They come at random, once the Yam box holds points: on average halfway through."""
        assert self._rules.yam_box
        extra, yam = self._rules.extra_yam, self._rules.yam_box.row.possible_points[-1]
        won = np.where(is_open, mean / yam, mean > 0)
        count = _EXTRA_YAMS_A_TURN * np.where(is_open, (turns - 1) / 2, turns)
        variance = won * extra * count * (extra + (1 - won) * (2 * yam + extra * count))
        return np.array([variance, variance * extra])

    def _table(self, column: int) -> Values:
        """`[3, turns, open rows, row]`: an open box's mean, variance and third central moment."""
        rules = self._rules
        table = np.empty((3, len(rules.boxes) + 1, len(rules.rows) + 1, len(rules.rows)))
        for row, (values, at_most) in enumerate(_chases(rules)[column]):
            chances = np.diff(at_most ** self._tries(column, row)[..., None], prepend=0)
            table[0, ..., row] = mean = chances @ values
            for power in (2, 3):
                table[power - 1, ..., row] = (chances * (values - mean[..., None]) ** power).sum(axis=-1)
        return table

    def _tries(self, column: int, row: int) -> Values:
        """`[turns, open rows]`. The boxes of a column with an order or announcements share the turns left."""
        rules, tuning = self._rules, self._tuning
        box = rules.boxes[column * len(rules.rows) + row]
        bound = box.column.order != "any" or box.column.announce
        sharing = np.arange(len(rules.rows) + 1).clip(1, None if bound else 1)
        column_kind = "sec" if box.needs_sec else "bound" if bound else "free"
        a, b = getattr(tuning, f"{column_kind}_{'figure' if self._is_figure[row] else 'count'}")
        appeal = _appeals(rules)[row] ** tuning.appeal[bound] if self._is_figure[row] else 1
        turns = np.arange(len(rules.boxes) + 1)[:, None]
        tries: Values = 1 + np.exp(a) * appeal * np.maximum(turns / sharing - 1, 0) ** b
        return tries


@lru_cache(RULE_SETS_KEPT)
def spread_of(rules: RuleSet) -> Spread:
    return Spread(rules)


def points_of(sheet: Sheet) -> Points:
    written = sheet.to_dict()
    return np.array([[written.get(box.name, OPEN) for box in sheet.rules.boxes]], np.int16)


def normal(z: Values) -> Values:
    """The normal distribution function, within 0.0002."""
    return 0.5 + 0.5 * np.tanh(z * (0.7988 + 0.035283 * z * z))


def chance_above(gap: Values, moments: Values) -> Values:
    """The chance that a sum with these moments exceeds its mean by more than `gap`."""
    deviation = np.sqrt(np.maximum(moments[0], 0)) + 1e-6
    z, lean = gap / deviation, (moments[1] / (6 * deviation**3)).clip(-_MOST_LEAN, _MOST_LEAN)
    return normal(lean * (z * z - 1) / np.sqrt(1 + z * z / 4) - z)


@lru_cache(RULE_SETS_KEPT)
def _chases(rules: RuleSet) -> list[list[tuple[Values, Values]]]:
    """`[column][row]`: what one turn spent on that box can add, and the chance of that much at most."""
    kinds = {(box.row.name, box.needs_sec) for box in rules.boxes}
    chases = {(name, sec): _chase(rules, name, 1 if sec else THROWS_PER_TURN) for name, sec in kinds}
    return [[chases[box.row.name, box.needs_sec] for box in boxes] for boxes in rules.column_boxes.values()]


def _chase(rules: RuleSet, name: str, throws: int) -> tuple[Values, Values]:
    row = rules.row(name)
    adds = np.array([row.sign * row.scores[dice] for dice in DISTINCT_THROWS], float)
    values = np.array(sorted(set(adds.tolist())))
    above = (adds[:, None] > values).astype(float)
    for _ in range(throws - 1):
        above = np.maximum(above, np.einsum("kt,tv->kv", CHANCES, above)[KEEPS_OF].max(axis=1))
    return values, (1 - CHANCES[0] @ above).clip(0, 1)


@lru_cache(RULE_SETS_KEPT)
def _appeals(rules: RuleSet) -> Values:
    """`[row]`: the mean of a turn spent on it, against that of the average row."""
    chases = (_chase(rules, row.name, THROWS_PER_TURN) for row in rules.rows)
    means = np.abs([np.diff(at_most, prepend=0) @ values for values, at_most in chases])
    appeals: Values = means / means.mean()
    return appeals
