"""The coach: what each option of a position is worth."""

from yam.rules import IllegalError, Solitaire
from yam.solver.options import Advice
from yam.solver.reasons import explained
from yam.solver.valuers import turn_of


def advise(position: Solitaire, *, patient: bool = False) -> Advice:
    """Exact for one column and from eight open boxes down; otherwise the best estimate at hand.

    A column of more than sixteen rows may take seconds to solve, which happens only for a `patient` caller.
    """
    check_playable(position)
    turn, method = turn_of(position.sheet, patient=patient)
    return Advice(explained(turn, position, turn.options(position)), method, rules=position.rules)


def check_playable(position: Solitaire) -> None:
    if position.finished:
        raise IllegalError("sheet_full")
    if not position.throws:
        raise IllegalError("throw_first")
    # A position may have been built field by field, without the checks.
    Solitaire.at(
        position.sheet, position.dice, position.throws, all_five=position.sec, announced=position.announced
    )
