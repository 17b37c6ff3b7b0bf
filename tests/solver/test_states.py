import random

import numpy as np
import pytest

from tests.solver.samples import random_rules
from yam.rules import Sheet, load_rules
from yam.solver.states import advance, banked, start, state_of


@pytest.mark.parametrize("seed", range(20))
def test_arrays_follow_the_sheet_through_a_game(seed):
    source = random.Random(seed)
    rules = random_rules(source) if seed else load_rules()
    sheet, state = Sheet(rules), start(rules)
    while not sheet.finished:
        box = source.choice(sheet.next_boxes)
        points = source.choice(box.row.possible_points)
        sheet = sheet.write(box.name, points)
        state = advance(rules, *state, np.array([box.index], np.int32), np.array([points], np.int32))
        np.testing.assert_array_equal(state, state_of(sheet))
    assert banked(sheet) == sheet.total


def test_moins_is_banked_without_waiting_for_plus():
    assert banked(Sheet(load_rules(), {"libre.moins": 8, "libre.6": 18})) == 10
