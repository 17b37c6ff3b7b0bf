"""The bots. A weaker one misjudges what the boxes are worth, then plays its turn well for those values."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from yam.rules import MalformedError, RuleSet, Sheet, Solitaire
from yam.solver.coach.advice import check_playable
from yam.solver.options import Option
from yam.solver.states import FORBIDDEN, Floats, Ints, banked, scoring_of, state_of
from yam.solver.turn import Turn
from yam.solver.values.column_sum import column_sum
from yam.solver.values.valuers import turn_of
from yam.solver.winning.advice import queens_option


@dataclass(frozen=True)
class Lapses:
    """The share of its turns on which a bot has each failing."""

    greed: float
    """It takes the points on offer, and hardly counts what the box could bring later."""
    bonus: float
    """It forgets the bonus."""
    sec: float
    """It overlooks the Sec and Annonce boxes, unless they are much the best choice."""
    yam: float
    """It chases a Yam, and hates to strike one."""


LAPSES = {
    "novice": Lapses(greed=0.85, bonus=0.8, sec=0.7, yam=0.62),
    "regular": Lapses(greed=0.2, bonus=0.25, sec=0.25, yam=0.27),
    "expert": Lapses(greed=0.05, bonus=0.06, sec=0.06, yam=0.07),
}
BEST_LEVEL = "queen"

_GREEDY_FORESIGHT = 0.25
_USUAL_COUNT = 3
_SEC_OVERSIGHT = 15
_YAM_THRILL = 100
_YAM_REGRET = 5


def choose(position: Solitaire, level: str, seed: int, rivals: Sequence[Sheet] = ()) -> Option:
    """What a bot of this level does. Give a seat the same seed all game, so that each turn has one plan.

    The queen plays to beat the sheets of her `rivals`, or else for the best mean. The others never look.
    """
    if level == BEST_LEVEL:
        check_playable(position)
        return queens_option(position, rivals) if rivals else turn_of(position.sheet)[0].options(position)[0]
    if level not in LAPSES:
        raise MalformedError("bad_choice", key="level", value=level, choices=(*LAPSES, BEST_LEVEL))
    check_playable(position)
    seeds = np.array([seed % 2**64], np.uint64)
    believed = believed_after(position.rules, level, *state_of(position.sheet), seeds)[0]
    return Turn(position.rules, believed, banked(position.sheet)).options(position)[0]


def believed_after(rules: RuleSet, level: str, open: Ints, memo: Ints, seeds: NDArray[np.uint64]) -> Floats:
    """`Valuer.after` as a weak bot sees it. In a row that is not a face, outcome 0 stands for a zero."""
    lapses, scoring, columns = LAPSES[level], scoring_of(rules), column_sum(rules)
    draws = _draws(seeds, np.bitwise_count(open).sum(axis=1, dtype=np.uint64))[:, :, None, None]
    is_face = np.array([box.row.face is not None for box in rules.boxes])[:, None]
    is_hard = np.array([box.needs_sec or box.column.announce for box in rules.boxes])[:, None]
    is_yam = np.array([box.row.is_yam for box in rules.boxes])
    thrill = np.outer(is_yam, [-_YAM_REGRET] + [_YAM_THRILL] * (scoring.width - 1)).astype(np.float32)

    changes = columns.changes(open, memo)
    allowed = changes > FORBIDDEN
    changes = np.where(is_face & (draws[0] < lapses.bonus), changes[:, :, _USUAL_COUNT, None], changes)
    changes = np.where((changes < 0) & (draws[1] < lapses.greed), changes * _GREEDY_FORESIGHT, changes)
    changes -= (is_hard & (draws[2] < lapses.sec)) * np.float32(_SEC_OVERSIGHT)
    changes += (draws[3] < lapses.yam) * thrill
    return np.where(allowed, changes + columns.future(open, memo)[:, None, None], np.float32(FORBIDDEN))


def _draws(seeds: NDArray[np.uint64], turns_left: NDArray[np.uint64]) -> NDArray[np.float64]:
    """`[failing, game]`: four numbers between 0 and 1, the quarters of a SplitMix64 hash."""
    mixed = seeds + turns_left * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ mixed >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    mixed ^= mixed >> np.uint64(31)
    quarters = mixed >> np.arange(0, 64, 16, dtype=np.uint64)[:, None] & np.uint64(0xFFFF)
    return np.asarray(quarters / 0x10000)
