"""Replay a game against the best play, and say where each point came from."""

import math
from dataclasses import replace

from yam.rules import Dice, Hold, IllegalError, RuleSet, Solitaire
from yam.solver.multisets import KEEP_INDEX, throw_index
from yam.solver.options import Keep, Option
from yam.solver.review_data import Mistake, Review, SeatReview, Verdict
from yam.solver.turn import CHANCES
from yam.solver.valuers import turn_of
from yam.table import Record, events

WORST_SHOWN = 5
_SMALLEST_SHOWN_COST = 0.5
_NOTABLE_LUCK_SD = 0.5
_BLAMEWORTHY_SHARE = 0.01
"""Of the expected total: whoever lost less than this by her own fault played well."""
_METHODS = ("exact", "network", "columns")

Play = events.Throw | events.Write | events.Skip


def review(record: Record) -> Review:
    """Review a game that is over, and that was played with the app's dice."""
    table = record.table
    if table.imported or table.settings.dice == "real":
        raise IllegalError("review_needs_dice")
    if not table.over:
        raise IllegalError("game_not_over")
    ledgers = [_Ledger(record.rules) for _ in table.seats]
    for play in _plays(record):
        ledgers[play.seat].enter(play)
    seats = [ledger.close(seat.name) for ledger, seat in zip(ledgers, table.seats, strict=True)]
    finishers = [review for review, seat in zip(seats, table.seats, strict=True) if seat.finished]
    judged = (
        replace(review, verdict=judge(review, finishers) if seat.finished else "left")
        for review, seat in zip(seats, table.seats, strict=True)
    )
    methods = [method for ledger in ledgers for method in ledger.methods]
    return Review(tuple(judged), max(methods, key=_METHODS.index, default="exact"))


def judge(seat: SeatReview, finishers: list[SeatReview]) -> Verdict:
    """A loser is in bad faith when her own faults cost her more than the dice did."""
    faults = -(seat.mistakes + seat.skips)
    to_beat = max(other.total for other in finishers) if len(finishers) > 1 else seat.expected
    if seat.total < to_beat and faults > max(-seat.luck, _BLAMEWORTHY_SHARE * abs(seat.expected)):
        return "bad_faith"
    if abs(seat.luck) > _NOTABLE_LUCK_SD * seat.luck_sd:
        return "lucky" if seat.luck > 0 else "unlucky"
    return "ordinary"


def _plays(record: Record) -> list[Play]:
    """What changed the sheets. A moved write is judged where it ended, and a passed turn costs nothing."""
    plays: list[Play] = []
    last_write: dict[int, int] = {}
    for entry in record.entries:
        match event := entry.event:
            case events.Move():
                plays[last_write[event.seat]] = events.Write(event.seat, event.box, event.points)
            case events.Write():
                last_write[event.seat] = len(plays)
                plays.append(event)
            case events.Throw() | events.Skip(box=str()):
                plays.append(event)
    return plays


class _Ledger:
    """One seat's expected final total as it moves. Each change is put down to exactly one cause."""

    def __init__(self, rules: RuleSet) -> None:
        self._position = Solitaire.start(rules)
        self._turn, method = turn_of(self._position.sheet)
        self.methods = {method}
        self._estimate = self._turn.expected
        self._curve = [self._estimate]
        self._mistakes: list[Mistake] = []
        self._skips = self._approximation = self._luck_variance = 0.0

    def enter(self, play: Play) -> None:
        position = self._position
        match play:
            case events.Throw():
                self._throw(play.hold, play.dice)
            case events.Write():
                self._decide(play.box)
                self._end_turn(position.write(play.box))
            case events.Skip():
                box, points = position.forfeit()
                struck = self._turn.struck(position.rules.box(box).index)
                self._skips += struck - self._estimate
                self._estimate = struck
                self._end_turn(Solitaire(position.sheet.write(box, points)))

    def close(self, name: str) -> SeatReview:
        total = self._position.sheet.total
        parts = {
            "expected": self._curve[0],
            "mistakes": -sum(mistake.cost for mistake in self._mistakes),
            "skips": self._skips,
            "unplayed": 0 if self._position.finished else total - self._estimate,
            "approximation": 0 if self.methods == {"exact"} else self._approximation,
        }
        # Multiples of 1/1024 add up exactly in floating point. Luck is the rest of the total.
        expected, mistakes, skips, unplayed, drift = (round(part * 1024) / 1024 for part in parts.values())
        luck = total - expected - mistakes - skips - unplayed - drift
        worst = sorted(self._mistakes, key=lambda mistake: -mistake.cost)[:WORST_SHOWN]
        return SeatReview(
            name, total, expected, luck, mistakes, skips, unplayed, drift,
            luck_sd=math.sqrt(self._luck_variance),
            curve=tuple(round(value, 2) for value in self._curve),
            worst=tuple(mistake for mistake in worst if mistake.cost >= _SMALLEST_SHOWN_COST),
        )  # fmt: skip

    def _throw(self, hold: Hold, dice: Dice) -> None:
        faces = tuple(sorted(self._position.dice[at] for at in hold))
        if self._position.throws:
            self._decide(faces)
        self._position = self._position.throw(dice, hold)
        keep = KEEP_INDEX[faces]
        outcomes = self._turn.outcomes(self._position.throws, keep)
        self._luck_variance += float(CHANCES[keep] @ (outcomes - self._estimate) ** 2)
        self._estimate = float(outcomes[throw_index(dice)])

    def _decide(self, choice: Dice | str) -> None:
        position = self._position
        options = self._turn.options(position)
        played = next(option for option in options if _choice(option) == choice)
        sheet = position.sheet
        self._mistakes.append(
            Mistake(
                len(sheet) + 1, dict(sheet), position.dice, position.throws, position.sec, played, options[0]
            )
        )
        self._estimate = played.expected

    def _end_turn(self, position: Solitaire) -> None:
        self._position = position
        if position.finished:
            estimate = float(position.sheet.total)
        else:
            self._turn, method = turn_of(position.sheet)
            self.methods.add(method)
            estimate = self._turn.expected
        self._approximation += estimate - self._estimate
        self._estimate = estimate
        self._curve.append(estimate)


def _choice(option: Option) -> Dice | str:
    return option.faces if isinstance(option, Keep) else option.box
