"""Lay out the chart of expected totals. Places are percentages, so that its text keeps its size."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

LABEL_HEIGHT = 7.0
_MOST_STEPS = 6
_LEAST_SPAN = 10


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
    least = min(map(min, curves))
    most = max(least + _LEAST_SPAN, *map(max, curves))
    step = _round_step(most - least)
    low, high = step * math.floor(least / step), step * math.ceil(most / step)

    def x(turn: int) -> float:
        return round(100 * turn / last_turn, 2)

    def y(value: float) -> float:
        return round(100 * (high - value) / (high - low), 2)

    paths = [tuple((x(turn), y(value)) for turn, value in enumerate(curve)) for curve in curves]
    labels = _spread([path[-1][1] for path in paths])
    return Chart(
        {turn: x(turn) for turn in range(0, last_turn + 1, _round_step(last_turn))},
        {value: y(value) for value in range(low, high + 1, step)},
        tuple(map(Line, paths, labels)),
    )


def _round_step(span: float) -> int:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if span <= step * _MOST_STEPS))


def _spread(heights: Sequence[float]) -> list[float]:
    """Push labels down until none overlap, then back up if the last has left the chart."""
    order = sorted(range(len(heights)), key=heights.__getitem__)
    spread, top, bottom = list(heights), 0.0, 100.0
    for index in order:
        spread[index] = max(spread[index], top)
        top = spread[index] + LABEL_HEIGHT
    for index in reversed(order):
        spread[index] = round(min(spread[index], bottom), 2)
        bottom = spread[index] - LABEL_HEIGHT
    return spread
