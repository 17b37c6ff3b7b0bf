"""A row of the sheet: the pattern that it asks for and the points that it gives."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

from yam.rules.dice import DICE_COUNT, DISTINCT_THROWS, FACES, Dice, as_dice

Pattern = Literal["face", "any", "alike", "two_pairs", "full", "straight", "rigole"]
Addend = Literal["nothing", "matched", "sum"]
Side = Literal["plus", "minus"]


@dataclass(frozen=True)
class Row:
    """Dice that fit the pattern score `points` and what `add` says; other dice score 0."""

    name: str
    pattern: Pattern
    points: int = 0
    add: Addend = "nothing"
    face: int | None = None
    """For `face`: the face that counts. These rows, and no others, count towards the bonus."""
    count: int | None = None
    """For `alike` and `straight`: how many dice it takes."""
    start: int | None = None
    """For `straight`: its lowest face, if only one straight will do."""
    five_alike: bool = False
    """For `full`: whether five alike is one."""
    difference: Side | None = None
    """The row's side in the difference Plus − Moins."""
    label: str | None = None
    listed: tuple[tuple[Dice, int], ...] = ()
    """A file's `scores`: sorted throws and their points, whatever the pattern says."""
    at_most: int | None = None
    """The most that the five dice may add up to."""
    takes_joker: bool = False
    """Whether a joker counts as its pattern. No key of its own: it follows from the rule set's `joker`."""

    @property
    def has_formula(self) -> bool:
        """Whether fitting the pattern is worth anything."""
        return bool(self.points) or self.add != "nothing"

    @property
    def sign(self) -> int:
        """-1 if the row's points are taken off the total, else 1."""
        return -1 if self.difference == "minus" else 1

    def score(self, dice: Iterable[int]) -> int:
        return self.scores[tuple(sorted(as_dice(dice)))]

    def joker_score(self, face: int) -> int:
        """The points of five of this face, played as a joker."""
        dice = (face,) * DICE_COUNT
        return self._score(dice, dice[: self.count]) if self.takes_joker else self.scores[dice]

    @cached_property
    def scores(self) -> Mapping[Dice, int]:
        """The points of each of the 252 sorted throws."""
        return _score_table(self)

    @cached_property
    def possible_points(self) -> tuple[int, ...]:
        """Every score that some dice give here, lowest first."""
        return tuple(sorted({*self.scores.values(), *map(self.joker_score, FACES)}))

    @cached_property
    def is_yam(self) -> bool:
        """Whether five alike score here, and nothing else does."""
        return all(bool(points) == (len(set(dice)) == 1) for dice, points in self.scores.items())

    @property
    def worst_points(self) -> int:
        return self.possible_points[0 if self.sign > 0 else -1]

    def _score(self, dice: Dice, matched: Dice | None) -> int:
        for throw, points in self.listed:
            if throw == dice:
                return points
        if matched is None or (self.at_most and sum(dice) > self.at_most):
            return 0
        return self.points + {"nothing": 0, "matched": sum(matched), "sum": sum(dice)}[self.add]

    def _matched(self, dice: Dice) -> Dice | None:
        """The highest dice that make the pattern, or None."""
        counts = Counter(dice)
        size = self.count or 0
        match self.pattern:
            case "any":
                return dice
            case "face":
                return tuple(face for face in dice if face == self.face)
            case "alike":
                faces = [face for face in counts if counts[face] >= size]
                return (max(faces),) * size if faces else None
            case "two_pairs":
                faces = [face for face in counts if counts[face] >= 2]
                return tuple(faces) * 2 if len(faces) == 2 else None
            case "full":
                shape = sorted(counts.values())
                return dice if shape == [2, 3] or (self.five_alike and shape == [5]) else None
            case "rigole":
                return dice if sorted(counts.values()) == [1, 4] and sum(counts) == 7 else None
            case "straight":
                starts = [self.start] if self.start else reversed(FACES)
                runs = (tuple(range(start, start + size)) for start in starts)
                return next((run for run in runs if all(face in counts for face in run)), None)


@lru_cache(maxsize=512)
def _score_table(row: Row) -> dict[Dice, int]:
    """Shared between equal rows, since every record read brings its own copy of the rules."""
    return {dice: row._score(dice, row._matched(dice)) for dice in DISTINCT_THROWS}
