"""Many games that advance together, a turn at a time."""

import numpy as np

from yam.rules import RuleSet
from yam.rules.dice import DICE_COUNT, FACES, THROWS_PER_TURN
from yam.solver.network.layout import layout_of
from yam.solver.network.turns import Faces, Moves
from yam.solver.states import advance, scoring_of, start
from yam.solver.vectors import Floats


class Batch:
    def __init__(self, rules: RuleSet, games: int) -> None:
        self.rules, self.layout = rules, layout_of(rules)
        self.open, self.missing = start(rules, games)
        self.totals = np.zeros(games, np.int64)

    def write(self, moves: Moves, after: Floats) -> Floats:
        """End the turn. Returns the points that `after` still expects of each game."""
        scoring, games = scoring_of(self.rules), np.arange(len(self.open))
        columns, rows = np.divmod(moves.boxes, len(scoring.faces))
        points, needed = scoring.points[rows, moves.last], self.missing[games, columns]
        bonus = scoring.bonus * ((scoring.faces[rows] > 0) & (needed > 0) & (needed <= points))
        self.open, self.missing = advance(self.rules, self.open, self.missing, moves.boxes, points)
        self.totals += points + bonus
        expected = after[games, moves.boxes, scoring.counts[rows, moves.last]]
        return np.asarray(expected - bonus, np.float32)


def random_faces(source: np.random.Generator, games: int, turns: int) -> Faces:
    """`[game, turn, throw, position]`: the face that each die shows if it is thrown."""
    return source.integers(FACES.start, FACES.stop, (games, turns, THROWS_PER_TURN, DICE_COUNT), np.uint8)
