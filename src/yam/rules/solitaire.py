"""One player's game: a sheet and the turn in progress."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Protocol

from yam.rules import joker, showing
from yam.rules.dice import DICE_COUNT, POSITIONS, THROWS_PER_TURN, Dice, as_dice, as_hold, hold_for, roll
from yam.rules.errors import IllegalError, MalformedError
from yam.rules.ruleset import Box, RuleSet
from yam.rules.sheet import Sheet


class Playable(Protocol):
    """A `Keep`, a `Write` or an `Announce` of `yam.solver`."""

    def to_dict(self) -> dict[str, Any]: ...


@dataclass(frozen=True, slots=True)
class Solitaire:
    """A position. Each move checks that it is legal and returns the next position.

    Chance is an input: the caller brings the dice.
    """

    sheet: Sheet
    dice: Dice = ()
    throws: int = 0
    sec: bool = False
    """Whether the dice on the table may go into a Sec box."""
    announced: str | None = None
    """The box in which this turn must end."""

    @classmethod
    def start(cls, rules: RuleSet) -> "Solitaire":
        return cls(Sheet(rules))

    @classmethod
    def at(
        cls,
        sheet: Sheet,
        dice: Iterable[int],
        throws: int,
        *,
        all_five: bool = False,
        announced: str | None = None,
    ) -> "Solitaire":
        """The position after `throws` throws, the last of which moved `all_five` dice or not."""
        if type(throws) is not int or not 1 <= throws <= THROWS_PER_TURN:
            raise MalformedError("bad_throw_count", throws=throws)
        if sheet.finished:
            raise IllegalError("sheet_full")
        sec = throws == 1 or (all_five and sheet.rules.sec == "all_five")
        position = cls(sheet, as_dice(dice), 1, True)
        position = replace(
            position if announced is None else position.announce(announced), throws=throws, sec=sec
        )
        if not position.legal:
            if any(box.column.announce for box in sheet.next_boxes):
                raise IllegalError("unannounced_throw", throws=throws)
            raise IllegalError("unreachable_throw", throws=throws)
        return position

    def __str__(self) -> str:
        return f"{showing.as_text(self._grid())}\n{self._turn()}"

    def _repr_html_(self) -> str:
        return f"{showing.as_html(self._grid())}<p>{self._turn()}</p>"

    @property
    def rules(self) -> RuleSet:
        return self.sheet.rules

    @property
    def finished(self) -> bool:
        return self.sheet.finished

    @property
    def legal(self) -> dict[str, int]:
        """The boxes that may be written now, with the points that each would get."""
        if not self.throws:
            return {}
        dice = tuple(sorted(self.dice))
        as_joker = joker.joker_points(self.rules, self.sheet, dice)
        return as_joker or {box.name: box.row.scores[dice] for box in self._boxes(self.throws, self.sec)}

    @property
    def announceable(self) -> tuple[str, ...]:
        """The boxes that may be announced now."""
        if self.throws != 1 or self.announced:
            return ()
        return tuple(box.name for box in self.sheet.next_boxes if box.column.announce)

    @property
    def extra_yam(self) -> bool:
        """Whether writing the dice on the table adds an extra Yam."""
        return joker.earns_extra(self.rules, self.sheet, self.dice)

    @property
    def can_throw(self) -> bool:
        """Whether a throw of all five dice is legal."""
        return self.throws < THROWS_PER_TURN and self._may_follow(holding=False)

    @property
    def can_hold(self) -> bool:
        """Whether a throw that leaves some dice alone is legal."""
        return 0 < self.throws < THROWS_PER_TURN and self._may_follow(holding=True)

    @property
    def closed_to_dice(self) -> tuple[int, ...]:
        """The indexes of the next boxes that the dice on the table may not go into."""
        if not self.throws:
            return ()
        as_joker = joker.joker_points(self.rules, self.sheet, self.dice)
        open_ = as_joker or {box.name for box in self._boxes(self.throws, self.sec)}
        return tuple(box.index for box in self.sheet.next_boxes if box.name not in open_)

    @property
    def closed_by_reason(self) -> dict[str, tuple[int, ...]]:
        """`closed_to_dice`, by the code of the refusal that writing there would meet."""
        groups: dict[str, tuple[int, ...]] = {}
        for index in self.closed_to_dice:
            code = self._why_closed(self.rules.boxes[index])
            groups[code] = (*groups.get(code, ()), index)
        return groups

    def closed_by_throw(self, *, holding: bool) -> tuple[int, ...]:
        """The indexes of the boxes that are legal now, and no longer after such a throw, if it is legal."""
        if not (self.throws and (self.can_hold if holding else self.can_throw)):
            return ()
        throws, sec = self.throws + 1, self._sec_after(holding=holding)
        limited = (box for box in self.sheet.next_boxes if box.needs_sec or box.column.announce)
        now = (box for box in limited if self._takes(box, self.throws, self.sec))
        return tuple(box.index for box in now if not self._takes(box, throws, sec))

    def throw(self, faces: Iterable[int], hold: Iterable[int] = ()) -> "Solitaire":
        """Throw the dice whose positions are not in `hold`: each takes its face from the five `faces`."""
        fresh, held = as_dice(faces), as_hold(hold)
        if self.finished:
            raise IllegalError("sheet_full")
        if self.throws == THROWS_PER_TURN:
            raise IllegalError("no_throws_left")
        if held and not self.throws:
            raise IllegalError("nothing_to_hold")
        if len(held) == DICE_COUNT:
            raise IllegalError("all_held")
        if not (self.can_hold if held else self.can_throw):
            if self.announceable:
                raise IllegalError("announce_first")
            raise IllegalError("only_sec_no_hold" if self.can_throw else "only_sec_left")
        dice = tuple(self.dice[at] if at in held else fresh[at] for at in POSITIONS)
        return Solitaire(
            self.sheet, dice, self.throws + 1, self._sec_after(holding=bool(held)), self.announced
        )

    def announce(self, box: str) -> "Solitaire":
        """Promise, straight after the first throw, to end the turn in this box."""
        target = self.rules.box(box)
        if not target.column.announce:
            raise IllegalError("not_announceable", box=box)
        if not self.throws:
            raise IllegalError("throw_first")
        if self.announced:
            raise IllegalError("other_announced", first=self.announced)
        if self.throws > 1:
            raise IllegalError("announce_too_late")
        self.sheet.check_open(target)
        return replace(self, announced=box)

    def write(self, box: str) -> "Solitaire":
        """End the turn by scoring the dice in a box."""
        target = self.rules.box(box)
        if not self.throws:
            raise IllegalError("throw_first")
        self.sheet.check_open(target)
        as_joker = joker.joker_points(self.rules, self.sheet, self.dice)
        if not (box in as_joker if as_joker else self._takes(target, self.throws, self.sec)):
            first = {"first": self.announced} if self.announced else {}
            raise IllegalError(self._why_closed(target), box=box, **first)
        sheet = self.sheet.write(box, as_joker[box] if as_joker else target.row.score(self.dice))
        return Solitaire(sheet.with_extra_yams(sheet.extra_yams + 1) if self.extra_yam else sheet)

    def play(self, option: Playable, faces: Iterable[int] | None = None) -> "Solitaire":
        """Apply an option. After a keep, the other dice take `faces` as in `throw`, or else random ones."""
        try:
            wanted = option.to_dict()
        except (AttributeError, TypeError):
            wanted = {}
        match wanted:
            case {"keep": list(kept)}:
                if kept and not self.throws:
                    raise IllegalError("nothing_to_hold")
                return self.throw(roll() if faces is None else faces, hold_for(self.dice, kept))
            case {"announce": str(box)}:
                return self.announce(box)
            case {"write": str(box), "points": points}:
                written = self.write(box)
                if points != written.sheet[box]:
                    raise IllegalError("wrong_points", points=points, right=written.sheet[box])
                return written
        raise MalformedError("not_an_option", value=repr(option))

    def forfeit(self) -> tuple[str, int]:
        """The box that a lost turn strikes, and its points: never better than a legal move."""
        if self.finished:
            raise IllegalError("sheet_full")
        boxes = map(self.rules.box, self.legal) if self.throws else self.sheet.next_boxes
        box = min(boxes, key=lambda box: box.row.possible_points[-1] - box.row.possible_points[0])
        if box.row.name == self.rules.difference.times:  # More points there may multiply a loss.
            totals = {points: self.sheet.write(box.name, points).total for points in box.row.possible_points}
            return box.name, min(totals, key=totals.__getitem__)
        return box.name, box.row.worst_points

    def _grid(self) -> showing.Grid:
        """The points on offer are in brackets."""
        offers = {box: f"({points})" for box, points in self.legal.items()}
        return showing.grid_of(self.rules, {**self.sheet, **offers}, self.sheet.columns)

    def _turn(self) -> str:
        if not self.throws:
            return "finished" if self.finished else "to throw"
        announced = f", {self.announced} announced" if self.announced else ""
        return f"throw {self.throws}: {' '.join(map(str, self.dice))}{announced}"

    def _sec_after(self, *, holding: bool) -> bool:
        return not self.throws or (self.rules.sec == "all_five" and not holding)

    def _why_closed(self, box: Box) -> str:
        if self.announced:
            return "other_announced"
        if box.column.announce:
            return "not_announced"
        return "not_sec" if box.needs_sec else "joker_forced"

    def _may_follow(self, *, holding: bool) -> bool:
        sec = self._sec_after(holding=holding)
        return any(self._takes(box, self.throws + 1, sec) for box in self.sheet.next_boxes)

    def _boxes(self, throws: int, sec: bool) -> list[Box]:
        return [box for box in self.sheet.next_boxes if self._takes(box, throws, sec)]

    def _takes(self, box: Box, throws: int, sec: bool) -> bool:
        """Whether a box takes such a throw, whatever its faces."""
        if self.announced:
            return box.name == self.announced
        return throws == 1 if box.column.announce else sec or not box.needs_sec
