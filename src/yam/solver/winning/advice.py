"""One position's options, by their chance of reaching a target or of beating rivals."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from yam.rules import MalformedError, RuleSet, Sheet, Solitaire
from yam.rules.fields import Fields
from yam.solver.options import Option, move_of
from yam.solver.states import Floats
from yam.solver.turn import Turn
from yam.solver.values.valuers import turn_of
from yam.solver.winning.results import results_of
from yam.solver.winning.situation import EXACT_BOXES, Effort, Situation, beating, reaching
from yam.table.state import MAX_SEATS

MAX_TARGET = 100_000
_QUICK, _PATIENT = Effort(EXACT_BOXES, 300_000), Effort(EXACT_BOXES, 1_000_000)
_DIGITS = 6
"""Single precision gives no more, and equal chances are then sorted by their expected totals."""


def turn_to_win(
    sheet: Sheet, target: int | None, rivals: Sequence[Sheet], patient: bool
) -> tuple[Turn, bool]:
    """The sheet's next turn, played on chances, and whether they are exact."""
    if target is None:
        check_rivals(rivals, sheet)
        goal = beating(list(map(Situation.of, rivals)))
    elif rivals:
        raise MalformedError("options_clash", choices=("target", "rivals"))
    else:
        goal = reaching(Fields({"target": target}).integer("target", -MAX_TARGET, MAX_TARGET))
    chances, solved = Situation.of(sheet).chances(goal, _PATIENT if patient else _QUICK)
    return turn_on_chances(sheet.rules, chances[0]), solved and all(rival.finished for rival in rivals)


def with_chances(options: Sequence[Option], turn: Turn, position: Solitaire) -> list[Option]:
    """The options, best first, each with its chance in a turn of `turn_to_win`."""
    chances = {
        move_of(option): round(min(max(0.0, option.expected), 1.0), _DIGITS)
        for option in turn.options(position)
    }
    ranked = sorted(options, key=lambda option: -chances[move_of(option)])
    return [replace(option, chance=chances[move_of(option)]) for option in ranked]


def queens_option(position: Solitaire, rivals: Sequence[Sheet]) -> Option:
    check_rivals(rivals, position.sheet)
    best = move_of(_queens_turn(position.sheet, tuple(rivals)).options(position)[0])
    return next(option for option in turn_of(position.sheet)[0].options(position) if move_of(option) == best)


def check_rivals(rivals: Sequence[Sheet], sheet: Sheet) -> None:
    if not all(
        isinstance(rival, Sheet) and rival.rules.fingerprint == sheet.rules.fingerprint for rival in rivals
    ):
        raise MalformedError("bad_rivals")
    if len(rivals) >= MAX_SEATS:
        raise MalformedError("too_many_rivals", most=MAX_SEATS - 1)


@lru_cache(maxsize=32)
def _queens_turn(sheet: Sheet, rivals: tuple[Sheet, ...]) -> Turn:
    """It serves again after each throw."""
    worths = Situation.of(sheet).worths_against(list(map(Situation.of, rivals)))
    return turn_on_chances(sheet.rules, worths[0])


def turn_on_chances(rules: RuleSet, worths: Floats) -> Turn:
    """The turn that seeks the best mean of one game's `worths[box, result]`."""
    return Turn.of(rules, worths, results_of(rules).scoring.outcomes)
