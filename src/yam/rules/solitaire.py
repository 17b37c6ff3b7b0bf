"""One player's game: a sheet and the turn in progress."""

from collections.abc import Iterable
from dataclasses import dataclass

from yam.rules.dice import DICE_COUNT, POSITIONS, THROWS_PER_TURN, Dice, as_dice, as_hold
from yam.rules.errors import IllegalError, MalformedError
from yam.rules.ruleset import Box, RuleSet
from yam.rules.sheet import Sheet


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

    @classmethod
    def start(cls, rules: RuleSet) -> "Solitaire":
        return cls(Sheet(rules))

    @classmethod
    def at(cls, sheet: Sheet, dice: Iterable[int], throws: int, *, all_five: bool = False) -> "Solitaire":
        """The position after `throws` throws, the last of which moved `all_five` dice or not."""
        if type(throws) is not int or not 1 <= throws <= THROWS_PER_TURN:
            raise MalformedError("bad_throw_count", throws=throws)
        if sheet.finished:
            raise IllegalError("sheet_full")
        sec = throws == 1 or (all_five and sheet.rules.sec == "all_five")
        position = cls(sheet, as_dice(dice), throws, sec)
        if not position.legal:
            raise IllegalError("unreachable_throw", throws=throws)
        return position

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
        return {box.name: box.row.scores[dice] for box in self._boxes(self.sec)}

    @property
    def can_throw(self) -> bool:
        """Whether a throw of all five dice is legal."""
        return self.throws < THROWS_PER_TURN and bool(self._boxes(self._sec_after(holding=False)))

    @property
    def can_hold(self) -> bool:
        """Whether a throw that leaves some dice alone is legal."""
        return 0 < self.throws < THROWS_PER_TURN and bool(self._boxes(sec=False))

    @property
    def closed_to_dice(self) -> tuple[int, ...]:
        """The indexes of the next boxes that the dice on the table may not go into."""
        return self._closed(self.sec) if self.throws else ()

    def closed_by_throw(self, *, holding: bool) -> tuple[int, ...]:
        """The indexes of the boxes that are legal now, and no longer after such a throw, if it is legal."""
        if not (self.sec and (self.can_hold if holding else self.can_throw)):
            return ()
        return self._closed(self._sec_after(holding=holding))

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
            raise IllegalError("only_sec_no_hold" if self.can_throw else "only_sec_left")
        dice = tuple(self.dice[at] if at in held else fresh[at] for at in POSITIONS)
        return Solitaire(self.sheet, dice, self.throws + 1, self._sec_after(holding=bool(held)))

    def write(self, box: str) -> "Solitaire":
        """End the turn by scoring the dice in a box."""
        target = self.rules.box(box)
        if not self.throws:
            raise IllegalError("throw_first")
        self.sheet.check_open(target)
        if target.needs_sec and not self.sec:
            raise IllegalError("not_sec", box=box)
        return Solitaire(self.sheet.write(box, target.row.score(self.dice)))

    def forfeit(self) -> tuple[str, int]:
        """The box that a lost turn strikes, and its points: never better than a legal move."""
        if self.finished:
            raise IllegalError("sheet_full")
        box = min(
            self._boxes(self.sec or not self.throws),
            key=lambda box: box.row.possible_points[-1] - box.row.possible_points[0],
        )
        return box.name, box.row.worst_points

    def _sec_after(self, *, holding: bool) -> bool:
        return not self.throws or (self.rules.sec == "all_five" and not holding)

    def _closed(self, sec: bool) -> tuple[int, ...]:
        return () if sec else tuple(box.index for box in self.sheet.next_boxes if box.needs_sec)

    def _boxes(self, sec: bool) -> list[Box]:
        return [box for box in self.sheet.next_boxes if sec or not box.needs_sec]
