"""What a player may do in a position, and what it is worth, as plain values."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from yam.rules import Dice, showing

Reason = Literal["bonus_won", "bonus_ahead", "bonus_behind", "bonus_lost", "sec", "sacrifice"]

OPTIONS_SHOWN = 10


@dataclass(frozen=True, slots=True)
class Aim:
    """A row that a hold is going for."""

    row: str
    points: int | None
    """The worst score there that is worth hoping for; None for a figure, which is made or not."""
    chance: float
    """That the best play ends the turn in this row, with these points or better."""

    def __str__(self) -> str:
        goal = self.row if self.points is None else f"{self.points} in {self.row}"
        return f"{goal} ({self.chance:.0%})"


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
Move = tuple[type[Option], Any]
"""An option without its figures: its class, and its sorted faces or its box."""


def move_of(option: Option) -> Move:
    return type(option), tuple(sorted(option.faces)) if isinstance(option, Keep) else option.box


def option_of(move: Move, expected: float, legal: dict[str, int]) -> Option:
    kind, what = move
    if kind is Write:
        return Write(what, legal[what], expected)
    return Keep(what, expected) if kind is Keep else Announce(what, expected)


def notation(option: Option) -> str:
    """Such as `keep 5 5`, `write libre.full 30` or `announce annonce.yam`."""
    if isinstance(option, Keep):
        return " ".join(["keep", *map(str, option.faces)])
    return f"announce {option.box}" if isinstance(option, Announce) else f"write {option.box} {option.points}"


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

    @property
    def exact(self) -> bool:
        return self.method == "exact"

    @property
    def approximate(self) -> bool:
        """Whether the rule set has no network, so that the figures are rough."""
        return self.method == "columns"

    def __str__(self) -> str:
        return showing.as_text(self._grid())

    def _repr_html_(self) -> str:
        return showing.as_html(self._grid())

    def _grid(self) -> showing.Grid:
        """The best options, by the names that code uses, as a sheet shows its boxes."""
        best = self.options[0]
        grid = [[self.method, "expected", "cost" if best.chance is None else "chance", "why"]]
        for option in self.options[:OPTIONS_SHOWN]:
            cost = f"{best.expected - option.expected:.2f}"
            figure = cost if option.chance is None else f"{option.chance:.1%}"
            why = option.reason or "" if isinstance(option, Write) else ", ".join(map(str, option.aims))
            grid.append([notation(option), f"{option.expected:.2f}", figure, why])
        return grid

    def to_dict(self) -> dict[str, Any]:
        options = [option.to_dict() for option in self.options]
        return {"exact": self.exact, "approximate": self.approximate, "options": options}
