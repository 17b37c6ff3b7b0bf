"""Replay a game against the best play, and say where each point came from."""

from collections.abc import Iterable
from dataclasses import replace

from yam.rules import IllegalError
from yam.solver.reviews.data import Review, SeatReview, Verdict
from yam.solver.reviews.ledger import Ledger, Play
from yam.solver.states import Progress
from yam.solver.training.first_need import ensure_network
from yam.solver.values.valuers import can_judge
from yam.solver.winning.chances import winning_chances
from yam.solver.winning.gambles import right_gambles
from yam.table import Record, events
from yam.table.events import Entry

_NOTABLE_LUCK_SD = 0.5
_BLAMEWORTHY_SHARE = 0.01
"""Of the expected total: whoever lost less than this by her own fault played well."""


def review(record: Record, *, brief: bool = False, progress: Progress | None = None) -> Review:
    """Review a game that is over, and that was played with the app's dice.

    A `brief` review is quicker: it has the parts of each score and the worst decisions, and no more.
    House rules that have no network are learnt first, which takes a minute or two and tells `progress`.
    """
    table = record.table
    if table.imported or table.settings.dice == "real":
        raise IllegalError("review_needs_dice")
    if not table.over:
        raise IllegalError("game_not_over")
    if not (can_judge(record.rules) or ensure_network(record.rules, progress)):
        raise IllegalError("rules_not_learnt")
    ledgers = [Ledger(record.rules, brief=brief) for _ in table.seats]
    plays = plays_of(record.entries)
    last_plays = {play.seat: at for at, play in enumerate(plays)}
    for at, play in enumerate(plays):
        # Whoever left is no rival from her last move on.
        present = (n for n, seat in enumerate(table.seats) if not seat.left or at < last_plays.get(n, 0))
        ledgers[play.seat].enter(play, tuple(ledgers[n].valued for n in present if n != play.seat))
    gambles = iter(right_gambles([each for ledger in ledgers for each in ledger.deviations.values()]))
    seats = [
        ledger.close(seat.name, [next(gambles) for _ in ledger.deviations])
        for ledger, seat in zip(ledgers, table.seats, strict=True)
    ]
    if len(seats) > 1 and not brief and table.status == "finished":
        seats = [replace(seat, chances=curve) for seat, curve in zip(seats, _chances(ledgers), strict=True)]
    finishers = [review for review, seat in zip(seats, table.seats, strict=True) if seat.finished]
    for number, seat in enumerate(table.seats):
        review = replace(seats[number], verdict=judge(seats[number], finishers) if seat.finished else "left")
        ranked = seat.finished and table.status == "finished"
        rank = 1 + sum(other.total > seat.total for other in finishers) if ranked else None
        seats[number] = review if brief else replace(review, rank=rank, hinted=seat.hinted)
    return Review(tuple(seats), "exact" if all(ledger.exact for ledger in ledgers) else "network")


def _chances(ledgers: list[Ledger]) -> list[tuple[float, ...]]:
    """Each seat's chance of winning, with everyone at the same turn. Whoever has left has none."""
    rounds = []
    for turn in range(max(len(ledger.standings) for ledger in ledgers)):
        present = [ledger for ledger in ledgers if turn < len(ledger.standings)]
        sheets, lost = zip(*(ledger.standings[turn] for ledger in present), strict=True)
        chances = dict(zip(present, winning_chances(sheets, lost), strict=True))
        rounds.append([round(chances.get(ledger, 0.0), 4) for ledger in ledgers])
    return list(zip(*rounds, strict=True))


def judge(seat: SeatReview, finishers: list[SeatReview]) -> Verdict:
    """A loser is in bad faith when her own faults cost her more than the dice did."""
    faults = -(seat.mistakes + seat.skips)
    to_beat = max(other.total for other in finishers) if len(finishers) > 1 else seat.expected
    if seat.total < to_beat and faults > max(-seat.luck, _BLAMEWORTHY_SHARE * abs(seat.expected)):
        return "bad_faith"
    if abs(seat.luck) > _NOTABLE_LUCK_SD * seat.luck_sd:
        return "lucky" if seat.luck > 0 else "unlucky"
    return "ordinary"


def plays_of(entries: Iterable[Entry]) -> list[Play]:
    """What changed the sheets. A moved write is judged where it ended, and a passed turn costs nothing."""
    plays: list[Play] = []
    last_write: dict[int, int] = {}
    for entry in entries:
        match event := entry.event:
            case events.Move():
                plays[last_write[event.seat]] = events.Write(event.seat, event.box, event.points)
            case events.Write():
                last_write[event.seat] = len(plays)
                plays.append(event)
            case events.Throw() | events.Announce() | events.Skip(box=str()):
                plays.append(event)
    return plays
