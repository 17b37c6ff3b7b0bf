"""The winning chances of a table that is playing, for those who watch it."""

from functools import lru_cache

from yam.rules import RuleSet, Sheet
from yam.solver.reviews.ledger import Ledger, Play
from yam.solver.reviews.reviewer import plays_of
from yam.solver.values.valuers import can_judge
from yam.solver.winning.chances import winning_chances
from yam.table import Record, events
from yam.table.events import Entry


def table_chances(record: Record) -> list[float]:
    """Each seat's chance, which is 0 for one that has left.

    They are no hint: a turn counts once it is over, and a write that can still be moved counts where it was
    first made, so that nobody can compare two boxes.
    """
    table = record.table
    staying = [number for number, seat in enumerate(table.seats) if not seat.left]
    players: list[tuple[Sheet, float | None]] = [(table.seats[number].sheet, None) for number in staying]
    if table.settings.dice == "app" and not (table.imported or table.over) and can_judge(record.rules):
        players = [_after(record.rules, _settled_plays(record, number)) for number in staying]
    chances = winning_chances([sheet for sheet, _ in players], [lost for _, lost in players])
    return [dict(zip(staying, chances, strict=True)).get(number, 0.0) for number in range(len(table.seats))]


def _settled_plays(record: Record, seat: int) -> tuple[Play, ...]:
    entries: list[Entry] = [entry for entry in record.entries if getattr(entry.event, "seat", None) == seat]
    if record.table.seats[seat].before_write:
        while not isinstance(entries[-1].event, events.Write):
            entries.pop()
    plays = plays_of(entries)
    while plays and not isinstance(plays[-1], events.Write | events.Skip):
        plays.pop()
    return tuple(plays)


@lru_cache(maxsize=512)
def _after(rules: RuleSet, plays: tuple[Play, ...]) -> tuple[Sheet, float]:
    """A seat's sheet and the points that she has lost. Only one seat changes from a question to the next."""
    ledger = Ledger(rules, brief=True)
    for play in plays:
        ledger.enter(play)
    return ledger.sheet, ledger.lost
