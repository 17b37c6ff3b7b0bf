"""Where one player stands in each of some games, and what her next write does to her chance."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np

from yam.rules import RuleSet, Sheet
from yam.solver.kernels.play import Plan, TurnLog, plan_turns
from yam.solver.states import FORBIDDEN, Floats, Ints, Valuer, advance, banked, scoring_of, state_of
from yam.solver.values.valuers import ValuedSheet, valuer_at
from yam.solver.winning.endgame import Endgame, TooLargeError
from yam.solver.winning.finals import Curve, Prospect, Totals, best_of, share_against
from yam.solver.winning.results import results_of
from yam.solver.winning.spread import OPEN, Points, points_of, spread_of


class Effort(NamedTuple):
    """An endgame is solved exactly from so many open boxes, if it has at most so many positions a game."""

    boxes: int
    positions: int


EXACT_BOXES = 6
MOVE_EFFORT = Effort(EXACT_BOXES, 20_000)
LIGHT_EFFORT = Effort(3, 2_000)
"""For chances that decide no move."""
TRUST = 0.6
"""The spread's errors do not cancel between two writes, so only this much of their difference is believed."""
POINT_WORTH = 1e-5
"""The chance that the queen would give for a point, so that she plays on well in a game that is decided."""


class Goal(NamedTuple):
    to_beat: Prospect
    shares: Callable[[], Curve]
    """What each final total wins. Only an endgame needs it."""


Value = TypeVar("Value")


def _cached_property(work_out: Callable[["Situation"], Value]) -> cached_property[Value]:
    """Python 3.11's `cached_property` has one lock for all instances, at which threads would take turns."""
    vars(kept := cached_property(work_out))["lock"] = nullcontext()
    return kept


class _Known(NamedTuple):
    """A `Valuer` whose one answer is known."""

    answer: Floats

    def after(self, open: Ints, memo: Ints) -> Floats:
        return self.answer


@dataclass(frozen=True, eq=False)
class Situation:
    """Either every game is over or none is. An endgame needs them to have as many turns left."""

    rules: RuleSet
    valuer: Valuer
    open: Ints
    memo: Ints
    points: Points
    banked: Totals
    _finals: dict[Effort, Curve | None] = field(default_factory=dict, init=False)

    @classmethod
    def of(cls, sheet: Sheet, games: int = 1, valuer: Valuer | None = None) -> "Situation":
        open, memo = (array.repeat(games, axis=0) for array in state_of(sheet))
        points = points_of(sheet).repeat(games, axis=0)
        return cls(sheet.rules, valuer or valuer_at(sheet), open, memo, points, np.full(games, banked(sheet)))

    @classmethod
    def of_many(cls, sheets: Sequence[ValuedSheet]) -> "Situation":
        """One game for each of these sheets. No turn can be played from it."""
        open, memo, after, points = (
            np.concatenate(arrays)
            for arrays in zip(*((s.open, s.memo, s.after, points_of(s.sheet)) for s in sheets), strict=True)
        )
        return cls(
            sheets[0].sheet.rules, _Known(after), open, memo, points, np.array([s.banked for s in sheets])
        )

    @_cached_property
    def turns(self) -> int:
        return int((self.points[0] == OPEN).sum())

    @_cached_property
    def plan(self) -> Plan:
        """The next turn, played for the mean."""
        return plan_turns(scoring_of(self.rules), self.valuer.after(self.open, self.memo))

    @_cached_property
    def prospect(self) -> Prospect:
        if not self.turns:
            return Prospect(self.banked.astype(float), np.zeros((2, len(self.banked))))
        return Prospect(self.banked + self.plan.expected.astype(float), spread_of(self.rules).of(self.points))

    @_cached_property
    def to_come(self) -> Floats:
        """`[game, box, result]`: the mean of the points to come, with that write's."""
        return results_of(self.rules).spell_out(self.plan.after)

    def after(self, log: TurnLog) -> "Situation":
        """Once each game has played that turn."""
        scoring, results, points = scoring_of(self.rules), results_of(self.rules), self.points.copy()
        boxes, written = log.boxes, (log.boxes, log.last)
        open, memo, gains = advance(self.rules, self.open, self.memo, boxes, scoring.outcomes[written])
        points[np.arange(len(boxes)), boxes] = results.written[boxes, results.scoring.outcomes[written]]
        made = scoring.points[written].astype(np.int64) + gains
        return Situation(self.rules, self.valuer, open, memo, points, self.banked + made)

    def exact_finals(self, effort: Effort) -> Curve | None:
        """The chance of ending on each total or less, if few enough turns are left to work it out."""
        if effort not in self._finals:
            self._finals[effort] = self._work_out_finals(effort)
        return self._finals[effort]

    def _work_out_finals(self, effort: Effort) -> Curve | None:
        if 0 < self.turns <= effort.boxes:
            with suppress(TooLargeError):
                return self._endgame(effort).finals(self.banked)
        return None if self.turns else self.prospect.curve()

    def chances(self, goal: Goal, effort: Effort) -> tuple[Floats, bool]:
        """`[game, box, result]`: the chance after that write. Then whether the endgame was solved for it."""
        if self.turns <= effort.boxes:
            with suppress(TooLargeError):
                return self._endgame(effort).chances(self.banked, goal.shares()), True
        return self.estimated_chances(goal.to_beat), False

    def estimated_chances(self, to_beat: Prospect) -> Floats:
        games, boxes, results = legal = np.nonzero(self.to_come > FORBIDDEN / 2)
        written = results_of(self.rules).written[boxes, results]
        moments = spread_of(self.rules).after(self.points, games, boxes, written)
        usual = (self.prospect.moments * (1 - 1 / (self.points == OPEN).sum(axis=1)))[:, games]
        moments = usual + TRUST * (moments - usual)
        chances = np.full_like(self.to_come, FORBIDDEN)
        finals = Prospect(self.banked[games] + self.to_come[legal].astype(float), moments)
        chances[legal] = finals.beats(to_beat.of_games(games))
        return chances

    def worths_against(self, rivals: Sequence["Situation"], effort: Effort = MOVE_EFFORT) -> Floats:
        """`[game, box, result]`: what the queen plays for."""
        return self.with_points(self.chances(beating(rivals, effort), effort)[0])

    def with_points(self, chances: Floats) -> Floats:
        gained = (self.to_come - self.plan.expected[:, None, None]) * np.float32(POINT_WORTH)
        return np.where(chances > FORBIDDEN / 2, chances + gained, chances)

    def _endgame(self, effort: Effort) -> Endgame:
        return Endgame(self.rules, self.open, self.memo, effort.positions * len(self.open))


def reaching(target: int) -> Goal:
    to_beat = Prospect(np.array([target - 0.5]), np.zeros((2, 1)))
    return Goal(to_beat, lambda: Curve(target - 1, np.array([[0.0, 1.0]])))


def beating(rivals: Sequence[Situation], effort: Effort = MOVE_EFFORT) -> Goal:
    """Rivals are taken to play for the best mean."""
    return Goal(
        best_of([rival.prospect for rival in rivals]),
        lambda: share_against([rival.exact_finals(effort) or rival.prospect.curve() for rival in rivals]),
    )
