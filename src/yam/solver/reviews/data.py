"""A game's review as plain values, which can be stored as JSON and read back."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

from yam.rules import Dice
from yam.solver.options import Option, notation, option_from_dict
from yam.solver.reviews.grades import Kind

Verdict = Literal["unlucky", "bad_faith", "lucky", "ordinary", "left"]

PARTS = ("expected", "luck", "mistakes", "skips", "unplayed", "approximation")
COLUMNS = (
    "seat", "player", "turn", "throw", "dice", "played", "best", "expected", "cost", "kind", "luck",
)  # fmt: skip


@dataclass(frozen=True)
class Decision:
    turn: int
    """From 1."""
    sheet: dict[str, int]
    dice: Dice
    throw: int
    sec: bool
    played: Option
    better: Option
    """The best option, which may be the one played."""
    kind: Kind | None = None
    """None if the best option was played."""
    luck: float | None = None
    """What the throw just before it brought, beyond its mean."""
    announced: str | None = None

    @property
    def cost(self) -> float:
        return self.better.expected - self.played.expected

    def to_dict(self) -> dict[str, Any]:
        options = {"played": self.played.to_dict(), "better": self.better.to_dict()}
        return _given({**vars(self), "sheet": dict(self.sheet), "dice": list(self.dice), **options})

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Decision":
        options = {name: option_from_dict(data[name]) for name in ("played", "better")}
        return cls(**{**data, "dice": tuple(data["dice"]), **options})


@dataclass(frozen=True)
class SeatReview:
    """One player's game. The six parts, from `expected` on, are signed and add up to `total` exactly.

    The fields after `verdict` are None in a brief review, and in those that the first release stored.
    """

    name: str
    total: int
    expected: float
    """What the best play makes on average."""
    luck: float
    """What the throws brought, beyond their mean, less the price of her right gambles."""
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
    worst: tuple[Decision, ...]
    """Her costliest decisions, worst first."""
    verdict: Verdict = "ordinary"
    rank: int | None = None
    """None too if she did not finish."""
    hinted: bool | None = None
    decisions: tuple[Decision, ...] | None = None
    kinds: dict[str, float] | None = None
    """`mistakes` by kind: signed, and adding up to it exactly."""
    lost_per_decision: float | None = None
    """To mistakes, over the decisions that offered a choice. None too if there was no such decision."""
    grade: str | None = None
    chances: tuple[float, ...] | None = None
    """Of winning, at the start and after each round. None too in a solo game."""

    def whole_parts(self) -> dict[str, int]:
        """The parts to show: rounded so that they still add up to the total."""
        parts = {name: getattr(self, name) for name in PARTS}
        parts["expected"] = round(self.expected)  # The same for every seat.
        return _rounded(parts, self.total)

    def whole_kinds(self) -> dict[str, int]:
        """`kinds`, rounded so that they add up to the mistakes of `whole_parts`."""
        return _rounded(self.kinds, self.whole_parts()["mistakes"]) if self.kinds else {}

    def to_dict(self) -> dict[str, Any]:
        data = {
            name: list(value) if isinstance(value, tuple) else value for name, value in vars(self).items()
        }
        data["worst"] = [mistake.to_dict() for mistake in self.worst]
        if self.decisions is not None:
            data["decisions"] = list(_packed(self.decisions))
        return _given(data)

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "SeatReview":
        fields: dict[str, Any] = {
            key: tuple(value) if isinstance(value, list) else value for key, value in data.items()
        }
        fields["worst"] = tuple(map(Decision.from_dict, data["worst"]))
        if "decisions" in data:
            fields["decisions"] = tuple(_unpacked(data["decisions"]))
        return cls(**fields)


@dataclass(frozen=True)
class Review:
    seats: tuple[SeatReview, ...]
    method: str
    """`exact`, or `network` if any turn needed an estimate."""

    @property
    def winners(self) -> tuple[SeatReview, ...]:
        """None in a solo game, and several after a tie."""
        return tuple(seat for seat in self.seats if seat.rank == 1 and len(self.seats) > 1)

    def rows(self) -> Iterator[dict[str, str | int | float]]:
        """One flat line a decision, seat by seat, with the keys of `COLUMNS`."""
        for number, seat in enumerate(self.seats):
            for each in seat.decisions or ():
                line: tuple[str | int | float, ...] = (
                    number, seat.name, each.turn, each.throw, " ".join(map(str, each.dice)),
                    notation(each.played), notation(each.better), round(each.played.expected, 3),
                    round(each.cost, 3), each.kind or "", round(each.luck or 0.0, 3),
                )  # fmt: skip
                yield dict(zip(COLUMNS, line, strict=True))

    def to_dict(self) -> dict[str, Any]:
        return {"method": self.method, "seats": [seat.to_dict() for seat in self.seats]}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Review":
        return cls(tuple(map(SeatReview.from_dict, data["seats"])), data["method"])


def _packed(decisions: Iterable[Decision]) -> Iterator[dict[str, Any]]:
    """Whole sheets would double the size, so each decision has what was `written` since the one before."""
    before: dict[str, int] = {}
    for decision in decisions:
        data = decision.to_dict()
        written = {box: points for box, points in data.pop("sheet").items() if before.get(box) != points}
        yield {**data, "written": written}
        before = decision.sheet


def _unpacked(packed: Iterable[dict[str, Any]]) -> Iterator[Decision]:
    sheet: dict[str, int] = {}
    for data in map(dict, packed):
        sheet = sheet | data.pop("written")
        yield Decision.from_dict({**data, "sheet": sheet})


def _given(data: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in data.items() if value is not None}


def _rounded(parts: dict[str, float], total: int) -> dict[str, int]:
    whole = {name: math.floor(value) for name, value in parts.items()}
    nearest_above = sorted(parts, key=lambda name: whole[name] - parts[name])
    for name in nearest_above[: total - sum(whole.values())]:
        whole[name] += 1
    return whole
