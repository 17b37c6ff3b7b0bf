"""Lay out the chart of scores over time. Places are percentages, so that its text keeps its size."""

from collections.abc import Sequence
from dataclasses import dataclass

from yam.club.boards import Board, Player
from yam.server.pages.chart_scale import Scale

MOST_LINES = 6


@dataclass(frozen=True)
class Chart:
    levels: dict[int, float]
    """The marked totals, each with its distance from the top."""
    lines: dict[str, list[tuple[float, float]]]
    dates: tuple[str | None, str | None]
    period_games: int


def chart_of(board: Board, players: Sequence[Player]) -> Chart | None:
    """The players who play most, from their first game to their last. One game makes no chart."""
    drawn = sorted(players, key=lambda player: -player.games)[:MOST_LINES]
    means = {one.name: {at: mean for at, mean in enumerate(one.chart) if mean is not None} for one in drawn}
    periods = sorted({at for line in means.values() for at in line})
    if len(periods) < 2:
        return None
    first, last = periods[0], periods[-1]
    scale = Scale.around([mean for line in means.values() for mean in line.values()])
    lines = {
        name: [(round(100 * (at - first) / (last - first), 2), scale.y(mean)) for at, mean in line.items()]
        for name, line in means.items()
    }
    return Chart(scale.levels, lines, (board.dates[first], board.dates[last]), board.period_games)
