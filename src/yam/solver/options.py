"""What a player may do in a position, and what it is worth, as plain values."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from yam.rules import Dice, RuleSet

Reason = Literal["bonus_won", "bonus_ahead", "bonus_behind", "bonus_lost", "sec", "sacrifice"]


@dataclass(frozen=True, slots=True)
class Aim:
    """A row that a hold is going for."""

    row: str
    points: int | None
    """The worst score there that is worth hoping for; None for a figure, which is made or not."""
    chance: float
    """That the best play ends the turn in this row, with these points or better."""


@dataclass(frozen=True, slots=True)
class Keep:
    """Throw again, keeping these faces. `yam.rules.hold_for` gives their positions."""

    faces: Dice
    expected: float = 0.0
    """The expected final total."""
    chance: float | None = field(default=None, kw_only=True, repr=False)
    """Of reaching the target or of beating the rivals, if the advice was given either."""
    aims: tuple[Aim, ...] = field(default=(), kw_only=True, compare=False, repr=False)

    def to_dict(self) -> dict[str, Any]:
        return {"keep": list(self.faces), "expected": self.expected, **_chance(self), **_why(self)}


@dataclass(frozen=True, slots=True)
class Write:
    box: str
    points: int
    expected: float = 0.0
    """The expected final total."""
    chance: float | None = field(default=None, kw_only=True, repr=False)
    reason: Reason | None = field(default=None, kw_only=True, compare=False, repr=False)

    def to_dict(self) -> dict[str, Any]:
        return {
            "write": self.box,
            "points": self.points,
            "expected": self.expected,
            **_chance(self),
            **_why(self),
        }


@dataclass(frozen=True, slots=True)
class Announce:
    """Promise that the turn will end in this box."""

    box: str
    expected: float = 0.0
    """The expected final total, under the best play after it."""
    chance: float | None = field(default=None, kw_only=True, repr=False)
    aims: tuple[Aim, ...] = field(default=(), kw_only=True, compare=False, repr=False)

    def to_dict(self) -> dict[str, Any]:
        return {"announce": self.box, "expected": self.expected, **_chance(self), **_why(self)}


Option = Keep | Write | Announce


def _chance(option: Option) -> dict[str, Any]:
    return {} if option.chance is None else {"chance": option.chance}


def _why(option: Option) -> dict[str, Any]:
    if isinstance(option, Write):
        return {"reason": option.reason} if option.reason else {}
    return {"aims": list(map(asdict, option.aims))} if option.aims else {}


def option_from_dict(data: dict[str, Any]) -> Option:
    aims = tuple(Aim(**aim) for aim in data.get("aims", ()))
    if "keep" in data:
        return Keep(tuple(data["keep"]), data["expected"], chance=data.get("chance"), aims=aims)
    if "announce" in data:
        return Announce(data["announce"], data["expected"], chance=data.get("chance"), aims=aims)
    return Write(
        data["write"], data["points"], data["expected"], chance=data.get("chance"), reason=data.get("reason")
    )


@dataclass(frozen=True)
class Advice:
    options: tuple[Option, ...]
    """Every legal option, best first."""
    method: str
    """`exact`, `network`, `columns` for the sum of one-column tables, or `spread` for estimated chances."""
    rules: RuleSet | None = field(default=None, kw_only=True, compare=False, repr=False)

    @property
    def exact(self) -> bool:
        return self.method == "exact"

    @property
    def approximate(self) -> bool:
        """Whether the rule set has no network, so that the figures are rough."""
        return self.method == "columns"

    def __str__(self) -> str:
        from yam.i18n.advice_text import as_text

        return as_text(self, self.rules) if self.rules else repr(self)

    def _repr_html_(self) -> str | None:
        from yam.i18n.advice_text import as_html

        return as_html(self, self.rules) if self.rules else None

    def to_dict(self) -> dict[str, Any]:
        options = [option.to_dict() for option in self.options]
        return {"exact": self.exact, "approximate": self.approximate, "options": options}
