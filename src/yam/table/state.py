"""A table at one moment: its seats, and who may play."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from yam.rules import Hold, MalformedError, RuleSet, Sheet, Solitaire, ranks
from yam.table.events import Entry, Event, Knock, Standing
from yam.table.settings import BotLevel, Settings

Status = Literal["lobby", "playing", "finished", "abandoned"]
OVER: tuple[Status, ...] = ("finished", "abandoned")

MAX_SEATS = 12
MAX_NAME = 40
MAX_EVENTS = 10_000
MAX_STANDINGS = 32
MAX_ACTIONS = 100


@dataclass(frozen=True, slots=True)
class Action:
    """A change to a sheet of real dice, with what it takes to undo it."""

    seq: int
    type: Literal["write", "correct", "erase", "relocate"]
    box: str
    origin: str | None = None
    """The box whose points it removed or replaced."""
    earlier_points: int | None = None
    earlier_extra: bool = False


@dataclass(frozen=True)
class Seat:
    player: str
    name: str
    position: Solitaire
    host: bool = False
    bot: BotLevel | None = None
    step: int = 0
    """Rises with each change to her dice or sheet, so that a stale command can be told from a fresh one."""
    salt: str | None = None
    has_thrown: bool = False
    hold: Hold = ()
    """The dice that her latest throw left alone."""
    before_write: Solitaire | None = None
    """The position from which she last wrote, as long as that write may be moved."""
    away: bool = False
    left: bool = False
    hinted: bool = False
    skips: int = 0
    skips_in_a_row: int = 0
    breaks: int = 0
    played_ms: int = 0
    clock_seq: int = 0
    """The event that last started her clock."""
    kept_ms: int | None = None
    """The time that she had left when a break cut her turn."""
    paper_total: int | None = None
    clock_at_ms: int = 0
    """The time of the event `clock_seq`."""
    actions: tuple[Action, ...] = ()
    """Those that may be taken back, latest last."""
    late: bool = False
    came_after_end: bool = False
    """She was admitted to a game that had finished, and was reopened."""
    handovers: int = 0
    extra_boxes: tuple[str, ...] = ()
    """The boxes written with an extra Yam."""

    @property
    def sheet(self) -> Sheet:
        return self.position.sheet

    @property
    def total(self) -> int:
        return self.sheet.total if self.paper_total is None else self.paper_total

    @property
    def finished(self) -> bool:
        return self.paper_total is not None or self.position.sheet.finished

    @property
    def can_play(self) -> bool:
        return self.paper_total is None and not (self.away or self.left or self.position.sheet.finished)

    @property
    def last_box(self) -> str | None:
        return next(reversed(list(self.sheet)), None)


@dataclass(frozen=True)
class Table:
    rules: RuleSet
    settings: Settings
    commitment: str | None
    round: int
    earlier_standings: tuple[Standing, ...]
    seq: int
    at_ms: int
    """The time of the latest event."""
    moved_at_ms: int
    """The time of the latest event other than a break."""
    seats: tuple[Seat, ...] = ()
    status: Status = "lobby"
    turn: int = 0
    """Where the round stands."""
    counting_down: bool = False
    paused: bool = False
    rematched: bool = False
    elapsed_ms: int = 0
    """The time during which somebody could play."""
    recent: tuple[Entry, ...] = ()
    bot_pace_ms: int | None = None
    """None until the table chooses."""
    knocks: tuple[Knock, ...] = ()
    """The latecomers who wait for an answer."""
    last_to_leave: str | None = None
    has_finished: bool = False
    """It stays true when a game of real dice is reopened."""
    seed: str | None = None
    """None unless the game is a challenge."""
    retry: bool = False
    zone: str | None = None
    started_ms: int = 0

    @property
    def active(self) -> tuple[int, ...]:
        """The seats that the table is waiting for."""
        if self.status != "playing" or self.counting_down or self.paused:
            return ()
        if self.settings.order == "race":
            return tuple(number for number, seat in enumerate(self.seats) if seat.can_play)
        return (self.turn,) if self.seats[self.turn].can_play else ()

    @property
    def over(self) -> bool:
        return self.status in OVER

    @property
    def hinted(self) -> bool:
        return any(seat.hinted for seat in self.seats)

    @property
    def imported(self) -> bool:
        return any(seat.paper_total is not None for seat in self.seats)

    @property
    def ranks(self) -> tuple[int | None, ...]:
        """Each seat's rank. A player who left has none."""
        ranked = iter(ranks([seat.total for seat in self.seats if not seat.left]))
        return tuple(None if seat.left else next(ranked) for seat in self.seats)

    def seat(self, number: int | None) -> Seat:
        if type(number) is not int or not 0 <= number < len(self.seats):
            raise MalformedError("unknown_seat", seat=number)
        return self.seats[number]

    def with_seat(self, number: int, **changes: Any) -> "Table":
        seats = list(self.seats)
        seats[number] = altered(self.seat(number), **changes)
        return altered(self, seats=tuple(seats))

    def with_action(self, number: int, *action: Any) -> "Table":
        """Note what the next event does to a sheet. `action` is an `Action` less its `seq`."""
        actions = (*self.seats[number].actions[1 - MAX_ACTIONS :], Action(self.seq + 1, *action))
        return self.with_seat(number, actions=actions)

    def next_to_play(self, start: int) -> int:
        """The first seat from `start` on that can play; `start` itself if none can."""
        count = len(self.seats)
        for number in range(start, start + count):
            if self.seats[number % count].can_play:
                return number % count
        return start % count

    def turns_behind(self, number: int) -> int:
        """The turns that she has missed, and will catch up at the end."""
        mine, in_turns = self.seat(number), self.settings.order == "turns"

        def rounds_done(other: int) -> int:
            # The seats before the marker have had their chance in the round under way.
            return len(self.seats[other].sheet) - (in_turns and other < self.turn)

        leader = max(map(rounds_done, range(len(self.seats))))
        return 0 if mine.left else min(leader - rounds_done(number), mine.sheet.turns_left)


Part = TypeVar("Part", Seat, Table)


def altered(part: Part, **changes: Any) -> Part:
    """`dataclasses.replace` without its checks, which took a third of each event's time."""
    copy = object.__new__(type(part))
    object.__setattr__(copy, "__dict__", part.__dict__ | changes)
    return copy


Handler = TypeVar("Handler", bound=Callable[[Table, Any], Table])
HANDLERS: dict[type[Event], Callable[[Table, Any], Table]] = {}


def applies(kind: type[Event]) -> Callable[[Handler], Handler]:
    """Marks the function that checks one kind of event, and returns the table after it."""

    def register(handler: Handler) -> Handler:
        HANDLERS[kind] = handler
        return handler

    return register
