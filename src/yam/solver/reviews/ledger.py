"""One seat's accounts: where each point of her expected total came from, or went."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import compress

from yam.rules import Dice, Hold, RuleSet, Sheet, Solitaire
from yam.solver.coach.reasons import explained
from yam.solver.multisets import KEEP_INDEX, throw_index
from yam.solver.options import Announce, Keep, Move, Option, Write, option_of
from yam.solver.reviews.data import Decision, SeatReview
from yam.solver.reviews.grades import MISTAKE_KINDS, grade_of, kind_of
from yam.solver.turn import CHANCES
from yam.solver.values.valuers import ValuedSheet, valuer_for
from yam.solver.winning.gambles import Deviation, Matchup
from yam.table import events

WORST_SHOWN = 5
_SMALLEST_SHOWN_COST = 0.5
_SMALLEST_COST = 0.001
"""Any less is the noise of the sums."""

Play = events.Throw | events.Announce | events.Write | events.Skip


class Ledger:
    """One seat's expected final total as it moves. Each change is put down to exactly one cause."""

    def __init__(self, rules: RuleSet, *, brief: bool) -> None:
        self._brief = brief
        self._usual = valuer_for(rules)
        # Caches know the valuer's own rules at a glance, and must compare an equal copy row by row.
        self._position = Solitaire.start(self._usual.rules)
        self.exact = self._usual.method == "exact"
        self.valued = ValuedSheet(self._position.sheet, self._usual)
        self._turn = self.valued.turn
        self._estimate = self._turn.expected
        self._curve = [self._estimate]
        self._decisions: list[Decision] = []
        self.deviations: dict[int, Deviation] = {}
        """Her decisions that were not the best, by their number."""
        self._rivals: tuple[ValuedSheet, ...] = ()
        self._cost = 0.0
        self.standings = [(self.sheet, 0.0)]
        """Her sheet and the points that she had lost, at the start and after each turn."""
        self._choices = 0
        self._skips = self._approximation = self._luck = self._luck_variance = 0.0

    @property
    def sheet(self) -> Sheet:
        return self._position.sheet

    @property
    def lost(self) -> float:
        """What her decisions and skips have cost so far."""
        return self._cost - self._skips

    def enter(self, play: Play, rivals: tuple[ValuedSheet, ...] = ()) -> None:
        position, self._rivals = self._position, rivals
        match play:
            case events.Throw():
                self._throw(play.hold, play.dice)
            case events.Announce():
                self._decide((Announce, play.box))
                self._position = position.announce(play.box)
            case events.Write():
                self._decide((Write, play.box))
                self._end_turn(position.write(play.box))
            case events.Skip():
                box, points = position.forfeit()
                struck = self._turn.struck(box, points)
                self._skips += struck - self._estimate
                self._estimate = struck
                self._end_turn(Solitaire(position.sheet.write(box, points)))

    def close(self, name: str, gambles: Iterable[bool] = ()) -> SeatReview:
        """`gambles` says which of the `deviations` were right gambles."""
        for at in compress(self.deviations, gambles):
            self._decisions[at] = replace(self._decisions[at], kind="gamble")
        total, rules = self._position.sheet.total, self._position.rules
        kinds: dict[str, float] = {
            kind: _to_1024ths(-sum(each.cost for each in self._decisions if each.kind == kind))
            for kind in MISTAKE_KINDS
        }
        expected, mistakes, skips = _to_1024ths(self._curve[0]), sum(kinds.values()), _to_1024ths(self._skips)
        unplayed = _to_1024ths(0 if self._position.finished else total - self._estimate)
        drift = _to_1024ths(0 if self.exact else self._approximation)
        faults = (
            each for each in self._decisions if each.kind in kinds and each.cost >= _SMALLEST_SHOWN_COST
        )
        worst = tuple(sorted(faults, key=lambda mistake: -mistake.cost)[:WORST_SHOWN])
        review = SeatReview(
            name, total, expected, total - expected - mistakes - skips - unplayed - drift,
            mistakes, skips, unplayed, drift,
            luck_sd=math.sqrt(self._luck_variance),
            curve=tuple(round(value, 2) for value in self._curve),
            worst=worst,
        )  # fmt: skip
        if self._brief:
            return replace(review, worst=tuple(replace(each, kind=None, luck=None) for each in worst))
        review = replace(review, decisions=tuple(self._decisions), kinds=kinds)
        if not self._choices:
            return review
        lost = abs(mistakes) / self._choices
        return replace(review, lost_per_decision=lost, grade=grade_of(lost, expected, rules))

    def _throw(self, hold: Hold, dice: Dice) -> None:
        faces = tuple(sorted(self._position.dice[at] for at in hold))
        if self._position.throws:
            self._decide((Keep, faces))
        self._position = self._position.throw(dice, hold)
        keep = KEEP_INDEX[faces]
        outcomes = self._turn.outcomes(self._position.throws, keep, self._position.announced)
        self._luck_variance += float(CHANCES[keep] @ (outcomes - self._estimate) ** 2)
        self._luck = float(outcomes[throw_index(dice)]) - self._estimate
        self._estimate = float(outcomes[throw_index(dice)])

    def _decide(self, move: Move) -> None:
        position, worths = self._position, self._turn.worths(self._position)
        best = max(worths, key=worths.__getitem__)
        if worths[best] - worths[move] < _SMALLEST_COST:
            best = move
        self._choices += len(worths) > 1
        self._cost += worths[best] - worths[move]
        if best != move:
            matchup = Matchup(self.valued, self._rivals)
            self.deviations[len(self._decisions)] = Deviation(matchup, position, move, best)
        if best != move or not self._brief:
            legal = position.legal
            compared = [option_of(each, worths[each], legal) for each in dict.fromkeys((move, best))]
            self._note(compared if self._brief else explained(self._turn, position, compared))
        self._estimate, self._luck = worths[move], 0.0

    def _note(self, compared: Sequence[Option]) -> None:
        """The option played, then the best one if it is another."""
        position, played, better = self._position, compared[0], compared[-1]
        kind = None if played is better else kind_of(played, better, position.rules)
        seen = position.sheet.to_dict(), position.dice, position.throws, position.sec
        self._decisions.append(
            Decision(len(position.sheet) + 1, *seen, played, better, kind, self._luck, position.announced)
        )

    def _end_turn(self, position: Solitaire) -> None:
        self._position, self.valued = position, ValuedSheet(position.sheet, self._usual)
        if position.finished:
            estimate = float(position.sheet.total)
        else:
            self._turn = self.valued.turn
            estimate = self._turn.expected
        self._approximation += estimate - self._estimate
        self._estimate = estimate
        self._curve.append(estimate)
        self.standings.append((self.sheet, self.lost))


def _to_1024ths(points: float) -> float:
    """Multiples of 1/1024 add up exactly in floating point."""
    return round(points * 1024) / 1024
