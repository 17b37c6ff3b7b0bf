"""The networks that come with Yam."""

import random

import numpy as np
import pytest

from tests.solver.samples import random_sheet
from yam.rules import load_rules
from yam.solver import simulate, solve
from yam.solver.exact.spaces import parts_from
from yam.solver.exact.tables import ValueTable
from yam.solver.networks.files import find_network
from yam.solver.simulation.solo import measure
from yam.solver.states import state_of
from yam.solver.turn import Turn
from yam.solver.values.valuers import valuer_for

pytestmark = pytest.mark.slow

FLOORS = {"reines": 690.4, "complexe": 676.55, "sommes": 913.2, "cinq": 1142.9, "yamb": 1135.4}


@pytest.mark.parametrize("name", FLOORS)
def test_strength(name):
    result = simulate(load_rules(name), 512, seed=1)
    assert result.adjusted_mean > FLOORS[name]
    assert result.adjusted_stderr < 0.1
    assert abs(result.mean - result.adjusted_mean) < 4 * result.stderr


@pytest.mark.parametrize("name", ["simple", "classique", "yatzy", "americain"])
def test_one_column_has_a_network_near_the_optimum_but_is_advised_exactly(name):
    rules = load_rules(name)
    mean = measure(rules, find_network(rules), 512, seed=1).adjusted_mean
    assert mean == pytest.approx(solve(rules).expected, abs=0.2 if rules.joker else 0.1)
    assert valuer_for(rules).method == "exact"


@pytest.mark.parametrize("name", FLOORS)
def test_endgames_of_sheets_filled_at_random_are_near_their_exact_value(name):
    rules, source, errors = load_rules(name), random.Random(1), []
    for _ in range(20):
        state = state_of(random_sheet(source, rules, 6))
        exact = ValueTable(rules, parts_from(rules, *state)).fill().future(*state)[0]
        errors.append(Turn(rules, find_network(rules).after(*state)[0]).expected - exact)
    assert np.abs(errors).mean() < (1 if rules.difference.times else 0.5)
