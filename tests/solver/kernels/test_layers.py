import random

import numpy as np
import pytest

from tests.solver.plain_network import inputs_of, output_of, random_network, states_of
from tests.solver.samples import house, largest_rules, random_rules, random_sheet
from yam.rules import load_rules
from yam.solver.kernels.layers import CHUNK, add_gradient
from yam.solver.networks.model import zero_weights
from yam.solver.networks.outlook import outlooks_of
from yam.solver.states import FORBIDDEN, scoring_of

pytestmark = pytest.mark.slow

RULE_SETS = [
    load_rules("reines"),
    load_rules("sommes"),
    house(bonus=False),
    house(bonus={"points": 50, "threshold": 25}),
    largest_rules(),
    *(random_rules(random.Random(seed)) for seed in range(8)),
]


def plain_after(network, sheet):
    after = np.full((len(sheet.rules.boxes), 6), FORBIDDEN)
    for box in sheet.next_boxes:
        for count in range(6 if box.row.face else 1):
            written = sheet.write(box.name, count * box.row.face if box.row.face else box.row.worst_points)
            won = written.columns[box.column.name].bonus - sheet.columns[box.column.name].bonus
            guess = network.scale * output_of(network.weights, inputs_of(written))
            after[box.index, count:] = won + (0 if written.finished else guess)
    return after


@pytest.mark.parametrize("rules", RULE_SETS)
def test_values_by_difference_match_whole_sheets_through_plain_layers(rules):
    source, network, boxes = random.Random(1), random_network(rules), len(rules.boxes)
    sheets = [random_sheet(source, rules, max(1, left)) for left in (boxes, boxes // 2, boxes // 4, 2, 1)]
    expected = [plain_after(network, sheet) for sheet in sheets]
    np.testing.assert_allclose(network.after(*states_of(sheets)), expected, rtol=1e-4, atol=0.01)


def test_a_sheet_has_the_same_values_in_any_company():
    rules, source = load_rules("reines"), random.Random(2)
    network, sheets = random_network(rules), [random_sheet(source, rules, left) for left in range(1, 48)]
    alone = [network.after(*states_of([sheet]))[0] for sheet in sheets]
    np.testing.assert_array_equal(network.after(*states_of(sheets)), alone)


@pytest.mark.parametrize("rules", RULE_SETS[::4])
def test_the_gradient_matches_small_changes_of_each_matrix(rules):
    source, numbers = random.Random(3), np.random.default_rng(3)
    sheets = [random_sheet(source, rules, source.randint(1, len(rules.boxes))) for _ in range(2 * CHUNK)]
    weights, gradient = random_network(rules).weights, zero_weights(rules, 64, 32)
    inputs, targets = (
        np.array([inputs_of(sheet) for sheet in sheets]),
        numbers.random(len(sheets), np.float32),
    )
    add_gradient(scoring_of(rules).faces, outlooks_of(rules), weights, *states_of(sheets), targets, gradient)

    def loss(moved, change):
        matrices = [matrix + change if at == moved else matrix for at, matrix in enumerate(weights)]
        return np.sum((output_of(matrices, inputs) - targets) ** 2) / 2

    for at, slopes in enumerate(gradient):
        for change in numbers.normal(0, 1e-8, (3, *slopes.shape)):
            assert np.sum(slopes * change) == pytest.approx(
                (loss(at, change) - loss(at, -change)) / 2, rel=1e-3
            )
