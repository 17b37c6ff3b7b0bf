from itertools import product

import pytest

from tests.solver.plain import outcomes
from yam.rules import load_rules
from yam.rules.dice import DISTINCT_THROWS
from yam.solver.multisets import FIRST_THROW, KEEPS, WAYS, keeps_of, throw_index
from yam.solver.turn import CHANCES


def test_there_are_462_keeps_ending_with_the_252_throws():
    assert len(set(KEEPS)) == 462
    assert KEEPS[FIRST_THROW:] == DISTINCT_THROWS


def test_ways_count_the_ordered_throws():
    counted = [0] * 252
    for dice in product(range(1, 7), repeat=5):
        counted[throw_index(dice)] += 1
    assert WAYS.tolist() == counted


@pytest.mark.parametrize(("row", "ways"), [("yam", 6), ("carre", 156), ("full", 300), ("suite", 240)])
def test_figures_have_their_known_frequency(row, ways):
    scores = load_rules().row(row).scores
    assert sum(WAYS[throw] for throw, dice in enumerate(DISTINCT_THROWS) if scores[dice]) == ways


def test_each_distinct_keep_comes_once_and_never_all_five():
    keeps = [KEEPS[keep] for keep in keeps_of(throw_index((2, 6, 2, 2, 2)))]
    assert keeps == [(), (2,), (6,), (2, 2), (2, 6), (2, 2, 2), (2, 2, 6), (2, 2, 2, 2), (2, 2, 2, 6)]


def test_chances_match_plain_counting():
    for keep, chances in zip(KEEPS, CHANCES.tolist(), strict=False):
        possible = {dice: chance for dice, chance in zip(DISTINCT_THROWS, chances, strict=True) if chance}
        assert possible == pytest.approx(dict(outcomes(keep)))
