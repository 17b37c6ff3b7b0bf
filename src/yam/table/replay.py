"""Apply events to a table. Play and replay both come through here, so both check every move."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import cast

from yam.rules import IllegalError, MalformedError, RuleSet, YamError
from yam.table import amending, breaks, events, playing, seats, status  # noqa: F401  They fill HANDLERS.
from yam.table.events import Entry
from yam.table.fair import checked_seed
from yam.table.state import HANDLERS, Status, Table, altered

RECENT_EVENTS = 6
# A longer silence is a meal or an outage, and would swamp the pace of a game without a clock.
LONGEST_COUNTED_WAIT_MS = 120_000
_RESTARTS_CLOCK = (events.Throw, events.Write, events.Skip)


def open_table(rules: RuleSet, entry: Entry) -> Table:
    """The table that a game's first event makes."""
    first = entry.event
    if not isinstance(first, events.Create) or entry.seq != 1:
        raise MalformedError("events_out_of_order", seq=entry.seq)
    table = Table(
        rules, first.settings, first.commitment, first.round, first.standings, 1, entry.at_ms, entry.at_ms
    )
    table = replace(table, zone=first.zone, started_ms=entry.at_ms)
    if first.seed is None:
        return table
    return _unaided(replace(table, seed=checked_seed(first.seed), retry=first.retry))


def apply(table: Table, entry: Entry) -> Table:
    event = entry.event
    if entry.seq != table.seq + 1 or isinstance(event, events.Create):
        raise MalformedError("events_out_of_order", seq=entry.seq)
    waited_for = table.active
    after = _settle(_unaided(HANDLERS[type(event)](table, event)))

    wait_ms = entry.at_ms - table.at_ms if waited_for and entry.at_ms > table.at_ms else 0
    if wait_ms > LONGEST_COUNTED_WAIT_MS:
        wait_ms = min(wait_ms, max(LONGEST_COUNTED_WAIT_MS, table.settings.allowance_ms or 0))
    timed = list(after.seats)
    acted = event.seat if isinstance(event, _RESTARTS_CLOCK) else None
    for number in waited_for if wait_ms else ():
        timed[number] = altered(timed[number], played_ms=timed[number].played_ms + wait_ms)
    for number in after.active:
        if number == acted or number not in waited_for:
            timed[number] = altered(timed[number], clock_seq=entry.seq, clock_at_ms=entry.at_ms)
    return altered(
        after,
        seats=tuple(timed),
        seq=entry.seq,
        at_ms=entry.at_ms,
        moved_at_ms=table.moved_at_ms if isinstance(event, events.Break) else entry.at_ms,
        elapsed_ms=table.elapsed_ms + wait_ms,
        recent=(*table.recent[1 - RECENT_EVENTS :], entry),
    )


def replay(rules: RuleSet, entries: Iterable[Entry], table: Table | None = None) -> Table:
    """The table after these events: a whole game's, or those that follow `table`."""
    last = deque(tables_after(rules, entries, table), maxlen=1)
    return last.pop() if last else cast(Table, table)


def tables_after(rules: RuleSet, entries: Iterable[Entry], table: Table | None = None) -> Iterator[Table]:
    """The table after each event in turn."""
    for entry in entries:
        try:
            table = apply(table, entry) if table else open_table(rules, entry)
        except YamError as error:
            raise IllegalError("bad_event", seq=entry.seq, cause=error) from error
        yield table
    if table is None:
        raise MalformedError("missing_key", key="events")


def _unaided(table: Table) -> Table:
    """Scores on the same dice compare only if each was made alone, and on the same terms."""
    terms = table.settings
    if table.seed and (len(table.seats) > 1 or terms.dice == "real" or terms.clock_s or terms.hints):
        raise IllegalError("challenge_is_solo")
    return table


def _settle(table: Table) -> Table:
    """End the game when nobody has turns left; otherwise pass over whoever cannot play."""
    if table.status != "playing" or table.seats[table.turn].can_play:
        return table
    if all(seat.finished or seat.left for seat in table.seats):
        outcome: Status = "finished" if any(seat.finished for seat in table.seats) else "abandoned"
        ended = replace(table, status=outcome, paused=False, counting_down=False)
        return replace(ended, has_finished=table.has_finished or outcome == "finished")
    return replace(table, turn=table.next_to_play(table.turn))
