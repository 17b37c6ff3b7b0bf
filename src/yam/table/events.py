"""Everything that can happen at a table. A game is its rule set and these events."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import ClassVar, TypeVar, dataclass_transform

from yam.rules import Dice, Hold
from yam.table.settings import BotLevel, Settings


@dataclass(frozen=True, slots=True)
class Event:
    stored_name: ClassVar[str]
    """Its `type` in records and databases, which must never change."""


Kind = TypeVar("Kind", bound=Event)
KINDS: dict[str, type[Event]] = {}


@dataclass_transform(frozen_default=True)
def _stored_as(name: str) -> Callable[[type[Kind]], type[Kind]]:
    def declare(kind: type[Kind]) -> type[Kind]:
        kind.stored_name = name
        KINDS[name] = kind = dataclass(frozen=True, slots=True)(kind)
        return kind

    return declare


@dataclass(frozen=True, slots=True)
class Standing:
    """One player's evening."""

    name: str
    games: int
    wins: int
    points: int


@_stored_as("create")
class Create(Event):
    settings: Settings
    commitment: str | None = None
    round: int = 1
    """This game's number in the evening."""
    standings: tuple[Standing, ...] = ()
    """The evening before this game."""
    seed: str | None = None
    """What a challenge's dice come from."""
    retry: bool = False
    """Whether this device had already tried that challenge."""
    zone: str | None = None
    """The players' time zone, as `Europe/Paris`, which gives the game its date."""
    arrived_at: int | None = None
    """When a club received it, if its own clock put it in the future."""


@_stored_as("join")
class Join(Event):
    player: str
    """An id that follows the player when seats are reordered, and into rematches."""
    name: str
    host: bool = False
    bot: BotLevel | None = None


@_stored_as("reorder")
class Reorder(Event):
    order: tuple[int, ...]
    """The present seat numbers, in their new order."""


@_stored_as("configure")
class Configure(Event):
    """The lobby chose anew. The rule set may have changed too: a game keeps only its last."""

    settings: Settings


@_stored_as("pace")
class Pace(Event):
    pace_ms: int
    """How long a bot takes over each move."""


@_stored_as("knock")
class Knock(Event):
    """A latecomer asks for a seat."""

    player: str
    name: str


@_stored_as("admit")
class Admit(Event):
    """A latecomer takes a new seat."""

    player: str
    name: str


@_stored_as("decline")
class Decline(Event):
    player: str


@_stored_as("start")
class Start(Event):
    title: str | None = None
    """What a game from paper was called there."""


@_stored_as("go")
class Go(Event):
    """The end of the countdown."""


@_stored_as("pause")
class Pause(Event):
    pass


@_stored_as("resume")
class Resume(Event):
    pass


@_stored_as("abandon")
class Abandon(Event):
    pass


@_stored_as("rematch")
class Rematch(Event):
    pass


@_stored_as("rematch_deleted")
class RematchDeleted(Event):
    pass


@dataclass(frozen=True, slots=True)
class SeatEvent(Event):
    seat: int


@_stored_as("remove")
class Remove(SeatEvent):
    pass


@_stored_as("draw")
class Draw(SeatEvent):
    """Chance chose this seat to start. It becomes seat 0, and the others keep their order round the table."""


@_stored_as("rename")
class Rename(SeatEvent):
    name: str


@_stored_as("salt")
class Salt(SeatEvent):
    salt: str


@_stored_as("throw")
class Throw(SeatEvent):
    hold: Hold
    dice: Dice


@_stored_as("announce")
class Announce(SeatEvent):
    box: str


@_stored_as("write")
class Write(SeatEvent):
    box: str
    points: int
    extra_yam: bool | None = None
    """With real dice: she says that they were an extra Yam. The app's dice speak for themselves."""


@_stored_as("move")
class Move(SeatEvent):
    origin: str
    box: str
    points: int


@_stored_as("correct")
class Correct(SeatEvent):
    box: str
    points: int
    extra_yam: bool | None = None


@_stored_as("undo")
class Undo(SeatEvent):
    box: str


@_stored_as("erase")
class Erase(SeatEvent):
    box: str


@_stored_as("relocate")
class Relocate(SeatEvent):
    origin: str
    box: str
    points: int
    extra_yam: bool | None = None


@_stored_as("take_back")
class TakeBack(SeatEvent):
    box: str


@_stored_as("skip")
class Skip(SeatEvent):
    box: str | None = None
    """The box struck, where a skip costs one."""
    points: int | None = None


@_stored_as("break")
class Break(SeatEvent):
    left_ms: int | None = None
    """What her clock showed, if it was running."""


@_stored_as("back")
class Back(SeatEvent):
    pass


@_stored_as("leave")
class Leave(SeatEvent):
    pass


@_stored_as("handover")
class Handover(SeatEvent):
    host: bool = False
    """Whether the seat's new device is the host's."""


@_stored_as("hint")
class Hint(SeatEvent):
    pass


@_stored_as("fill")
class Fill(SeatEvent):
    """A whole sheet from paper. Its boxes are empty when only the total is known."""

    sheet: Mapping[str, int]
    total: int
    bot: BotLevel | None = None
    """This and the rest are known when the game was played in the app, and came without its moves."""
    hinted: bool | None = None
    played_ms: int | None = None
    skips: int | None = None


@_stored_as("shared")
class Shared(Event):
    """The second event of a game that came by a friend's link. Its sheets follow as from paper."""

    origin: str
    """That of the game as it was played."""
    revision: int
    """How many events that game had, a rematch aside."""
    day: str
    elapsed_ms: int


@dataclass(frozen=True, slots=True)
class Entry:
    """An event with its place in the game."""

    seq: int
    """From 1, with no gap."""
    at_ms: int
    """Milliseconds since 1970, UTC."""
    event: Event
