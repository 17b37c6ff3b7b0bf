"""A chart's axes, marked at round numbers."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from itertools import count

_MOST_STEPS = 6
_LEAST_SPAN = 10


def round_step(span: float) -> int:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if span <= step * _MOST_STEPS))


@dataclass(frozen=True)
class Scale:
    """An axis of totals. Places are percentages, so that the chart's text keeps its size."""

    marks: range

    @classmethod
    def around(cls, values: Collection[float]) -> "Scale":
        least = min(values)
        most = max(least + _LEAST_SPAN, *values)
        step = round_step(most - least)
        return cls(range(step * math.floor(least / step), step * math.ceil(most / step) + 1, step))

    @property
    def levels(self) -> dict[int, float]:
        return {mark: self.y(mark) for mark in self.marks}

    def y(self, value: float) -> float:
        """Its distance from the top."""
        low, high = self.marks[0], self.marks[-1]
        return round(100 * (high - value) / (high - low), 2)
