"""The coach: what each option of a position is worth."""

from collections.abc import Sequence

from yam.rules import IllegalError, Sheet, Solitaire
from yam.solver.coach.reasons import explained
from yam.solver.options import Advice
from yam.solver.values.valuers import turn_of
from yam.solver.winning.advice import turn_to_win, with_chances


def advise(
    position: Solitaire, *, patient: bool = False, target: int | None = None, rivals: Sequence[Sheet] = ()
) -> Advice:
    """Exact for one column and from about eight open boxes down; otherwise the best estimate at hand.

    A column of more than sixteen rows may take seconds to solve, which happens only for a `patient` caller.
    With a `target` total or the sheets of `rivals`, each option has a `chance`, by which they are sorted.
    """
    check_playable(position)
    turn, method = turn_of(position.sheet, patient=patient)
    options = turn.options(position)
    if target is not None or rivals:
        turn, exact = turn_to_win(position.sheet, target, rivals, patient)
        options = with_chances(options, turn, position)
        method = "exact" if exact else "columns" if method == "columns" else "spread"
    return Advice(explained(turn, position, options), method)


def check_playable(position: Solitaire) -> None:
    if position.finished:
        raise IllegalError("sheet_full")
    if not position.throws:
        raise IllegalError("throw_first")
    # A position may have been built field by field, without the checks.
    Solitaire.at(
        position.sheet, position.dice, position.throws, all_five=position.sec, announced=position.announced
    )
