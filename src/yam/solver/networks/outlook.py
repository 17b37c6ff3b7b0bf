"""How a column's bonus and difference look to several imaginary players: the network's most useful inputs.

For the bonus, each player fills the open faces one at a time, every die matching with the same chance, and
may pay a price to draw a face again. That price stands for what other columns offer: a place for a bad throw.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import comb, prod

import numpy as np

from yam.rules import Bonus, RuleSet
from yam.rules.dice import DICE_COUNT, FACES
from yam.solver.kernels.features import FACE_SETS, FACE_SUMS, OUTLOOK_SIZE, USUAL_SUMMARY, Outlooks
from yam.solver.mechanisms.bonus import bonus_moves, goal_of, most_bonus
from yam.solver.mechanisms.difference import prospects_of
from yam.solver.states import RULE_SETS_KEPT, Floats, scoring_of

_MATCHES = np.arange(DICE_COUNT + 1)
_NEVER = 1e6
_ONE_THROW, _THREE_THROWS = 1 / 6, 1 - (5 / 6) ** 3
# The chance that a die matches, and the price of drawing again as a share of the bonus.
PLAYERS = np.array(
    [
        *((chance, _NEVER) for chance in (0.25, 0.4, 0.52, 0.64, 0.76)),
        *((_THREE_THROWS, price) for price in (0.3, 0.15, 0.07, 0.03)),
        *((_ONE_THROW, price) for price in (0.06, 0.03, 0.015, 0.006)),
        (0.3, 0.08),
    ]
)
HOPEFUL_PLAYER = 5
"""The input that gives the chance of the bonus when 64% of the dice match."""
HOPEFUL_PRODUCT, HOPEFUL_GAP = 2, 4
"""The inputs of the difference whose own difference is what a good player's total has yet to gain by it."""


@lru_cache(RULE_SETS_KEPT)
def outlooks_of(rules: RuleSet) -> Outlooks:
    scoring = scoring_of(rules)
    orders = [_order_of_faces(rules, starts) for starts in scoring.starts.tolist()]
    by_order = {order: bonus_outlook(rules.bonus, order) for order in set(orders)}
    factors, gaps = (
        _difference_outlook(rules) if scoring.difference.plus else (np.zeros((0, 0)), np.zeros((0,) * 4))
    )
    size = USUAL_SUMMARY + factors.shape[1] + bool(rules.extra_yam)
    return Outlooks(
        np.array([by_order[order] for order in orders]),
        factors.astype(np.float32),
        gaps.astype(np.float32),
        size,
    )


def scale_of(rules: RuleSet) -> float:
    """The points that a network's output of 1 stands for, so that training suits any scoring."""
    most = sum(row.possible_points[-1] for row in rules.rows) + most_bonus(rules.bonus)
    if rules.difference.times:
        most += prod(_spans(rules))
    return most / len(rules.rows) * (sum(column.weight for column in rules.columns) / len(rules.columns))


def _order_of_faces(rules: RuleSet, starts: int) -> tuple[int, ...] | None:
    """None if the player has a choice. `starts` has a bit for each row where the column may begin."""
    faces = {1 << at: row.face for at, row in enumerate(rules.rows) if row.face}
    if faces and 0 < starts < 2 * min(faces):  # It begins on the first face, or above.
        return tuple(faces.values())
    if faces and starts and starts % max(faces) == 0:  # On the last, or below.
        return tuple(faces.values())[::-1]
    return None


def _spans(rules: RuleSet) -> tuple[int, int]:
    """The largest factor, and about how wide the gap between Plus and Moins can be."""
    factor = rules.row(rules.difference.times).possible_points[-1] if rules.difference.times else 1
    sides = [row.possible_points for row in rules.rows if row.difference]
    return factor, max(1, *(points[-1] - points[0] for points in sides))


def _difference_outlook(rules: RuleSet) -> tuple[np.ndarray, np.ndarray]:
    """The two terms of each input. The first five are in the network's unit."""
    factors, floored, gaps = prospects_of(rules)
    most_factor, most_gap = _spans(rules)
    scale, one = scale_of(rules), np.ones(len(factors))
    factor, gap = factors[:, HOPEFUL_PRODUCT] / most_factor, floored[..., HOPEFUL_PRODUCT] / most_gap
    plus_open, minus_open, _ = np.indices(gap.shape)
    factor_open, everywhere = np.arange(len(factors)) == 0, np.ones(gap.shape)
    terms = [
        *((factors[:, player], floored[..., player] / scale) for player in range(factors.shape[1])),
        (one, gaps[..., HOPEFUL_PRODUCT] / scale),
        (factor, plus_open),
        (factor, minus_open),
        (factor, everywhere),
        (factor**2, plus_open | minus_open),
        (factor_open, gap),
        (factor_open, gap**2),
        (one, gap),
    ]
    by_factor, by_gap = (np.stack(side, axis=-1) for side in zip(*terms, strict=True))
    return by_factor, by_gap


def bonus_outlook(bonus: Bonus | None, order: Sequence[int] | None) -> Floats:
    """`[open faces, missing points]`: the inputs, all 0 when no bonus is at stake.

    They are a 1, the missing points as a share of what the faces can give, then a value for each player.
    `order` lists the faces as an ordered column takes them.
    """
    if bonus is None:
        return np.zeros((FACE_SETS, 1, OUTLOOK_SIZE), np.float32)
    missing, unit = np.arange(goal_of(bonus) + 1), most_bonus(bonus)
    missing_after, won = bonus_moves(bonus)
    values = np.zeros((FACE_SETS, len(missing), len(PLAYERS)))
    outlook = np.zeros((FACE_SETS, len(missing), OUTLOOK_SIZE), np.float32)
    for faces in range(1, FACE_SETS):
        still_open = [face for face in order or FACES if faces >> (face - 1) & 1] or [faces.bit_length()]
        draws = [
            _draw(values[faces & ~(1 << (face - 1))], face, missing_after[-1], won, unit)
            for face in (still_open[:1] if order else still_open)
        ]
        values[faces] = np.mean(draws, axis=0)
        live = missing[missing_after[FACE_SUMS[faces], :, 0] > 0]
        outlook[faces, live, 0] = 1
        outlook[faces, live, 1] = np.minimum(live / (DICE_COUNT * FACE_SUMS[faces]), 1)
        outlook[faces, live, 2:] = (values[faces, live] - values[faces, 0]) / unit
    return outlook


def _draw(following: np.ndarray, face: int, left: np.ndarray, won: np.ndarray, unit: int) -> np.ndarray:
    """`[missing, player]`: the worth of drawing this face until enough dice match."""
    chance, price = PLAYERS.T
    odds = np.array([comb(DICE_COUNT, n) * chance**n * (1 - chance) ** (DICE_COUNT - n) for n in _MATCHES])
    points = face * _MATCHES
    worth = (points + won[:, points]).T[..., None] + following[left[:, points].T]
    accepted = np.cumsum(odds[::-1], axis=0)[:, None]
    gained = np.cumsum((odds[:, None] * worth)[::-1], axis=0)
    return np.asarray(np.max((gained - price * unit * (1 - accepted)) / accepted, axis=0))
