"""Ratings from the head-to-head figures alone: the Bradley-Terry model, which ignores the order of games."""

import math
from collections.abc import Mapping, Sequence

AVERAGE = 1000
# Elo's scale: 400 points more are odds of ten to one.
_POINTS_A_TENFOLD = 400
# Each player starts with this many ties against an average one, so that a lucky evening crowns nobody.
PRIOR_TIES = 20
_MOST_ROUNDS, _SETTLED = 200, 1e-6


def ratings(duels: Mapping[str, Mapping[str, Sequence[int]]]) -> dict[str, int]:
    """`duels` says how often each player was ahead of, level with and behind each other one."""
    met = {
        player: [
            (other, ahead + level / 2, behind + level / 2) for other, (ahead, level, behind) in hers.items()
        ]
        for player, hers in sorted(duels.items())
        if hers
    }
    strengths = dict.fromkeys(met, 1.0)
    for _ in range(_MOST_ROUNDS if met else 0):
        before = dict(strengths)
        for player, hers in met.items():
            strengths[player] = _fitted(
                strengths[player], [(strengths[other], *score) for other, *score in hers]
            )
        strengths = _centred(strengths)
        if all(math.isclose(strengths[player], before[player], rel_tol=_SETTLED) for player in met):
            break
    return {player: round(AVERAGE + _POINTS_A_TENFOLD * math.log10(one)) for player, one in strengths.items()}


def _fitted(hers: float, met: Sequence[Sequence[float]]) -> float:
    """A step towards the strength at which she is expected to win as often as she did."""
    gained = conceded = 0.0
    for theirs, won, lost in ((1.0, PRIOR_TIES / 2, PRIOR_TIES / 2), *met):
        gained += won * theirs / (hers + theirs)
        conceded += lost / (hers + theirs)
    return gained / conceded


def _centred(strengths: dict[str, float]) -> dict[str, float]:
    """In the end the average player wins half her duels. Left alone, a long history gets there slowly."""
    chance = sum(one / (one + 1) for one in strengths.values()) / len(strengths)
    return {player: one * (1 - chance) / chance for player, one in strengths.items()}
