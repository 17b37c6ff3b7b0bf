"""The network's slow twin, which reads whole sheets and multiplies whole matrices."""

import numpy as np

from yam.solver.mechanisms.bonus import missing_of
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


def difference_inputs(sheet, column):
    rules, outlooks = sheet.rules, outlooks_of(sheet.rules)
    if not outlooks.factors.size or sheet.columns[column.name].difference is not None:
        return [0] * outlooks.factors.shape[1]
    sides = {row.difference: sheet.get(f"{column.name}.{row.name}") for row in rules.rows}
    plus, minus = sides["plus"], sides["minus"]
    gap = (plus or 0) - (minus or 0)
    gap = gap if None in (plus, minus) else rules.difference.worth(gap)
    factor = sheet.get(f"{column.name}.{rules.difference.times}", -1)
    return list(outlooks.factors[1 + factor] * outlooks.gaps[int(plus is None), int(minus is None), gap])


def inputs_of(sheet):
    rules, inputs = sheet.rules, []
    for column, outlook in zip(rules.columns, outlooks_of(rules).bonus, strict=True):
        is_open = [f"{column.name}.{row.name}" not in sheet for row in rules.rows]
        faces = {row.face for row, still in zip(rules.rows, is_open, strict=True) if still and row.face}
        score = sheet.columns[column.name]
        inputs += is_open
        inputs += list(
            outlook[sum(2 ** (face - 1) for face in faces), missing_of(rules.bonus, score.upper, sum(faces))]
        )
        inputs += [base ** sum(is_open) for base in (0, 0.5, 0.8)]
        inputs += difference_inputs(sheet, column)
        inputs += [bool(sheet.get(rules.yam_box.name))] if rules.extra_yam else []
    inputs += [base**sheet.turns_left for base in (1, 0.5, 0.8, 0.93)]
    return np.array(inputs + [0] * (input_size(rules) - len(inputs)), np.float64)


def output_of(weights, inputs):
    def gated(sums):
        gates, values = np.split(sums, 2, axis=-1)
        return np.maximum(gates, 0) * values

    first, second, bias, output, shortcut = weights
    return gated(gated(inputs @ first) @ second + bias[0]) @ output[0] + inputs @ shortcut[0]
