import random

import numpy as np
import pytest

from tests.families import family_rules
from tests.solver.samples import house, random_rules, random_sheet
from yam.rules import Solitaire, load_rules
from yam.rules.dice import DISTINCT_THROWS
from yam.solver import solve
from yam.solver.states import FORBIDDEN, banked, scoring_of, start, state_of
from yam.solver.values.column_sum import ColumnSum, column_sum

pytestmark = pytest.mark.slow


def test_the_sum_adds_the_optimum_of_each_column_alone():
    rules = load_rules()
    assert column_sum(rules).future(*start(rules)) == pytest.approx(188.429035 + 2 * 88.232325 + 80.145056)


def test_a_column_that_is_too_large_is_cut_and_loses_a_little(monkeypatch):
    monkeypatch.setattr("yam.solver.values.column_sum._STATES_PER_TABLE", 200_000)
    rules = house("yatzy")
    assert 200 < ColumnSum(rules).future(*start(rules))[0] < solve(rules, cache=False).expected - 1


@pytest.mark.parametrize("seed", range(16))
def test_changes_are_what_each_write_does_to_the_sum(seed):
    source = random.Random(seed)
    rules = family_rules(source) if seed % 4 else random_rules(source)
    tables, scoring = column_sum(rules), scoring_of(rules)
    sheets = [random_sheet(source, rules, source.randint(1, len(rules.boxes))) for _ in range(3)]
    batch = map(np.vstack, zip(*map(state_of, sheets), strict=True))

    def worth(sheet):
        return banked(sheet) + tables.future(*state_of(sheet))[0]

    for sheet, changes in zip(sheets, tables.changes(*batch), strict=True):
        for box in rules.boxes:
            for outcome, throw in zip(
                *np.unique(scoring.outcomes[box.index], return_index=True), strict=True
            ):
                position, wanted = Solitaire(sheet, DISTINCT_THROWS[throw], 1, True), FORBIDDEN
                if box.name in position.legal:
                    wanted = (
                        worth(position.write(box.name).sheet)
                        - worth(sheet)
                        - scoring.points[box.index, throw]
                    )
                assert changes[box.index, outcome] == pytest.approx(wanted, abs=0.002)
