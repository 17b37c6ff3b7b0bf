"""The network's slow twin, which reads whole sheets and multiplies whole matrices."""

import numpy as np

from yam.solver.networks.model import Network, input_size, zero_weights
from yam.solver.networks.outlook import outlooks_of
from yam.solver.states import state_of


def random_network(rules, seed=0):
    source, weights = np.random.default_rng(seed), zero_weights(rules, 64, 32)
    for matrix in weights:
        matrix[:] = source.normal(0, 0.15, matrix.shape)
    return Network(rules, weights, games=123, seed=seed)


def states_of(sheets):
    return tuple(map(np.vstack, zip(*map(state_of, sheets), strict=True)))


def inputs_of(sheet):
    rules, inputs = sheet.rules, []
    for column, outlook in zip(rules.columns, outlooks_of(rules), strict=True):
        is_open = [f"{column.name}.{row.name}" not in sheet for row in rules.rows]
        faces = {row.face for row, still in zip(rules.rows, is_open, strict=True) if still and row.face}
        score = sheet.columns[column.name]
        inputs += is_open
        inputs += list(outlook[sum(2 ** (face - 1) for face in faces), score.missing])
        inputs += [base ** sum(is_open) for base in (0, 0.5, 0.8)]
    inputs += [base**sheet.turns_left for base in (1, 0.5, 0.8, 0.93)]
    return np.array(inputs + [0] * (input_size(rules) - len(inputs)), np.float64)


def output_of(weights, inputs):
    def gated(sums):
        gates, values = np.split(sums, 2, axis=-1)
        return np.maximum(gates, 0) * values

    first, second, bias, output, shortcut = weights
    return gated(gated(inputs @ first) @ second + bias[0]) @ output[0] + inputs @ shortcut[0]
