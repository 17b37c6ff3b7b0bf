import random

import numpy as np
import pytest

from tests.solver.samples import house, random_rules, random_sheet
from yam.rules import load_rules
from yam.solver import solve
from yam.solver.column_sum import ColumnSum, column_sum
from yam.solver.states import FORBIDDEN, banked, start, state_of

pytestmark = pytest.mark.slow


def test_the_sum_adds_the_optimum_of_each_column_alone():
    rules = load_rules()
    assert column_sum(rules).future(*start(rules)) == pytest.approx(188.429035 + 2 * 88.232325 + 80.145056)


def test_a_column_that_is_too_large_is_cut_and_loses_a_little(monkeypatch):
    monkeypatch.setattr("yam.solver.column_sum._STATES_PER_TABLE", 200_000)
    rules = house("yatzy")
    assert 200 < ColumnSum(rules).future(*start(rules))[0] < solve(rules, cache=False).expected - 1


@pytest.mark.parametrize("seed", range(10))
def test_changes_are_what_each_write_does_to_the_sum(seed):
    source = random.Random(seed)
    rules = random_rules(source)
    tables = column_sum(rules)
    sheets = [random_sheet(source, rules, source.randint(1, len(rules.boxes))) for _ in range(3)]
    batch = map(np.vstack, zip(*map(state_of, sheets), strict=True))

    def worth(sheet):
        return banked(sheet) + tables.future(*state_of(sheet))[0]

    for sheet, changes in zip(sheets, tables.changes(*batch), strict=True):
        wanted = np.full(changes.shape, FORBIDDEN)
        for box in sheet.next_boxes:
            for count in range(6):
                points = count * box.row.face if box.row.face else box.row.worst_points
                after = worth(sheet.write(box.name, points)) - box.row.sign * points
                wanted[box.index, count] = after - worth(sheet)
        np.testing.assert_allclose(changes, wanted, atol=0.001)
