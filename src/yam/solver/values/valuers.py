"""The best value that can be had quickly for a position, whatever its rule set."""

from functools import cached_property

import numpy as np

from yam.rules import IllegalError, RuleSet, Sheet
from yam.solver.exact import files
from yam.solver.exact.optimum import solve, state_count
from yam.solver.exact.spaces import effort, effort_of, parts_from
from yam.solver.exact.tables import ValueTable
from yam.solver.networks.files import find_network
from yam.solver.networks.model import Network
from yam.solver.networks.paths import network_path
from yam.solver.states import Ints, scoring_of, state_and_banked, state_of
from yam.solver.turn import Turn
from yam.solver.values.column_sum import ColumnSum, column_sum
from yam.solver.values.table_cache import TABLE_CACHE

AnyValuer = ValueTable | Network | ColumnSum

ENDGAME_BOXES = 8
QUICK_STATES = 2_000_000
"""The most that is solved unasked: well under a second, and 8 MB."""
READ_STATES = 50_000_000
"""The most that is read back once `solve` has cached it. A column has fewer, unless it has a factor."""


def valuer_for(rules: RuleSet) -> AnyValuer:
    """The one valuer that serves best for a whole game."""
    return _whole_table(rules) or find_network(rules) or column_sum(rules)


def is_solved(rules: RuleSet) -> bool:
    """Whether the whole game's exact table is at hand, or takes under a second to make."""
    states = state_count(rules)
    if effort(states, len(scoring_of(rules).aims)) <= QUICK_STATES:
        return True
    return states <= READ_STATES and files.path_of(rules).is_file()


def can_judge(rules: RuleSet) -> bool:
    """Whether the values are close enough to blame a move. The sum of columns blames even the best play."""
    return network_path(rules) is not None or is_solved(rules)


def valuer_at(sheet: Sheet, *, patient: bool = False) -> AnyValuer:
    """The one that serves best from this sheet on."""
    rules, state = sheet.rules, state_of(sheet)
    return (
        _whole_table(rules, patient)
        or (None if sheet.finished else _endgame(rules, *state))
        or valuer_for(rules)
    )


def turn_of(sheet: Sheet, *, patient: bool = False) -> tuple[Turn, str]:
    """The sheet's next turn, and the method behind it: `exact`, `network` or `columns`."""
    valuer, (open, memo, banked) = valuer_at(sheet, patient=patient), state_and_banked(sheet)
    return Turn(sheet.rules, valuer.after(open, memo)[0], banked), valuer.method


class ValuedSheet:
    """`turn_of` for the many sheets of one game, with what went into it. `usual` is their `valuer_for`."""

    def __init__(self, sheet: Sheet, usual: AnyValuer) -> None:
        self.sheet = sheet
        self.open, self.memo, self.banked = state_and_banked(sheet)
        settled = usual.method == "exact" or sheet.finished
        self.valuer = usual if settled else _endgame(sheet.rules, self.open, self.memo) or usual
        self.after = self.valuer.after(self.open, self.memo)

    @cached_property
    def turn(self) -> Turn:
        return Turn(self.sheet.rules, self.after[0], self.banked)


def worth_waiting_for(rules: RuleSet) -> bool:
    """Whether a patient caller gets an exact table, which may take seconds."""
    return len(rules.columns) == 1 and state_count(rules) <= READ_STATES


def _whole_table(rules: RuleSet, patient: bool = False) -> ValueTable | None:
    if is_solved(rules) or (patient and worth_waiting_for(rules)):
        return TABLE_CACHE.get(("whole", rules.fingerprint), lambda: solve(rules, threads=1).table)
    return None


def _endgame(rules: RuleSet, open: Ints, memo: Ints) -> ValueTable | None:
    """A table from this state on. One solved at an earlier turn still serves."""
    if len(rules.columns) > 1 and np.bitwise_count(open).sum() > ENDGAME_BOXES:
        return None
    for key, table in TABLE_CACHE.items():
        if not isinstance(table, ValueTable) or table.rules.fingerprint != rules.fingerprint:
            continue
        if table.covers(open, memo):
            return TABLE_CACHE.get(key, lambda: table)  # noqa: B023
    try:
        parts = parts_from(rules, open, memo)
    except IllegalError:
        return None
    if effort_of(rules, parts) > QUICK_STATES:
        return None
    return TABLE_CACHE.get((rules.fingerprint, open.tobytes(), memo.tobytes()), ValueTable(rules, parts).fill)
