import random

import numpy as np
import pytest

from tests.families import family_rules
from tests.solver.plain_network import inputs_of, output_of, random_network, states_of
from tests.solver.samples import house, largest_rules, random_rules, random_sheet
from yam.rules import Solitaire, load_rules
from yam.rules.dice import DISTINCT_THROWS
from yam.solver.kernels.layers import CHUNK, add_gradient
from yam.solver.networks.model import zero_weights
from yam.solver.networks.outlook import outlooks_of
from yam.solver.states import FORBIDDEN, banked, scoring_of

pytestmark = pytest.mark.slow

RULE_SETS = [
    load_rules("reines"),
    load_rules("sommes"),
    house(bonus=False),
    house(bonus={"points": 50, "threshold": 25}),
    largest_rules(),
    *(random_rules(random.Random(seed)) for seed in range(4)),
    load_rules("yamb"),
    load_rules("americain"),
    *(family_rules(random.Random(seed)) for seed in range(8)),
]


def plain_writes(network, sheet):
    """`{(box, outcome): after}`, for one throw of each outcome."""
    scoring, found = scoring_of(sheet.rules), {}
    for box in sheet.rules.boxes:
        for throw in np.unique(scoring.outcomes[box.index], return_index=True)[1]:
            position, after = Solitaire(sheet, DISTINCT_THROWS[throw], 1, True), FORBIDDEN
            if box.name in position.legal:
                written = position.write(box.name).sheet
                after = banked(written) - banked(sheet) - scoring.points[box.index, throw]
                after += (
                    0 if written.finished else network.scale * output_of(network.weights, inputs_of(written))
                )
            found[box.index, scoring.outcomes[box.index, throw]] = after
    return found


@pytest.mark.parametrize("rules", RULE_SETS)
def test_values_by_difference_match_whole_sheets_through_plain_layers(rules):
    source, network, boxes = random.Random(1), random_network(rules), len(rules.boxes)
    sheets = [random_sheet(source, rules, max(1, left)) for left in (min(boxes, 24), boxes // 4, 2, 1)]
    for sheet, after in zip(sheets, network.after(*states_of(sheets)), strict=True):
        expected = plain_writes(network, sheet)
        assert {write: after[write] for write in expected} == pytest.approx(expected, rel=1e-4, abs=0.01)


def test_a_sheet_has_the_same_values_in_any_company():
    rules, source = load_rules("reines"), random.Random(2)
    network, sheets = random_network(rules), [random_sheet(source, rules, left) for left in range(1, 48)]
    alone = [network.after(*states_of([sheet]))[0] for sheet in sheets]
    np.testing.assert_array_equal(network.after(*states_of(sheets)), alone)


@pytest.mark.parametrize("rules", RULE_SETS[:10:3])
def test_the_gradient_matches_small_changes_of_each_matrix(rules):
    source, numbers = random.Random(3), np.random.default_rng(3)
    sheets = [random_sheet(source, rules, source.randint(1, len(rules.boxes))) for _ in range(2 * CHUNK)]
    weights, gradient = random_network(rules).weights, zero_weights(rules, 64, 32)
    inputs, targets = (
        np.array([inputs_of(sheet) for sheet in sheets]),
        numbers.random(len(sheets), np.float32),
    )
    add_gradient(scoring_of(rules), outlooks_of(rules), weights, *states_of(sheets), targets, gradient)

    def loss(moved, change):
        matrices = [matrix + change if at == moved else matrix for at, matrix in enumerate(weights)]
        return np.sum((output_of(matrices, inputs) - targets) ** 2) / 2

    for at, slopes in enumerate(gradient):
        for change in numbers.normal(0, 1e-8, (3, *slopes.shape)):
            assert np.sum(slopes * change) == pytest.approx(
                (loss(at, change) - loss(at, -change)) / 2, rel=1e-3
            )
