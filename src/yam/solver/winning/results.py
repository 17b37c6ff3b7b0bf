"""A chance is not linear in a write's points, so it takes a figure for each result that a write can have."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from yam.rules import RuleSet
from yam.rules.dice import DISTINCT_THROWS
from yam.solver.states import FORBIDDEN, RULE_SETS_KEPT, Floats, Ints, Scoring, scoring_of


class Results(NamedTuple):
    scoring: Scoring
    """The rules as a kernel must take them to play on `worth[game, box, result]`."""
    outcomes: Ints
    """`[box, result]`: its outcome, which decides the next state."""
    points: Floats
    """`[box, result]`: what it adds to the total, or FORBIDDEN past the box's last result."""
    written: Ints
    """`[box, result]`: what the sheet shows."""

    def spell_out(self, after: Floats) -> Floats:
        """From a value for each outcome to one for each result, with its points."""
        spelled: Floats = after[:, np.arange(len(self.outcomes))[:, None], self.outcomes] + self.points
        return np.maximum(spelled, np.float32(FORBIDDEN), order="C")


@lru_cache(RULE_SETS_KEPT)
def results_of(rules: RuleSet) -> Results:
    scoring = scoring_of(rules)
    written = [[box.row.scores[dice] for dice in DISTINCT_THROWS] for box in rules.boxes]
    by_throw = np.stack([scoring.outcomes, scoring.points, written], axis=2)
    found = [np.unique(facts, axis=0, return_inverse=True) for facts in by_throw]
    table = np.tile(
        np.array([0, FORBIDDEN, 0], np.float32), (len(found), max(len(facts) for facts, _ in found), 1)
    )
    for box, (facts, _) in enumerate(found):
        table[box, : len(facts)] = facts
    results = np.array([places.ravel() for _, places in found], scoring.outcomes.dtype)
    return Results(
        scoring._replace(points=np.zeros_like(scoring.points), outcomes=results),
        table[..., 0].astype(np.int32),
        table[..., 1].copy(),
        table[..., 2].astype(np.int32),
    )
