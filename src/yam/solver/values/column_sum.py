"""The approximation for any rule set: each column valued exactly, as if it were played alone.

The tables leave out what ties a column's rows together. A write still gets its true gain, and the
difference to come is that of an imaginary player.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from yam.rules import Difference, RuleSet, Solitaire
from yam.rules.dice import DICE_COUNT, FACES
from yam.solver.exact.spaces import Part, effort_of, parts_from
from yam.solver.exact.tables import ValueTable
from yam.solver.mechanisms.difference import places_of, prospects_of
from yam.solver.options import Keep
from yam.solver.states import FORBIDDEN, UPPER, Floats, Ints, follow, scoring_of, start, state_of
from yam.solver.turn import Turn
from yam.solver.values.table_cache import TABLE_CACHE

_STATES_PER_RULE_SET = 4_000_000
_STATES_PER_TABLE = 1_000_000
_TRIAL_TURNS = 800
_PLAYER = 1
"""Of `BEST_OF`: about what chasing a box for one turn gives."""


class ColumnSum:
    """A sum of exact tables, one a column. A column that is too large for one is cut into several."""

    method = "columns"

    def __init__(self, rules: RuleSet) -> None:
        self.rules, self._scoring = rules, scoring_of(rules)
        untied = replace(rules, difference=Difference(), joker=None, extra_yam=0)
        self._tables = [ValueTable(untied, parts).fill() for parts in _groups(untied)]
        self.bytes = sum(table.bytes for table in self._tables)

    def future(self, open: Ints, memo: Ints) -> Floats:
        total: Floats = np.sum([table.future(open, memo) for table in self._tables], axis=0)
        if self._scoring.difference.plus:
            total += self._corrections(open, memo) @ self._scoring.weights
        return total

    def changes(self, open: Ints, memo: Ints) -> Floats:
        """`[game, box, outcome]`: what each write does to the sum, with its gain but without its points."""
        changes: Floats = np.array(FORBIDDEN, np.float32)
        for table in self._tables:
            change = table.after(open, memo) - table.future(open, memo)[:, None, None]
            changes = np.maximum(changes, change)
        if self._scoring.tied:
            changes = self._tied(changes, open, memo)
        return np.where(changes > FORBIDDEN / 2, changes, np.float32(FORBIDDEN))

    def _tied(self, by_count: Floats, open: Ints, memo: Ints) -> Floats:
        scoring, boxes = self._scoring, np.arange(len(self.rules.boxes))[:, None]
        columns, rows = np.divmod(boxes, len(scoring.faces))
        counts = scoring.writes[rows[:, 0], :, UPPER] // np.maximum(scoring.faces[rows], 1)
        memos, gains = follow(self.rules, open, memo, bonus=False)
        if scoring.difference.plus:
            # A box that is written already would leave a memo that no sheet has.
            memos = np.where(gains > FORBIDDEN, memos, 0)
            after = self._corrections(open[:, columns] & ~(1 << rows), memos)
            gains += scoring.weights[columns] * (after - self._corrections(open, memo)[:, columns])
        return np.asarray(by_count[:, boxes, counts] + gains, np.float32, order="C")

    def _corrections(self, open: Ints, memo: Ints) -> Floats:
        """What the floor and the factor will yet add to Plus − Moins."""
        rule, prospects = self._scoring.difference, prospects_of(self.rules)
        line, plus, minus, gap = places_of(rule, open, memo)
        place = plus, minus, gap, _PLAYER
        to_come = prospects.factors[line, _PLAYER] * prospects.floored[place] - prospects.gaps[place]
        return np.asarray(to_come * (open & (rule.plus | rule.minus | rule.times) != 0), np.float32)

    def after(self, open: Ints, memo: Ints) -> Floats:
        """The sum after each write, raised by what choosing among the columns will gain.

        The raise depends on the turns left alone. It changes no choice, but makes expected totals realistic.
        """
        turns_left = np.bitwise_count(open).sum(axis=1, dtype=np.intp)
        future = self.future(open, memo) + self._raises[turns_left - 1]
        changes = self.changes(open, memo)
        return np.where(changes > FORBIDDEN, changes + future[:, None, None], changes)

    @cached_property
    def _raises(self) -> Floats:
        return np.cumsum(_gains_by_turns_left(self.rules, self), dtype=np.float32)


def column_sum(rules: RuleSet) -> ColumnSum:
    return TABLE_CACHE.get(("sum", rules.fingerprint), lambda: ColumnSum(rules))


def _groups(rules: RuleSet) -> Iterator[list[Part]]:
    most = min(_STATES_PER_TABLE, _STATES_PER_RULE_SET // len(rules.columns))
    group: list[Part] = []
    for part in parts_from(rules, *start(rules)):
        if group and (part.column != group[0].column or effort_of(rules, [*group, part]) > most):
            yield group
            group = []
        group.append(part)
    yield group


def _gains_by_turns_left(rules: RuleSet, columns: ColumnSum) -> list[float]:
    """How far the worth of a turn exceeds what the sum says, on average over a few trial games."""
    source = np.random.default_rng(0)

    def roll() -> list[int]:
        faces: list[int] = source.choice(FACES, DICE_COUNT).tolist()
        return faces

    # Each box to announce makes a turn longer to work out.
    turns_each = max(len(rules.boxes), 24) + 2 * len(scoring_of(rules).aims)
    games = [Solitaire.start(rules)] * (_TRIAL_TURNS // turns_each)
    gains = []
    for _ in rules.boxes:
        open, memo = map(np.vstack, zip(*(state_of(game.sheet) for game in games), strict=True))
        turns = [Turn(rules, changes) for changes in columns.changes(open, memo)]
        gains.append(sum(turn.expected for turn in turns) / len(turns))
        for at, turn in enumerate(turns):
            game = games[at].throw(roll())
            while game.throws:
                best = turn.options(game)[0]
                game = game.play(best, roll() if isinstance(best, Keep) else None)
            games[at] = game
    return [0.0, *reversed(gains)]
