"""A game's review as plain values, which can be stored as JSON and read back."""

import math
from dataclasses import asdict, dataclass
from typing import Any, Literal

from yam.rules import Dice
from yam.solver.options import Option, option_from_dict

Verdict = Literal["unlucky", "bad_faith", "lucky", "ordinary", "left"]

PARTS = ("expected", "luck", "mistakes", "skips", "unplayed", "approximation")


@dataclass(frozen=True)
class Mistake:
    turn: int
    """From 1."""
    sheet: dict[str, int]
    dice: Dice
    throw: int
    sec: bool
    played: Option
    better: Option

    @property
    def cost(self) -> float:
        return self.better.expected - self.played.expected

    def to_dict(self) -> dict[str, Any]:
        options = {"played": self.played.to_dict(), "better": self.better.to_dict()}
        return {**asdict(self), "dice": list(self.dice), **options}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Mistake":
        options = {name: option_from_dict(data[name]) for name in ("played", "better")}
        return cls(**{**data, "dice": tuple(data["dice"]), **options})


@dataclass(frozen=True)
class SeatReview:
    """One player's game. The six parts, from `expected` on, are signed and add up to `total` exactly."""

    name: str
    total: int
    expected: float
    """What the best play makes on average."""
    luck: float
    """What the throws brought, beyond their mean."""
    mistakes: float
    skips: float
    unplayed: float
    """What the turns that she never played were worth."""
    approximation: float
    """How far the estimates drifted from one turn to the next; 0 when every value is exact."""
    luck_sd: float
    """The standard deviation of the luck of the throws that she made."""
    curve: tuple[float, ...]
    """The expected final total at the start, then after each of her turns."""
    worst: tuple[Mistake, ...]
    """Her costliest decisions, worst first."""
    verdict: Verdict = "ordinary"

    def whole_parts(self) -> dict[str, int]:
        """The parts to show: rounded so that they still add up to the total."""
        parts = {name: getattr(self, name) for name in PARTS}
        parts["expected"] = round(self.expected)  # The same for every seat.
        whole = {name: math.floor(value) for name, value in parts.items()}
        nearest_above = sorted(parts, key=lambda name: whole[name] - parts[name])
        for name in nearest_above[: self.total - sum(whole.values())]:
            whole[name] += 1
        return whole

    def to_dict(self) -> dict[str, Any]:
        return {
            **vars(self),
            "curve": list(self.curve),
            "worst": [mistake.to_dict() for mistake in self.worst],
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "SeatReview":
        worst = tuple(map(Mistake.from_dict, data["worst"]))
        return cls(**{**data, "curve": tuple(data["curve"]), "worst": worst})


@dataclass(frozen=True)
class Review:
    seats: tuple[SeatReview, ...]
    method: str
    """The roughest method that any turn needed: `exact`, `network` or `columns`."""

    def to_dict(self) -> dict[str, Any]:
        return {"method": self.method, "seats": [seat.to_dict() for seat in self.seats]}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Review":
        return cls(tuple(map(SeatReview.from_dict, data["seats"])), data["method"])
