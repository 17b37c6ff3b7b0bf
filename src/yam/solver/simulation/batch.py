"""Many games that advance together, a turn at a time."""

import numpy as np

from yam.rules import RuleSet
from yam.rules.dice import DICE_COUNT, FACES, THROWS_PER_TURN
from yam.solver.kernels.play import Faces, TurnLog
from yam.solver.states import Floats, advance, scoring_of, start


class GameBatch:
    def __init__(self, rules: RuleSet, games: int) -> None:
        self.rules, self.scoring = rules, scoring_of(rules)
        self.open, self.memo = start(rules, games)
        self.totals = np.zeros(games, np.int64)

    def write(self, log: TurnLog, after: Floats) -> Floats:
        """End the turn. Returns the points that `after` still expects of each game."""
        outcomes = self.scoring.outcomes[log.boxes, log.last]
        self.open, self.memo, gains = advance(self.rules, self.open, self.memo, log.boxes, outcomes)
        self.totals += self.scoring.points[log.boxes, log.last].astype(np.int32) + gains
        return np.asarray(after[np.arange(len(gains)), log.boxes, outcomes] - gains, np.float32)


def random_faces(source: np.random.Generator, games: int, turns: int) -> Faces:
    """`[game, turn, throw, position]`: the face that each die shows if it is thrown."""
    return source.integers(FACES.start, FACES.stop, (games, turns, THROWS_PER_TURN, DICE_COUNT), np.uint8)
