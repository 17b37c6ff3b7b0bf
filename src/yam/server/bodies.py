"""The shapes of what clients send and get back. Their meaning is the table's to judge."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from yam.live import NewGame
from yam.rules import RuleSet, built_in_rules, rules_from_dict
from yam.table import Settings
from yam.table.settings import MAX_CLOCK_S, BotLevel, DiceSource, PlayOrder, SkipCost
from yam.table.state import MAX_SEATS
from yam.table.view import State

# JSON has one kind of number: 5.0 is a whole number, but "5" and true are not.
Whole = Annotated[int, BeforeValidator(lambda n: int(n) if isinstance(n, float) and n.is_integer() else n)]
Word = Annotated[str, Field(min_length=1, max_length=100)]


def requested_rules(rules: str | dict[str, Any]) -> RuleSet:
    """A built-in name or a whole rule set. A request can never name a file."""
    return built_in_rules(rules) if isinstance(rules, str) else rules_from_dict(rules)


class Body(BaseModel):
    model_config = ConfigDict(strict=True)


class NewGameBody(Body):
    players: Annotated[list[str], Field(min_length=1, max_length=MAX_SEATS, examples=[["Zoé", "Inès"]])]
    bots: Annotated[list[BotLevel], Field(max_length=MAX_SEATS - 1)] = []
    rules: str | dict[str, Any] = "reines"
    dice: DiceSource = "app"
    order: PlayOrder = "turns"
    clock_s: Annotated[Whole, Field(ge=0, le=MAX_CLOCK_S)] | None = None
    on_timeout: SkipCost = "pass"
    auto_throw: bool = False
    hints: bool = False
    start: bool = False

    def wanted(self) -> NewGame:
        clock_s = self.clock_s or None
        settings = Settings(self.dice, self.order, clock_s, self.on_timeout, self.auto_throw, self.hints)
        return NewGame(
            requested_rules(self.rules), tuple(self.players), settings, tuple(self.bots), self.start
        )


class JoinBody(Body):
    name: str = ""
    bot: BotLevel | None = None


class KnockBody(Body):
    name: str
    own_seat: bool = False


class SettingsBody(Body):
    """Only the keys that are given change."""

    rules: str | dict[str, Any] | None = None
    order: PlayOrder = "turns"
    clock_s: Annotated[Whole, Field(ge=0, le=MAX_CLOCK_S)] | None = None
    on_timeout: SkipCost = "pass"
    auto_throw: bool = False
    hints: bool = False

    def changes(self) -> dict[str, Any]:
        given = self.model_dump(exclude_unset=True, exclude={"rules"})
        return given | {"clock_s": None} if self.clock_s == 0 else given


class HandoverBody(Body):
    keep: bool = False
    when_used: bool = False


class SeatLinkBody(Body):
    token: Word
    take: bool = False


class LinkedSeats(BaseModel):
    names: list[str]


class TokensBody(Body):
    tokens: Annotated[list[Word], Field(max_length=100)]


class Token(BaseModel):
    token: str | None


class Created(BaseModel):
    id: str
    token: str
    state: State


class Seated(BaseModel):
    seat: int
    token: str


class HandedOver(Seated):
    link: str | None
    qr: str | None


class Invitation(BaseModel):
    link: str | None
    qr: str | None
    code: str | None
    watch_link: str | None
    watch_qr: str | None


class FoundLobby(BaseModel):
    id: str
