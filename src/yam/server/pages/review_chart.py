"""Lay out the chart of expected totals. Places are percentages."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from yam.server.pages.chart_scale import Scale, round_step

LABEL_HEIGHT = 7.0


@dataclass(frozen=True)
class Line:
    points: tuple[tuple[float, float], ...]
    label_y: float
    """Where its last value is written: near its end, and clear of the others."""


@dataclass(frozen=True)
class Chart:
    turns: dict[int, float]
    """The marked turns, each with its distance from the left."""
    levels: dict[int, float]
    """The marked totals, each with its distance from the top."""
    lines: tuple[Line, ...]


def chart_of(curves: Sequence[Sequence[float]]) -> Chart:
    """One line a curve. A curve holds a value at the start, then one after each turn."""
    last_turn = max(1, *(len(curve) - 1 for curve in curves))
    scale = Scale.around([value for curve in curves for value in curve])

    def x(turn: int) -> float:
        return round(100 * turn / last_turn, 2)

    paths = [tuple((x(turn), scale.y(value)) for turn, value in enumerate(curve)) for curve in curves]
    labels = _spread([path[-1][1] for path in paths])
    turns = {turn: x(turn) for turn in range(0, last_turn + 1, round_step(last_turn))}
    return Chart(turns, scale.levels, tuple(map(Line, paths, labels)))


def _spread(heights: Sequence[float]) -> list[float]:
    """Move labels apart: halfway between pushing them all down and pushing them all up."""
    order = sorted(range(len(heights)), key=heights.__getitem__)
    down = _push([heights[index] for index in order])
    up = _push([100 - heights[index] for index in reversed(order)])
    middles = {index: (low + 100 - high) / 2 for index, low, high in zip(order, down, up[::-1], strict=True)}
    return [round(middles[index], 2) for index in range(len(heights))]


def _push(places: Sequence[float]) -> list[float]:
    """Push sorted places on until none overlap, leaving room for the rest before the edge."""
    pushed = accumulate(places, lambda before, place: max(place, before + LABEL_HEIGHT))
    return [min(place, 100 - LABEL_HEIGHT * (len(places) - rank)) for rank, place in enumerate(pushed, 1)]
