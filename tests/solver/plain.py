"""The solver's slow twin: the best play by plain recursion, asking `yam.rules` what is legal."""

from collections import Counter
from functools import cache
from itertools import combinations, product

from yam.rules import Solitaire


@cache
def outcomes(keep):
    """Each sorted throw that can follow a keep, with its chance."""
    thrown = Counter(tuple(sorted(keep + new)) for new in product(range(1, 7), repeat=5 - len(keep)))
    return [(dice, ways / 6 ** (5 - len(keep))) for dice, ways in thrown.items()]


@cache
def keeps_of(dice, sizes):
    return {keep for size in range(sizes) for keep in combinations(dice, size)}


def made(sheet):
    signed = sum(sheet.rules.box(box).row.sign * points for box, points in sheet.items())
    return signed + sum(column.bonus for column in sheet.columns.values())


class PlainSolver:
    def __init__(self):
        self._to_come = {}

    def expected(self, sheet):
        """The expected final total before a turn."""
        if sheet.finished:
            return sheet.total
        state = frozenset(sheet), tuple(column.missing for column in sheet.columns.values())
        if state not in self._to_come:
            self._to_come[state] = self._turn(sheet)[1]((), 1) - made(sheet)
        return self._to_come[state] + made(sheet)

    def options(self, position):
        """The expected final total of each box, by name, and of each keep, by faces."""
        return self._turn(position.sheet)[0](tuple(sorted(position.dice)), position.throws, position.sec)

    def _turn(self, sheet):
        @cache
        def written(box, points):
            return self.expected(sheet.write(box, points))

        @cache
        def options(dice, throws, sec):
            position = Solitaire(sheet, dice, throws, sec)
            values = {box: written(box, points) for box, points in position.legal.items()}
            keeps = keeps_of(dice, 5 if position.can_hold else 1 if position.can_throw else 0)
            return values | {keep: kept(keep, throws + 1) for keep in keeps}

        @cache
        def best(throws, sec):
            return {dice: max(options(dice, throws, sec).values()) for dice, _ in outcomes(())}

        @cache
        def kept(keep, throws):
            worth = best(throws, throws == 1 or (sheet.rules.sec == "all_five" and not keep))
            return sum([chance * worth[dice] for dice, chance in outcomes(keep)])

        return options, kept
