"""A value network: the points that a sheet can still expect under the best play."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from yam.rules import RuleSet
from yam.solver.kernels.features import TURNS_SIZE
from yam.solver.kernels.layers import Weights, value_writes
from yam.solver.kernels.matrices import TILE_COLUMNS
from yam.solver.kernels.vectors import aligned_zeros
from yam.solver.networks.outlook import outlooks_of, scale_of
from yam.solver.states import Floats, Ints, scoring_of


@dataclass(frozen=True, eq=False)
class Network:
    """A `Valuer` for one rule set. Get one from `train` or `find_network`."""

    rules: RuleSet = field(repr=False)
    weights: Weights = field(repr=False)
    games: int
    """How many games it learned from."""
    seed: int

    method = "network"

    @cached_property
    def scale(self) -> float:
        return scale_of(self.rules)

    def after(self, open: Ints, memo: Ints) -> Floats:
        scoring, outlooks = scoring_of(self.rules), outlooks_of(self.rules)
        after = np.empty((len(open), len(self.rules.boxes), scoring.width), np.float32)
        value_writes(scoring, outlooks, self.weights, self.scale, open, memo, after)
        return after


def input_size(rules: RuleSet) -> int:
    used: int = len(rules.columns) * (len(rules.rows) + outlooks_of(rules).summary_size) + TURNS_SIZE
    return used + -used % TILE_COLUMNS


def zero_weights(rules: RuleSet, width: int, top_width: int) -> Weights:
    inputs = input_size(rules)
    shapes = (inputs, 2 * width), (width, 2 * top_width), (1, 2 * top_width), (1, top_width), (1, inputs)
    return Weights(*(aligned_zeros(*shape) for shape in shapes))
