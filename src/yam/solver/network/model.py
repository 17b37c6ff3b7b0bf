"""A value network: the points that a sheet can still expect under the best play."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from yam.rules import RuleSet
from yam.solver.network.features import input_size, outlooks_of
from yam.solver.network.layers import Weights, value_writes
from yam.solver.network.layout import layout_of
from yam.solver.states import COUNTS, Ints
from yam.solver.vectors import Floats, aligned_zeros


@dataclass(frozen=True, eq=False)
class Network:
    """A `Valuer` for one rule set. Get one from `train` or `find_network`."""

    rules: RuleSet = field(repr=False)
    weights: Weights = field(repr=False)
    games: int
    """How many games it learned from."""
    seed: int

    kind = "network"

    @cached_property
    def scale(self) -> float:
        """The points that an output of 1 stands for, so that training suits any scoring."""
        rows, bonus = self.rules.rows, layout_of(self.rules).bonus
        return (sum(row.possible_points[-1] for row in rows) + bonus) / len(rows)

    def after(self, open: Ints, missing: Ints) -> Floats:
        after = np.empty((len(open), len(self.rules.boxes), COUNTS), np.float32)
        layout, outlooks = layout_of(self.rules), outlooks_of(self.rules)
        value_writes(layout, outlooks, self.weights, self.scale, open, missing, after)
        return after


def zero_weights(rules: RuleSet, width: int, top_width: int) -> Weights:
    inputs = input_size(rules)
    return Weights(
        aligned_zeros(inputs, 2 * width),
        aligned_zeros(width, 2 * top_width),
        aligned_zeros(1, 2 * top_width),
        aligned_zeros(1, top_width),
        aligned_zeros(1, inputs),
    )
