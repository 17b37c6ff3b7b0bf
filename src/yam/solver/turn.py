"""One turn, played exactly against the value of the states that its write may lead to."""

from functools import cached_property, reduce

import numpy as np
from numpy.typing import NDArray

from yam.rules import RuleSet, Solitaire
from yam.rules.dice import THROWS_PER_TURN
from yam.solver.multisets import FIRST_THROW, KEEPS, KEEPS_OF, ONE_MORE, THROW_COUNT, keeps_of, throw_index
from yam.solver.options import Announce, Keep, Move, Option, Write, option_of
from yam.solver.states import FORBIDDEN, POINTS, Floats, Indexes, Ints, scoring_of

Values = NDArray[np.float64]


def _chances() -> Values:
    chances = np.zeros((len(KEEPS), THROW_COUNT))
    chances[FIRST_THROW:] = np.eye(THROW_COUNT)
    for keep in reversed(range(FIRST_THROW)):
        chances[keep] = chances[ONE_MORE[keep]].mean(axis=0)
    return chances[:FIRST_THROW].copy()


CHANCES = _chances()
"""`[keep, throw]`: the chance of that throw after that keep."""
_KEEPS_BY_RANK = KEEPS_OF.T.astype(np.intp, order="C")
_NO_KEEPS = np.full(FIRST_THROW, FORBIDDEN)


class Turn:
    """Expected final totals, from the points `banked` and one game's `after` (see `Valuer`)."""

    def __init__(self, rules: RuleSet, after: Floats, banked: float = 0) -> None:
        scoring = scoring_of(rules)
        self._after = after.astype(np.float64) + banked
        boxes = np.flatnonzero(after[:, 0] > FORBIDDEN / 2)
        self._plan(rules, boxes, scoring.points[boxes] + _by_throw(self._after, boxes, scoring.outcomes))

    @classmethod
    def of(cls, rules: RuleSet, worths: Floats, results: Ints) -> "Turn":
        """The turn that seeks the best mean of any `worths[box, result]`, given `results[box, throw]`."""
        turn, boxes = cls.__new__(cls), np.flatnonzero(worths.max(axis=1) > FORBIDDEN / 2)
        turn._plan(rules, boxes, _by_throw(worths.astype(np.float64), boxes, results))
        return turn

    def _plan(self, rules: RuleSet, boxes: Indexes, writes: Values) -> None:
        scoring = scoring_of(rules)
        self._rules, self._boxes, self._writes = rules, boxes, writes
        aimed = np.array([rules.boxes[box].column.announce for box in boxes.tolist()], np.bool)
        plain = writes[~(aimed | scoring.needs_sec[boxes])].max(axis=0, initial=FORBIDDEN)
        sec = writes[~aimed].max(axis=0, initial=FORBIDDEN)
        self._rethrows: dict[str | None, _Rethrows] = {None: _Rethrows(plain, sec, scoring.all_five)}
        """By the box announced."""
        for box, worth in zip(boxes[aimed].tolist(), writes[aimed], strict=True):
            self._rethrows[rules.boxes[box].name] = _Rethrows(worth, worth, all_five=False)

    @cached_property
    def expected(self) -> float:
        """Before the first throw."""
        return float(CHANCES[0] @ self.outcomes(1, 0))

    def options(self, position: Solitaire) -> list[Option]:
        """Every legal option, best first. Among equals, a write comes first and an announcement last."""
        legal, worths = position.legal, self.worths(position)
        options = [option_of(move, worth, legal) for move, worth in worths.items()]
        return sorted(options, key=lambda option: -option.expected)

    def worths(self, position: Solitaire) -> dict[Move, float]:
        """The same, unsorted and as bare figures, which is several times quicker."""
        throw, boxes, legal = throw_index(position.dice), position.rules.boxes, position.legal
        worths: dict[Move, float] = {
            (Write, boxes[box].name): expected
            for box, expected in zip(self._boxes.tolist(), self._writes[:, throw].tolist(), strict=True)
            if boxes[box].name in legal
        }
        if position.can_throw:
            values = self._rethrows[position.announced].worth(position.throws)[2].tolist()
            worths |= {
                (Keep, KEEPS[at]): values[at] for at in (keeps_of(throw) if position.can_hold else (0,))
            }
        for name in position.announceable:
            worths[Announce, name] = float(self.outcomes(1, 0, name)[throw])
        return worths

    def outcomes(self, throws: int, keep: int, announced: str | None = None) -> Values:
        """`[throw]`: the worth of the dice after the turn's throw number `throws`, made with that keep."""
        if throws == 1 and announced is None:
            return reduce(np.maximum, (each.outcomes(1, 0) for each in self._rethrows.values()))
        return self._rethrows[announced].outcomes(throws, keep)

    def write_worths(self) -> dict[int, Values]:
        """For each box that may be written, `[throw]`: the worth of writing it."""
        return dict(zip(self._boxes.tolist(), self._writes, strict=True))

    def struck(self, name: str, points: int) -> float:
        """After a box is struck with these points."""
        box = self._rules.box(name)
        by_outcome = scoring_of(self._rules).writes[box.index % len(self._rules.rows), :, POINTS]
        outcome = np.argmax(by_outcome[: len(box.row.possible_points)] == points)
        return float(box.column.weight * box.row.sign * points + self._after[box.index, outcome])


def _by_throw(worths: Values, boxes: Indexes, outcomes: Ints) -> Values:
    """From `worths[box, outcome]` to a line of throws for each of these boxes."""
    return np.asarray(worths.take(outcomes[boxes] + worths.shape[1] * boxes[:, None]))


class _Rethrows:
    """The passes of a turn, back from the worth of writing each throw when it is `plain` and when `sec`."""

    def __init__(self, plain: Values, sec: Values, all_five: bool) -> None:
        self._all_five = all_five
        self._by_throws = {THROWS_PER_TURN: (plain, sec, _NO_KEEPS)}

    def outcomes(self, throws: int, keep: int) -> Values:
        plain, sec, _ = self.worth(throws)
        return sec if throws == 1 or (self._all_five and keep == 0) else plain

    def worth(self, throws: int) -> tuple[Values, Values, Values]:
        """After so many throws: the worth of each throw, of each sec throw, and of each keep."""
        if throws not in self._by_throws:
            # Not a matrix product, which may start threads of its own.
            keeps = np.einsum("kt,t->k", CHANCES, self.worth(throws + 1)[0])
            keeps[0] = CHANCES[0] @ self.outcomes(throws + 1, 0)
            again = keeps.take(_KEEPS_BY_RANK).max(axis=0)
            plain, sec = (np.maximum(written, again) for written in self.worth(THROWS_PER_TURN)[:2])
            self._by_throws[throws] = plain, sec, keeps
        return self._by_throws[throws]
