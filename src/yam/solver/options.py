"""What a player may do in a position, and what it is worth, as plain values."""

from dataclasses import dataclass
from typing import Any

from yam.rules import Dice


@dataclass(frozen=True, slots=True)
class Keep:
    """Throw again, keeping these faces. `yam.rules.hold_for` gives their positions."""

    faces: Dice
    expected: float = 0.0
    """The expected final total."""

    def to_dict(self) -> dict[str, Any]:
        return {"keep": list(self.faces), "expected": self.expected}


@dataclass(frozen=True, slots=True)
class Write:
    box: str
    points: int
    expected: float = 0.0
    """The expected final total."""

    def to_dict(self) -> dict[str, Any]:
        return {"write": self.box, "points": self.points, "expected": self.expected}


@dataclass(frozen=True, slots=True)
class Announce:
    """Promise that the turn will end in this box."""

    box: str
    expected: float = 0.0
    """The expected final total, under the best play after it."""

    def to_dict(self) -> dict[str, Any]:
        return {"announce": self.box, "expected": self.expected}


Option = Keep | Write | Announce


def option_from_dict(data: dict[str, Any]) -> Option:
    if "keep" in data:
        return Keep(tuple(data["keep"]), data["expected"])
    if "announce" in data:
        return Announce(data["announce"], data["expected"])
    return Write(data["write"], data["points"], data["expected"])


@dataclass(frozen=True)
class Advice:
    options: tuple[Option, ...]
    """Every legal option, best first."""
    method: str
    """`exact`, `network`, or `columns` for the sum of one-column tables."""

    @property
    def exact(self) -> bool:
        return self.method == "exact"

    @property
    def approximate(self) -> bool:
        """Whether the rule set has no network, so that the figures are rough."""
        return self.method == "columns"

    def to_dict(self) -> dict[str, Any]:
        options = [option.to_dict() for option in self.options]
        return {"exact": self.exact, "approximate": self.approximate, "options": options}
