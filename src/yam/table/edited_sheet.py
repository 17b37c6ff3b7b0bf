"""Changing a sheet of real dice. A sheet only counts its extra Yams, but a correction needs their boxes."""

from dataclasses import dataclass

from yam.rules import IllegalError, MalformedError, Sheet
from yam.rules.joker import extra_at_stake, extra_points
from yam.rules.order import pinned
from yam.table.state import Seat


@dataclass(frozen=True, slots=True)
class EditedSheet:
    """A sheet of real dice while it is being changed. Only the outcome, `sheet`, need be consistent."""

    plain: Sheet
    """With no extra Yam counted."""
    extra_boxes: tuple[str, ...]

    @classmethod
    def of(cls, seat: Seat) -> "EditedSheet":
        return cls(seat.sheet.with_extra_yams(0) if seat.extra_boxes else seat.sheet, seat.extra_boxes)

    @property
    def sheet(self) -> Sheet:
        plain, rules = self.plain, self.plain.rules
        if not self.extra_boxes:
            return plain
        if not extra_at_stake(rules, plain):
            raise IllegalError("extra_needs_yam")
        for box in self.extra_boxes:
            if plain[box] not in extra_points(rules, rules.box(box)):
                raise MalformedError("not_five_alike", box=box, points=plain[box])
        return plain.with_extra_yams(len(self.extra_boxes))

    def write(self, box: str, points: int, extra: bool | None) -> "EditedSheet":
        return self._then(self.plain.write(box, points), box, extra)

    def correct(self, box: str, points: int, extra: bool | None) -> "EditedSheet":
        return self._then(self.plain.correct(box, points), box, extra)

    def erase(self, box: str) -> "EditedSheet":
        if later := pinned(self.plain.rules, self.plain).get(box):
            raise IllegalError("box_pinned", box=box, first=later)
        return self._then(self.plain.erase(box), box, None)

    def _then(self, plain: Sheet, box: str, extra: bool | None) -> "EditedSheet":
        others = tuple(other for other in self.extra_boxes if other != box)
        return EditedSheet(plain, (*others, box) if extra else others)
