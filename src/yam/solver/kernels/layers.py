"""The network's arithmetic: two gated layers and a linear shortcut.

A gated layer computes twice its width, and gives `max(first half, 0) * second half`.
"""

from typing import NamedTuple

import numpy as np

from yam.solver.kernels import features
from yam.solver.kernels.features import ROW, SHEET, WRITE_FIELDS, Outlooks
from yam.solver.kernels.jit import as_float, as_int, kernel, subroutine
from yam.solver.kernels.matrices import TILE_ROWS, add_product, add_transposed_product
from yam.solver.kernels.vectors import LANES, fma, load, maximum, scratch, splat, store, total, where_positive
from yam.solver.states import FORBIDDEN, Floats, Ints, Scoring

CHUNK = 32
"""Sheets go through the layers this many at a time, which keeps them in the processor's cache."""


class Weights(NamedTuple):
    first: Floats
    """`[input, 2 * width]`"""
    second: Floats
    """`[width, 2 * second width]`"""
    bias: Floats
    """`[1, 2 * second width]`"""
    output: Floats
    """`[1, second width]`"""
    shortcut: Floats
    """`[1, input]`"""


@subroutine
def _gate(sums: Floats, gated: Floats) -> None:
    rows, width = gated.shape
    for row in range(rows):
        for unit in range(0, width, LANES):
            at = 2 * row * width + unit
            store(gated, row * width + unit, maximum(load(sums, at), splat(0)) * load(sums, at + width))


@subroutine
def _ungate(sums: Floats, slopes: Floats) -> None:
    """Replace each of `sums` by the loss's slope along it, given the slopes along the gated units."""
    rows, width = slopes.shape
    for row in range(rows):
        for unit in range(0, width, LANES):
            at = 2 * row * width + unit
            gate, slope = load(sums, at), load(slopes, row * width + unit)
            store(sums, at, where_positive(gate, slope * load(sums, at + width), splat(0)))
            store(sums, at + width, slope * maximum(gate, splat(0)))


@subroutine
def _dot(matrix: Floats, row: int, vector: Floats) -> float:
    width, sums = vector.size, splat(0)
    for at in range(0, width, LANES):
        sums = fma(load(matrix, row * width + at), load(vector, at), sums)
    return total(sums)


@subroutine
def _add_scaled(matrix: Floats, row: int, factor: float, vector: Floats) -> None:
    width = vector.size
    for at in range(0, width, LANES):
        store(vector, at, fma(load(matrix, row * width + at), splat(factor), load(vector, at)))


@subroutine
def _forward(weights: Weights, sums: Floats, hidden: Floats, top_sums: Floats, top: Floats) -> None:
    """From the first layer's sums to the second layer's units."""
    _gate(sums, hidden)
    bias = weights.bias
    for row in range(len(sums)):
        for at in range(0, bias.size, LANES):
            store(top_sums, row * bias.size + at, load(bias, at))
    add_product(hidden, weights.second, top_sums)
    _gate(top_sums, top)


@subroutine
def _buffers(weights: Weights) -> tuple[Floats, Floats, Floats, Floats]:
    width, top, rows = len(weights.second), weights.output.size, as_int(CHUNK)
    return scratch(rows, 2 * width), scratch(rows, width), scratch(rows, 2 * top), scratch(rows, top)


@subroutine
def _value_column(
    scoring: Scoring, outlooks: Outlooks, weights: Weights, column: int, shared: Floats, writes: Ints,
    values: Floats,
) -> None:  # fmt: skip
    """The value of each write. The caller adds what the shortcut gives for the sheet before the write.

    `shared[sheet]` holds the first layer's sums before any write.
    """
    sums, hidden, top_sums, top = _buffers(weights)
    height, size = len(scoring.faces), outlooks.summary_size
    changes, block = scratch(as_int(CHUNK), size), column * (height + size)
    first, shortcut, output, width = weights.first, weights.shortcut, weights.output, shared.shape[1]
    summary = block + height
    for start in range(0, len(writes), CHUNK):
        count = min(CHUNK, len(writes) - start)
        rows = count + -count % TILE_ROWS
        features.encode_changes(scoring, outlooks, column, writes[start : start + count], changes)
        for at in range(count):
            sheet, flag = writes[start + at, SHEET] * width, (block + writes[start + at, ROW]) * width
            for unit in range(0, width, LANES):
                store(sums, at * width + unit, load(shared, sheet + unit) - load(first, flag + unit))
        add_product(changes, first[summary : summary + size], sums[:rows])
        _forward(weights, sums[:rows], hidden[:rows], top_sums[:rows], top[:rows])
        for at in range(count):
            value = _dot(top, at, output) - shortcut[0, block + writes[start + at, ROW]]
            for i in range(size):
                value += changes[at, i] * shortcut[0, summary + i]
            values[start + at] = value


@kernel
def value_writes(
    scoring: Scoring,
    outlooks: Outlooks,
    weights: Weights,
    scale: float,
    open: Ints,
    memo: Ints,
    after: Floats,
) -> None:
    """See `Valuer.after`. A write changes one column, so the first layer only adds that change."""
    (sheets, columns), height, outcomes = open.shape, len(scoring.faces), after.shape[2]
    rows = sheets + -sheets % TILE_ROWS
    inputs, shared = scratch(rows, len(weights.first)), scratch(rows, weights.first.shape[1])
    features.encode(scoring, outlooks, open, memo, as_int(1), inputs)
    add_product(inputs, weights.first, shared)
    writes = np.empty((sheets * height * outcomes, WRITE_FIELDS), np.int32)
    places, values = np.empty((sheets, height, outcomes), np.int32), np.empty(len(writes), np.float32)
    for column in range(columns):
        found = features.list_writes(scoring, column, open, memo, writes, places, after)
        _value_column(scoring, outlooks, weights, column, shared, writes[:found], values)
        for sheet in range(sheets):
            turns, linear = 0, _dot(inputs, sheet, weights.shortcut)
            for other in range(columns):
                turns += features.count_rows(open[sheet, other])
            for row in range(height):
                for outcome in range(outcomes):
                    place, box = places[sheet, row, outcome], column * height + row
                    if place < 0:
                        after[sheet, box, outcome] = FORBIDDEN
                    elif turns > 1:
                        after[sheet, box, outcome] += scale * (linear + values[place])


@kernel
def add_gradient(
    scoring: Scoring, outlooks: Outlooks, weights: Weights, open: Ints, memo: Ints, targets: Floats,
    into: Weights,
) -> None:  # fmt: skip
    """Add the slopes of half the squared error `into` a gradient.

    The sheets come in whole chunks, and the targets in units of the network's scale.
    """
    sums, hidden, top_sums, top = _buffers(weights)
    inputs = scratch(as_int(CHUNK), len(weights.first))
    width, top_width = weights.second.shape
    backwards = scratch(top_width, width)
    for unit in range(width):
        for at in range(top_width):
            backwards[at, unit] = weights.second[unit, at]
    for start in range(0, len(targets), CHUNK):
        end = start + CHUNK
        features.encode(scoring, outlooks, open[start:end], memo[start:end], as_int(0), inputs)
        sums.fill(0)
        add_product(inputs, weights.first, sums)
        _forward(weights, sums, hidden, top_sums, top)
        for at in range(CHUNK):
            error = _dot(top, at, weights.output) + _dot(inputs, at, weights.shortcut) - targets[start + at]
            _add_scaled(inputs, at, error, into.shortcut)
            _add_scaled(top, at, error, into.output)
            for unit in range(top.shape[1]):
                top[at, unit] = error * weights.output[0, unit]
        _ungate(top_sums, top)
        for at in range(CHUNK):
            _add_scaled(top_sums, at, as_float(1), into.bias)
        add_transposed_product(hidden, top_sums, into.second)
        hidden.fill(0)
        add_product(top_sums, backwards, hidden)
        _ungate(sums, hidden)
        add_transposed_product(inputs, sums, into.first)
