"""Many games that advance together, a turn at a time."""

import numpy as np

from yam.rules import RuleSet
from yam.rules.dice import DICE_COUNT, FACES, THROWS_PER_TURN
from yam.solver.kernels.play import Faces, TurnLog
from yam.solver.states import Floats, advance, scoring_of, start


class Cohort:
    def __init__(self, rules: RuleSet, games: int) -> None:
        self.rules, self.scoring = rules, scoring_of(rules)
        self.open, self.missing = start(rules, games)
        self.totals = np.zeros(games, np.int64)

    def write(self, log: TurnLog, after: Floats) -> Floats:
        """End the turn. Returns the points that `after` still expects of each game."""
        scoring, games = self.scoring, np.arange(len(self.open))
        columns, rows = np.divmod(log.boxes, len(scoring.faces))
        points, needed = scoring.points[rows, log.last].astype(np.int32), self.missing[games, columns]
        bonus = scoring.bonus * ((scoring.faces[rows] > 0) & (needed > 0) & (needed <= points))
        self.open, self.missing = advance(self.rules, self.open, self.missing, log.boxes, points)
        self.totals += points + bonus
        expected = after[games, log.boxes, scoring.counts[rows, log.last]]
        return np.asarray(expected - bonus, np.float32)


def random_faces(source: np.random.Generator, games: int, turns: int) -> Faces:
    """`[game, turn, throw, position]`: the face that each die shows if it is thrown."""
    return source.integers(FACES.start, FACES.stop, (games, turns, THROWS_PER_TURN, DICE_COUNT), np.uint8)
