"""Why an option is played: what a hold is going for, and what a write does for the bonus."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

import numpy as np

from yam.rules import RuleSet, Solitaire
from yam.rules.dice import DISTINCT_THROWS, THROWS_PER_TURN
from yam.solver.multisets import FIRST_THROW, KEEP_INDEX, KEEPS_OF, THROW_COUNT, throw_index
from yam.solver.options import Aim, Keep, Option, Reason, Write
from yam.solver.states import FORBIDDEN, RULE_SETS_KEPT, Ints
from yam.solver.turn import CHANCES, Turn, Values

EXPLAINED_OF_EACH_KIND = 4
MOST_AIMS = 3
_SMALLEST_SHARE = 0.1
"""Of all that a hold stands to gain: a row that brings less is no aim."""
_NOISE = 1e-5
_THROWS = np.arange(THROW_COUNT)
_YAMS = [at for at, dice in enumerate(DISTINCT_THROWS) if len(set(dice)) == 1]


def explained(turn: Turn, position: Solitaire, options: Iterable[Option]) -> tuple[Option, ...]:
    """The same options, with the writes' reasons, and the aims of the first few holds and announcements."""
    seen: Counter[type] = Counter()
    to_beat = turn.options(position)[0].expected

    def explain(option: Option) -> Option:
        if isinstance(option, Write):
            return replace(option, reason=_reason(option, position))
        seen[type(option)] += 1
        if seen[type(option)] > EXPLAINED_OF_EACH_KIND:
            return option
        if isinstance(option, Keep):
            plan = _plan_of(turn, position.rules, position.announced)
            return replace(option, aims=plan.aims(plan.after_keep(option, position.throws), to_beat))
        plan = _plan_of(turn, position.rules, option.box)
        return replace(option, aims=plan.aims(plan.after_dice(position), to_beat))

    return tuple(map(explain, options))


@lru_cache(maxsize=8)
def _plan_of(turn: Turn, rules: RuleSet, announced: str | None) -> "_Plan":
    """A review asks again at each throw of a turn."""
    worths = turn.write_worths()
    if announced:
        return _Plan(rules, {(index := rules.box(announced).index): worths[index]})
    return _Plan(
        rules, {index: worth for index, worth in worths.items() if not rules.boxes[index].column.announce}
    )


@lru_cache(RULE_SETS_KEPT)
def _scores(rules: RuleSet) -> Ints:
    """`[row, throw]`"""
    return np.array([[row.scores[dice] for dice in DISTINCT_THROWS] for row in rules.rows], np.int32)


def _reason(write: Write, position: Solitaire) -> Reason | None:
    box = position.rules.box(write.box)
    sheet, face, points = position.sheet, box.row.face, write.points
    column = sheet.columns[box.column.name]
    if face and column.missing and column.bonus_in_reach:
        others = position.rules.column_boxes[box.column.name]
        faces = sum(other.row.face or 0 for other in others if other.name not in sheet)
        if points >= column.missing:
            return "bonus_won"
        if column.missing - points > len(position.dice) * (faces - face):
            return "bonus_lost"
        # Each open row owes a share of the missing points, in proportion to its face.
        return "bonus_ahead" if points * faces >= column.missing * face else "bonus_behind"
    if not points:
        return "sacrifice"
    return "sec" if box.needs_sec else None


class _Plan:
    """The best play for the rest of a turn. Its arrays are `[sec, throw]`."""

    def __init__(self, rules: RuleSet, worths: dict[int, Values]) -> None:
        self._rules = rules
        boxes = [rules.boxes[index] for index in worths]
        any_box = np.array(list(worths.values()))
        plain = np.where([[box.needs_sec] for box in boxes], FORBIDDEN, any_box)
        both = np.array([plain, any_box])
        self._written = both.max(axis=1)
        chosen = (both >= self._written[:, None] - _NOISE).argmax(axis=1)
        self._rows = np.array([box.index % len(rules.rows) for box in boxes])[chosen]
        self._points = _scores(rules)[self._rows, _THROWS]
        if (rules.joker or rules.extra_yam) and (yam := rules.yam_box) and yam.index not in worths:
            # A further Yam goes into another box, but a Yam is what she is after.
            self._rows[:, _YAMS], self._points[:, _YAMS] = rules.rows.index(yam.row), 1
        self._all_five = int(rules.sec == "all_five")
        self._choices = {}
        worth = self._written
        for throws in range(THROWS_PER_TURN - 1, 0, -1):
            keeps = np.einsum("kt,t->k", CHANCES, worth[0])
            keeps[0] = CHANCES[0] @ worth[self._all_five]
            offered = keeps[KEEPS_OF]
            again = offered.max(axis=1)
            best = KEEPS_OF[_THROWS, (offered >= again[:, None] - _NOISE).argmax(axis=1)]
            self._choices[throws] = self._written >= again - _NOISE, best
            worth = np.maximum(self._written, again)

    def after_keep(self, keep: Keep, throws: int) -> Values:
        """The chance of each way for the turn to end."""
        keeps = np.zeros(FIRST_THROW)
        keeps[KEEP_INDEX[keep.faces]] = 1
        return self._endings(self._thrown(keeps), throws + 1)

    def after_dice(self, position: Solitaire) -> Values:
        dice = np.zeros((2, THROW_COUNT))
        dice[0, throw_index(position.dice)] = 1
        return self._endings(dice, position.throws)

    def aims(self, endings: Values, to_beat: float) -> tuple[Aim, ...]:
        """The rows whose endings bring most above `to_beat`, the likeliest first.

        Every hold of a position has the same worth to beat, so a row asks the same score of them all.
        """
        above = self._written - to_beat
        good = (above > _NOISE) & (self._points > 0)
        good[1] &= endings[1] > 0  # A sec throw sets no score for a hold that cannot bring one.
        gains = np.where(good, endings * above, 0)
        by_row = np.bincount(self._rows.ravel(), gains.ravel())
        ranked = np.argsort(-by_row, kind="stable")[:MOST_AIMS]
        aims = []
        for at in ranked[by_row[ranked] > _SMALLEST_SHARE * by_row.sum()]:
            row, there = self._rules.rows[at], self._rows == at
            is_figure = not row.face and 0 in row.possible_points
            least = 1 if is_figure else int((row.sign * self._points)[there & good].min())
            chance = float(endings[there & (row.sign * self._points >= least)].sum())
            aims.append(Aim(row.name, None if is_figure else abs(least), round(chance, 4)))
        return tuple(sorted(aims, key=lambda aim: -aim.chance))

    def _endings(self, dice: Values, throws: int) -> Values:
        if throws == THROWS_PER_TURN:
            return dice
        stops, best = self._choices[throws]
        keeps = np.bincount(best, (dice * ~stops).sum(axis=0), FIRST_THROW).astype(np.float64)
        return np.asarray(dice * stops + self._endings(self._thrown(keeps), throws + 1))

    def _thrown(self, keeps: Values) -> Values:
        """From the chance of each keep, that of each throw."""
        dice = np.zeros((2, THROW_COUNT))
        held = 1 + np.flatnonzero(keeps[1:])
        dice[0] = np.einsum("k,kt->t", keeps[held], CHANCES[held])
        dice[self._all_five] += keeps[0] * CHANCES[0]
        return dice
