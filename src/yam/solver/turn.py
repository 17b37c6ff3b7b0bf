"""One turn, played exactly against the value of the states that its write may lead to."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from yam.rules import RuleSet, Solitaire
from yam.rules.dice import THROWS_PER_TURN
from yam.solver.multisets import FIRST_THROW, KEEPS, KEEPS_OF, ONE_MORE, THROW_COUNT, keeps_of, throw_index
from yam.solver.options import Keep, Option, Write
from yam.solver.states import FORBIDDEN, Floats, scoring_of

Values = NDArray[np.float64]


def _chances() -> Values:
    chances = np.zeros((len(KEEPS), THROW_COUNT))
    chances[FIRST_THROW:] = np.eye(THROW_COUNT)
    for keep in reversed(range(FIRST_THROW)):
        chances[keep] = chances[ONE_MORE[keep]].mean(axis=0)
    return chances[:FIRST_THROW].copy()


CHANCES = _chances()
"""`[keep, throw]`: the chance of that throw after that keep."""
_KEEPS_BY_RANK = KEEPS_OF.T.astype(np.intp)


class Turn:
    """Expected final totals, from the points `banked` and one game's `after` (see `Valuer`)."""

    def __init__(self, rules: RuleSet, after: Floats, banked: float = 0) -> None:
        self._scoring = scoring = scoring_of(rules)
        self._after = after.astype(np.float64) + banked
        self._boxes = np.flatnonzero(after[:, 0] > FORBIDDEN / 2)
        rows = self._boxes % len(rules.rows)
        self._writes = scoring.points[rows] + self._after[self._boxes[:, None], scoring.counts[rows]]
        self._plain = ~scoring.needs_sec[self._boxes]
        self._worth_by_throws: dict[int, tuple[Values, Values, Values]] = {}

    @cached_property
    def expected(self) -> float:
        """Before the first throw."""
        return float(CHANCES[0] @ self.outcomes(1, 0))

    def options(self, position: Solitaire) -> list[Option]:
        """Every legal option, best first. A write comes before a keep that is worth the same."""
        throw, boxes = throw_index(position.dice), position.rules.boxes
        legal = position.legal
        options: list[Option] = [
            Write(boxes[box].name, legal[boxes[box].name], expected)
            for box, expected in zip(self._boxes.tolist(), self._writes[:, throw].tolist(), strict=True)
            if boxes[box].name in legal
        ]
        if position.can_throw:
            values = self._worth(position.throws)[2].tolist()
            keeps = keeps_of(throw) if position.can_hold else (0,)
            options += [Keep(KEEPS[keep], values[keep]) for keep in keeps]
        return sorted(options, key=lambda option: -option.expected)

    def outcomes(self, throws: int, keep: int) -> Values:
        """`[throw]`: the worth of the dice after the turn's throw number `throws`, made with that keep."""
        plain, sec, _ = self._worth(throws)
        return sec if throws == 1 or (self._scoring.all_five and keep == 0) else plain

    def write_worths(self) -> dict[int, Values]:
        """For each box that may be written, `[throw]`: the worth of writing it."""
        return dict(zip(self._boxes.tolist(), self._writes, strict=True))

    def struck(self, box: int) -> float:
        """After a box is struck with its worst points."""
        worst = self._scoring.points[box % len(self._scoring.faces)].min()
        return float(worst + self._after[box, 0])

    def _worth(self, throws: int) -> tuple[Values, Values, Values]:
        """After so many throws: the worth of each throw, of each sec throw, and of each keep."""
        if throws not in self._worth_by_throws:
            if throws == THROWS_PER_TURN:
                keeps = np.full(FIRST_THROW, FORBIDDEN)
                plain = self._writes[self._plain].max(axis=0, initial=FORBIDDEN)
                sec = self._writes.max(axis=0)
            else:
                # Not a matrix product, which may start threads of its own.
                keeps = np.einsum("kt,t->k", CHANCES, self._worth(throws + 1)[0])
                keeps[0] = CHANCES[0] @ self.outcomes(throws + 1, 0)
                again = keeps[_KEEPS_BY_RANK].max(axis=0)
                plain, sec = (np.maximum(written, again) for written in self._worth(THROWS_PER_TURN)[:2])
            self._worth_by_throws[throws] = plain, sec, keeps
        return self._worth_by_throws[throws]
