"""The approximation for any rule set: each column valued exactly, as if it were played alone."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from yam.rules import RuleSet, Solitaire, hold_for
from yam.rules.dice import DICE_COUNT, FACES
from yam.solver.exact.spaces import Part, count_states, parts_from
from yam.solver.exact.tables import ValueTable
from yam.solver.options import Keep
from yam.solver.shelf import SHELF
from yam.solver.states import FORBIDDEN, Floats, Ints, start, state_of
from yam.solver.turn import Turn

_STATES_PER_RULE_SET = 4_000_000
_STATES_PER_TABLE = 1_000_000
_TRIAL_TURNS = 800


class ColumnSum:
    """A sum of exact tables, one a column. A column that is too large for one is cut into several."""

    method = "columns"

    def __init__(self, rules: RuleSet) -> None:
        self._rules = rules
        self._tables = [ValueTable(rules, parts).fill() for parts in _groups(rules)]
        self.bytes = sum(table.bytes for table in self._tables)

    def future(self, open: Ints, missing: Ints) -> Floats:
        total: Floats = np.sum([table.future(open, missing) for table in self._tables], axis=0)
        return total

    def changes(self, open: Ints, missing: Ints) -> Floats:
        """`[game, box, count]`: what each write does to the sum, with a bonus won but without its points."""
        changes = np.float32(FORBIDDEN)
        for table in self._tables:
            change = table.after(open, missing) - table.future(open, missing)[:, None, None]
            changes = np.maximum(changes, change)
        return np.where(changes > FORBIDDEN / 2, changes, np.float32(FORBIDDEN))

    def after(self, open: Ints, missing: Ints) -> Floats:
        """The sum after each write, raised by what choosing among the columns will gain.

        The raise depends on the turns left alone. It changes no choice, but makes expected totals realistic.
        """
        turns_left = np.bitwise_count(open).sum(axis=1, dtype=np.intp)
        future = self.future(open, missing) + self._raises[turns_left - 1]
        changes = self.changes(open, missing)
        return np.where(changes > FORBIDDEN, changes + future[:, None, None], changes)

    @cached_property
    def _raises(self) -> Floats:
        return np.cumsum(_gains_by_turns_left(self._rules, self), dtype=np.float32)


def column_sum(rules: RuleSet) -> ColumnSum:
    return SHELF.get(("sum", rules.fingerprint), lambda: ColumnSum(rules))


def _groups(rules: RuleSet) -> Iterator[list[Part]]:
    most = min(_STATES_PER_TABLE, _STATES_PER_RULE_SET // len(rules.columns))
    group: list[Part] = []
    for part in parts_from(rules, *start(rules)):
        if group and (part.column != group[0].column or count_states([*group, part]) > most):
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

    games = [Solitaire.start(rules)] * (_TRIAL_TURNS // max(len(rules.boxes), 24))
    gains = []
    for _ in rules.boxes:
        open, missing = map(np.vstack, zip(*(state_of(game.sheet) for game in games), strict=True))
        turns = [Turn(rules, changes) for changes in columns.changes(open, missing)]
        gains.append(sum(turn.expected for turn in turns) / len(turns))
        for at, turn in enumerate(turns):
            game = games[at].throw(roll())
            while isinstance(best := turn.options(game)[0], Keep):
                game = game.throw(roll(), hold_for(game.dice, best.faces))
            games[at] = game.write(best.box)
    return [0.0, *reversed(gains)]
