"""Each player's chance of winning a game under way, allowing for how well she has been playing."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from yam.rules import RuleSet, Sheet
from yam.solver.states import RULE_SETS_KEPT
from yam.solver.turn import Values
from yam.solver.values.valuers import valuer_for
from yam.solver.winning.finals import Curve, Prospect, shares
from yam.solver.winning.situation import LIGHT_EFFORT, Situation
from yam.solver.winning.spread import points_of, spread_of

# Losses are measured against the deviation of a turn's luck, so that these suit any scoring.
USUAL_LOSS = 0.17
"""What a player who has not been seen yet loses in a turn."""
LOSS_DOUBT = 0.135
"""The deviation of that among players."""
LOSS_SCATTER = 0.6
"""The variance of a turn's loss, for each unit that the player loses on average."""
WORST_LOSS = 0.7
"""The most that is held against a player for each turn, so that one blunder does not make her a dunce."""
EASY_SHARE = 0.12
"""The last turns of a game offer so little choice that they cost next to nothing."""


def winning_chances(sheets: Sequence[Sheet], lost: Sequence[float | None]) -> list[float]:
    """Between two turns. `lost` is what each player's mistakes and skips have cost her so far.

    Where it is None, as with real dice, the sheet alone says how well she plays, and says less.
    """
    losses = [None if points is None else np.array([points]) for points in lost]
    found: list[float] = chances_of(list(map(Situation.of, sheets)), losses)[:, 0].tolist() if sheets else []
    return found


def chances_of(situations: Sequence[Situation], lost: Sequence[Values | None]) -> Values:
    """`[player, game]`"""
    return shares([_finals(*player) for player in zip(situations, lost, strict=True)]).clip(0, 1)


def _finals(situation: Situation, lost: Values | None) -> Curve:
    if exact := situation.exact_finals(LIGHT_EFFORT):
        return exact
    rules, (mean, moments) = situation.rules, situation.prospect
    played = len(rules.boxes) - situation.turns
    first_variance = _first_variance(rules)
    unit = np.sqrt(first_variance / len(rules.boxes))
    noise = played * LOSS_SCATTER * USUAL_LOSS * unit**2
    if lost is None:
        lost = Situation.of(Sheet(rules), valuer=valuer_for(rules)).prospect.mean - mean
        noise += first_variance * played / len(rules.boxes)
    else:
        lost = np.minimum(lost, (played + 1) * WORST_LOSS * unit)
    # Her loss a turn: the usual one, moved towards what was seen as far as the noise in that allows.
    doubt = (LOSS_DOUBT * unit) ** 2
    trust = doubt * played / (doubt * played**2 + noise) if played else 0
    rate = (USUAL_LOSS * unit + trust * (lost - played * USUAL_LOSS * unit)).clip(0)
    left = max(situation.turns - EASY_SHARE * len(rules.boxes), 0)
    added = left * LOSS_SCATTER * rate * unit + left**2 * doubt * (1 - trust * played)
    return Prospect(mean - left * rate, np.array([moments[0] + added, moments[1]])).curve()


@lru_cache(RULE_SETS_KEPT)
def _first_variance(rules: RuleSet) -> float:
    return max(float(spread_of(rules).of(points_of(Sheet(rules)))[0, 0]), 1)
