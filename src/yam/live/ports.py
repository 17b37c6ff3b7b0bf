"""What `live` is handed: a store, a clock and a thinker, and the values that cross to the store."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from yam.rules import RuleSet, Sheet, Solitaire
from yam.solver import Advice, Option
from yam.table.events import Entry
from yam.table.game import Draft, Game
from yam.table.settings import BotLevel

Message = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class GameIds:
    """What a game keeps outside its events."""

    id: str
    club_id: str | None = None
    code: str | None = None
    next_id: str | None = None
    added_by: str | None = None
    """The device through which it entered its club."""


@dataclass(frozen=True, slots=True)
class Receipt:
    """Names a request and its body."""

    key: str
    digest: str


@dataclass(frozen=True, slots=True)
class Append:
    """Events to add, all or nothing. It is refused if others came first, or if its receipt exists."""

    ids: GameIds
    game: Game | Draft
    """A whole game to make, or a draft of what follows in one that is stored."""
    grants: Mapping[str, str] | None = None
    """Each player's token hash, if any has changed."""
    receipt: Receipt | None = None
    rematch: "Append | None" = None

    @property
    def added(self) -> tuple[Entry, ...]:
        return self.game.entries if isinstance(self.game, Game) else self.game.added

    def outcome(self, earlier_grants: Mapping[str, str]) -> "Stored":
        grants = earlier_grants if self.grants is None else self.grants
        return Stored(self.ids, Draft(self.game.table, self.game.secret), grants)


@dataclass(frozen=True, slots=True)
class Stored:
    ids: GameIds
    game: Draft
    """With nothing added yet."""
    grants: Mapping[str, str]


class News(NamedTuple):
    """A game has reached `seq`, or was deleted if that is 0."""

    game_id: str
    seq: int
    events: Sequence[Any] = ()
    """The latest events, where they are all that changed: they save each process a read."""


class Listener(Protocol):
    """Whom a store tells of what other processes do."""

    def __iter__(self) -> Iterator[str]:
        """The ids of the games that it holds."""

    def hear_change(self, news: News) -> None: ...
    def hear_message(self, game_id: str, message: Message) -> None: ...
    def hear_death(self) -> None: ...
    def recover(self) -> None:
        """News may have been missed."""


class Store(Protocol):
    """Any call may raise `UnavailableError`, and a look-up `NotFoundError`."""

    async def append(self, change: Append) -> bool:
        """True once the change is durable; False if it lost a race or repeats a request."""

    async def load(self, game_id: str, known: Stored | None = None) -> Stored:
        """The game as it now is: `known` itself if that is up to date."""

    async def receipt_digest(self, game_id: str, key: str) -> str | None: ...
    async def find_watched(self, watch_id: str) -> str: ...
    async def free_code(self) -> str: ...
    async def probe(self, now_ms: int) -> None:
        """Fail unless a write can be stored."""

    async def listen(self, listener: Listener) -> None:
        """Report on other processes until cancelled."""

    def broadcast(self, game_id: str, message: Message) -> None:
        """Pass a message to the other processes. It may be lost."""


class Alarm(Protocol):
    def cancel(self) -> object: ...


class Clock(Protocol):
    def wall_ms(self) -> int:
        """Since 1970, for events."""

    def steady_ms(self) -> int:
        """Never set back, for deadlines."""

    def call_at(self, steady_ms: int, ring: Callable[[], None]) -> Alarm: ...
    async def sleep(self, seconds: float) -> None: ...


class Thinker(Protocol):
    def learn(self, rules: RuleSet) -> None:
        """These rules are being played: learn them in the background, if they are new."""

    async def advise(self, position: Solitaire) -> Advice: ...
    async def choose(
        self, position: Solitaire, level: BotLevel, seed: int, rivals: Sequence[Sheet]
    ) -> Option: ...
