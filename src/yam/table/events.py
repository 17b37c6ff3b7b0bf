"""Everything that can happen at a table. A game is its rule set and these events."""

from collections.abc import Mapping
from dataclasses import dataclass

from yam.rules import Dice, Hold
from yam.table.settings import BotLevel, Settings


@dataclass(frozen=True, slots=True)
class Standing:
    """One player's evening."""

    name: str
    games: int
    wins: int
    points: int


@dataclass(frozen=True, slots=True)
class Create:
    settings: Settings
    commitment: str | None = None
    round: int = 1
    """This game's number in the evening."""
    standings: tuple[Standing, ...] = ()
    """The evening before this game."""


@dataclass(frozen=True, slots=True)
class Join:
    player: str
    """An id that follows the player when seats are reordered, and into rematches."""
    name: str
    host: bool = False
    bot: BotLevel | None = None


@dataclass(frozen=True, slots=True)
class Reorder:
    order: tuple[int, ...]
    """The present seat numbers, in their new order."""


@dataclass(frozen=True, slots=True)
class Start:
    pass


@dataclass(frozen=True, slots=True)
class Go:
    """The end of the countdown."""


@dataclass(frozen=True, slots=True)
class Pause:
    pass


@dataclass(frozen=True, slots=True)
class Resume:
    pass


@dataclass(frozen=True, slots=True)
class Abandon:
    pass


@dataclass(frozen=True, slots=True)
class Rematch:
    pass


@dataclass(frozen=True, slots=True)
class SeatEvent:
    seat: int


@dataclass(frozen=True, slots=True)
class Remove(SeatEvent):
    pass


@dataclass(frozen=True, slots=True)
class Salt(SeatEvent):
    salt: str


@dataclass(frozen=True, slots=True)
class Throw(SeatEvent):
    hold: Hold
    dice: Dice


@dataclass(frozen=True, slots=True)
class Write(SeatEvent):
    box: str
    points: int


@dataclass(frozen=True, slots=True)
class Move(SeatEvent):
    origin: str
    box: str
    points: int


@dataclass(frozen=True, slots=True)
class Correct(SeatEvent):
    box: str
    points: int


@dataclass(frozen=True, slots=True)
class Undo(SeatEvent):
    box: str


@dataclass(frozen=True, slots=True)
class Skip(SeatEvent):
    box: str | None = None
    """The box struck, where a skip costs one."""
    points: int | None = None


@dataclass(frozen=True, slots=True)
class Break(SeatEvent):
    left_ms: int | None = None
    """What her clock showed, if it was running."""


@dataclass(frozen=True, slots=True)
class Back(SeatEvent):
    pass


@dataclass(frozen=True, slots=True)
class Leave(SeatEvent):
    pass


@dataclass(frozen=True, slots=True)
class Handover(SeatEvent):
    host: bool = False
    """Whether the seat's new device is the host's."""


@dataclass(frozen=True, slots=True)
class Hint(SeatEvent):
    pass


@dataclass(frozen=True, slots=True)
class Fill(SeatEvent):
    """A whole sheet from paper. Its boxes are empty when only the total is known."""

    sheet: Mapping[str, int]
    total: int


Event = (
    Create | Join | Remove | Reorder | Start | Go | Pause | Resume | Abandon | Rematch
    | Salt | Throw | Write | Move | Correct | Undo | Skip | Break | Back | Leave | Handover | Hint | Fill
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Entry:
    """An event with its place in the game."""

    seq: int
    """From 1, with no gap."""
    at_ms: int
    """Milliseconds since 1970, UTC."""
    event: Event
