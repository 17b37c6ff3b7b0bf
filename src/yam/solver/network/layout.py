"""A rule set as a tuple of arrays, which is how kernels take it."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from yam.rules import RuleSet
from yam.solver.states import RULE_SETS_KEPT, Ints, scoring_of
from yam.solver.vectors import Floats

STEPS = {"any": 0, "down": 1, "up": -1}


class Layout(NamedTuple):
    steps: Ints
    """`[column]`: from one row to the next in an ordered column, else 0."""
    sec_rows: Ints
    """`[column]`: a bit for each row that takes only a sec throw."""
    faces: Ints
    points: Floats
    counts: Ints
    bonus: int
    all_five: bool


@lru_cache(RULE_SETS_KEPT)
def layout_of(rules: RuleSet) -> Layout:
    """Most fields are those of `Scoring`."""
    scoring, height = scoring_of(rules), len(rules.rows)
    return Layout(
        np.array([STEPS[column.order] for column in rules.columns], np.int32),
        (scoring.needs_sec.reshape(-1, height) @ (1 << np.arange(height))).astype(np.int32),
        scoring.faces,
        scoring.points.astype(np.float32),
        scoring.counts.astype(np.int32),
        scoring.bonus,
        scoring.all_five,
    )
