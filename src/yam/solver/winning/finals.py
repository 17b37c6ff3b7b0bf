"""Final totals, for many games at once: their chances, and the chance of winning with each."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yam.solver.states import Indexes
from yam.solver.turn import Values
from yam.solver.winning.spread import chance_above

Totals = NDArray[np.int64]

_DEVIATIONS = 5
_GRID = np.linspace(0, 1, 49)


class Curve(NamedTuple):
    """A figure for each final total from `lowest` on. The first and the last hold for all those beyond."""

    lowest: int
    figures: Values
    """`[game, total - lowest]`"""

    @property
    def totals(self) -> Totals:
        return self.lowest + np.arange(self.figures.shape[1])

    def at(self, totals: Totals) -> Values:
        return self.figures.take(totals - self.lowest, axis=1, mode="clip")


class Prospect(NamedTuple):
    """What is known of a final total."""

    mean: Values
    """`[game]`"""
    moments: Values
    """`[2, game]`, as `Spread` gives them."""

    def of_games(self, games: Indexes) -> "Prospect":
        return Prospect(self.mean[games], self.moments[:, games])

    def bounds(self) -> Values:
        margin = _DEVIATIONS * np.sqrt(self.moments[0].clip(0))
        return np.array([self.mean - margin, self.mean + margin])

    def at_most(self, totals: Values) -> Values:
        """`[game, total]`"""
        return 1 - chance_above(totals - self.mean[:, None], self.moments[..., None])

    def curve(self) -> Curve:
        """The chance of ending on each total or less."""
        low, high = self.bounds()
        lowest = int(low.min()) - 2
        figures = self.at_most(np.arange(lowest, high.max() + 2) + 0.5)
        figures[:, 0], figures[:, -1] = 0, 1
        return Curve(lowest, figures)

    def beats(self, rival: "Prospect") -> Values:
        return chance_above(rival.mean - self.mean, self.moments + rival.moments * [[1], [-1]])


def best_of(prospects: Sequence[Prospect]) -> Prospect:
    if len(prospects) == 1:
        return prospects[0]
    low, high = np.max([prospect.bounds() for prospect in prospects], axis=0)
    edges = low[:, None] + (high - low)[:, None] * _GRID
    at_most = np.prod([prospect.at_most(edges[:, 1:-1]) for prospect in prospects], axis=0)
    chances, totals = np.diff(at_most, prepend=0, append=1), (edges[:, 1:] + edges[:, :-1]) / 2
    mean = (chances * totals).sum(axis=1)
    return Prospect(mean, np.array([(chances * (totals - mean[:, None]) ** n).sum(axis=1) for n in (2, 3)]))


def share_against(rivals: Sequence[Curve]) -> Curve:
    """What each total wins against rivals with these chances of ending on it or less. Ties split a win."""
    lowest = min(rival.lowest for rival in rivals)
    totals = np.arange(lowest, max(rival.totals[-1] for rival in rivals) + 2)
    # `[ties]`: the chance that so many of the rivals so far have that total, and the others less.
    tied: list[Values | int] = [1]
    for rival in rivals:
        below = rival.at(totals - 1)
        equal = rival.at(totals) - below
        tied = [same * below + fewer * equal for same, fewer in zip([*tied, 0], [0, *tied], strict=True)]
    return Curve(lowest, np.asarray(sum(chance / (ties + 1) for ties, chance in enumerate(tied))))


def shares(curves: Sequence[Curve]) -> Values:
    """`[player, game]`: each one's chance of winning, from her chances of ending on each total or less."""
    found = np.ones((len(curves), len(curves[0].figures)))
    for at, own in enumerate(curves):
        if rivals := [*curves[:at], *curves[at + 1 :]]:
            found[at] = (np.diff(own.figures, prepend=0) * share_against(rivals).at(own.totals)).sum(axis=1)
    return found
