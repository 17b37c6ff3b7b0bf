"""The solver's slow twin: the best play by plain recursion, asking `yam.rules` what is legal."""

from collections import Counter
from functools import cache
from itertools import combinations, product

from yam.rules import Difference, Solitaire


@cache
def outcomes(keep):
    """Each sorted throw that can follow a keep, with its chance."""
    thrown = Counter(tuple(sorted(keep + new)) for new in product(range(1, 7), repeat=5 - len(keep)))
    return [(dice, ways / 6 ** (5 - len(keep))) for dice, ways in thrown.items()]


@cache
def keeps_of(dice, sizes):
    return {keep for size in range(sizes) for keep in combinations(dice, size)}


def made(sheet):
    """The total, with the Plus or Moins of a difference that does not count yet."""
    waiting = [
        box for box in map(sheet.rules.box, sheet) if sheet.columns[box.column.name].difference is None
    ]
    return sheet.total + sum(
        box.column.weight * box.row.sign * sheet[box.name] for box in waiting if box.row.difference
    )


def what_matters(sheet):
    """Sheets that agree on this have the same points to come."""
    rules = sheet.rules
    usual = rules.difference == Difference()
    remembered = {
        (box.name, sheet[box.name])
        for box in map(rules.box, sheet)
        if box.row.is_yam or box.row.name == rules.difference.times or (box.row.difference and not usual)
    }
    grows = rules.bonus and rules.bonus.grows
    uppers = tuple(column.upper if grows else column.missing for column in sheet.columns.values())
    return frozenset(sheet), frozenset(remembered), uppers


class PlainSolver:
    def __init__(self):
        self._to_come = {}

    def expected(self, sheet):
        """The expected final total before a turn."""
        if sheet.finished:
            return sheet.total
        state = what_matters(sheet)
        if state not in self._to_come:
            self._to_come[state] = self._turn(sheet)[1]((), 1) - made(sheet)
        return self._to_come[state] + made(sheet)

    def options(self, position):
        """The expected final total of each box, by name, of each keep, by faces, and of each announcement."""
        dice = tuple(sorted(position.dice))
        return self._turn(position.sheet)[0](dice, position.throws, position.sec, position.announced)

    def written(self, position, box):
        return self.expected(position.write(box).sheet)

    def _turn(self, sheet):
        known = {}

        def written(position, box, points):
            key = box, points, len(set(position.dice)) == 1 and position.dice
            if key not in known:
                known[key] = self.written(position, box)
            return known[key]

        @cache
        def options(dice, throws, sec, announced=None):
            position = Solitaire(sheet, dice, throws, sec, announced)
            values = {box: written(position, box, points) for box, points in position.legal.items()}
            keeps = keeps_of(dice, 5 if position.can_hold else 1 if position.can_throw else 0)
            values |= {
                f"announce {box}": max(options(dice, 1, sec, box).values()) for box in position.announceable
            }
            return values | {keep: kept(keep, throws + 1, announced) for keep in keeps}

        @cache
        def best(throws, sec, announced):
            return {dice: max(options(dice, throws, sec, announced).values()) for dice, _ in outcomes(())}

        @cache
        def kept(keep, throws, announced=None):
            worth = best(throws, throws == 1 or (sheet.rules.sec == "all_five" and not keep), announced)
            return sum([chance * worth[dice] for dice, chance in outcomes(keep)])

        return options, kept
