"""The best value that can be had quickly for a position, whatever its rule set."""

import numpy as np

from yam.rules import RuleSet, Sheet
from yam.solver.column_sum import ColumnSum, column_sum
from yam.solver.exact import files
from yam.solver.exact.optimum import solve, state_count
from yam.solver.exact.spaces import count_states, parts_from
from yam.solver.exact.tables import ValueTable
from yam.solver.networks.files import find_network
from yam.solver.networks.model import Network
from yam.solver.shelf import SHELF
from yam.solver.states import Ints, banked, state_of
from yam.solver.turn import Turn

ENDGAME_BOXES = 8
QUICK_STATES = 2_000_000
"""The most that is solved unasked: well under a second, and 8 MB."""
READ_STATES = 50_000_000
"""The most that is read back once `solve` has cached it. Every one-column game has fewer."""


def valuer_for(rules: RuleSet) -> ValueTable | Network | ColumnSum:
    """The one valuer that serves best for a whole game."""
    return _whole_table(rules) or find_network(rules) or column_sum(rules)


def turn_of(sheet: Sheet, *, patient: bool = False) -> tuple[Turn, str]:
    """The sheet's next turn, and the method behind it: `exact`, `network` or `columns`."""
    rules, (open, missing) = sheet.rules, state_of(sheet)
    valuer = _whole_table(rules, patient) or _endgame(rules, open, missing) or valuer_for(rules)
    return Turn(rules, valuer.after(open, missing)[0], banked(sheet)), valuer.method


def _whole_table(rules: RuleSet, patient: bool = False) -> ValueTable | None:
    states = state_count(rules)
    affordable = states <= QUICK_STATES or (patient and len(rules.columns) == 1)
    if affordable or (states <= READ_STATES and files.path_of(rules).is_file()):
        return SHELF.get(("whole", rules.fingerprint), lambda: solve(rules, threads=1).table)
    return None


def _endgame(rules: RuleSet, open: Ints, missing: Ints) -> ValueTable | None:
    """A table from this state on. One solved at an earlier turn still serves."""
    if len(rules.columns) > 1 and np.bitwise_count(open).sum() > ENDGAME_BOXES:
        return None
    for key, table in SHELF.items():
        if not isinstance(table, ValueTable) or table.rules.fingerprint != rules.fingerprint:
            continue
        if table.covers(open, missing):
            return SHELF.get(key, lambda: table)  # noqa: B023
    parts = parts_from(rules, open, missing)
    if count_states(parts) > QUICK_STATES:
        return None
    return SHELF.get((rules.fingerprint, open.tobytes(), missing.tobytes()), ValueTable(rules, parts).fill)
