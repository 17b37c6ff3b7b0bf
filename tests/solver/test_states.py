import random

import numpy as np
import pytest

from tests.families import family_rules
from tests.solver.samples import random_rules
from yam.rules import Sheet, Solitaire, load_rules, roll
from yam.solver.multisets import throw_index
from yam.solver.states import FORBIDDEN, advance, banked, follow, scoring_of, start, state_of


@pytest.mark.parametrize("seed", range(60))
def test_arrays_follow_the_sheet_through_a_game(seed):
    source = random.Random(seed)
    rules = family_rules(source) if seed % 4 else random_rules(source)
    sheet, state, scoring = Sheet(rules), start(rules), scoring_of(rules)
    while not sheet.finished:
        dice = roll(source) if source.random() < 0.6 else (source.randint(1, 6),) * 5
        position, throw = Solitaire.at(sheet, dice, 1), throw_index(dice)
        memos, gains = (
            moves[0, range(len(rules.boxes)), scoring.outcomes[:, throw]] for moves in follow(rules, *state)
        )
        assert [box.name for box in rules.boxes if gains[box.index] > FORBIDDEN] == list(position.legal)
        box = rules.box(source.choice(list(position.legal)))
        before, sheet = banked(sheet), position.write(box.name).sheet
        *state, gain = advance(rules, *state, np.array([box.index]), scoring.outcomes[[box.index], throw])
        np.testing.assert_array_equal(state, state_of(sheet))
        assert memos[box.index] == state[1][0, rules.columns.index(box.column)]
        assert gains[box.index] == gain == banked(sheet) - before - scoring.points[box.index, throw]
    assert banked(sheet) == sheet.total


def test_moins_is_banked_without_waiting_for_plus():
    assert banked(Sheet(load_rules(), {"libre.moins": 8, "libre.6": 18})) == 10
