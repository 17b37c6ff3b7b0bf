"""Lay out a chart over time. Places are percentages, so that its text keeps its size."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from yam.club.boards import Board, Player
from yam.server.pages.chart_scale import Scale

MOST_LINES = 6


@dataclass(frozen=True)
class Chart:
    levels: dict[int, float]
    """The marked values, each with its distance from the top."""
    lines: dict[str, list[tuple[float, float]]]
    dates: tuple[str | None, str | None]


def chart_of(series: Mapping[str, Sequence[float | None]], dates: Sequence[str | None]) -> Chart | None:
    """From the first period that has a value to the last. One period makes no chart."""
    known = {name: {at: y for at, y in enumerate(line) if y is not None} for name, line in series.items()}
    periods = sorted({at for line in known.values() for at in line})
    if len(periods) < 2:
        return None
    first, last = periods[0], periods[-1]
    scale = Scale.around([y for line in known.values() for y in line.values()])
    lines = {
        name: [(round(100 * (at - first) / (last - first), 2), scale.y(y)) for at, y in line.items()]
        for name, line in known.items()
        if line
    }
    return Chart(scale.levels, lines, (dates[first], dates[last]))


def scores_chart(board: Board, players: Sequence[Player]) -> Chart | None:
    """Of the players who play most."""
    drawn = sorted(players, key=lambda player: -player.games)[:MOST_LINES]
    return chart_of({one.name: one.chart for one in drawn}, board.dates)
