"""The kernel that fills an exact table: one whole turn, for sixteen states at a time.

A table is `values[outer, inner]`. The sixteen states of a block share their outer state, so an outer move
reads one vector, and an inner move gathers sixteen values from the same line of the table.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yam.rules.dice import DICE_COUNT, DISTINCT_THROWS, THROWS_PER_TURN
from yam.solver.kernels.jit import as_int, kernel, subroutine
from yam.solver.kernels.passes import THROWS, average_keeps, choose_keeps, link, pack, take_better
from yam.solver.kernels.slots import FIRST_AIM, PLAIN, SEC, Places, Slots
from yam.solver.kernels.vectors import (
    LANES,
    Vector,
    fma,
    gather,
    load,
    maximum,
    scratch,
    splat,
    store,
    where_positive,
)
from yam.solver.mechanisms.writing import tied_write
from yam.solver.multisets import KEEP_COUNT, THROW_COUNT, WAYS
from yam.solver.states import (
    AS_JOKER,
    COUNTS,
    FIVE_ALIKE,
    FORBIDDEN,
    OWN,
    POINTS,
    Floats,
    Indexes,
    Ints,
    Scoring,
)

_SHOWN = np.array(
    [pack((face - 1) * COUNTS + dice.count(face) for face in dice) for dice in DISTINCT_THROWS], np.int64
)
"""`[throw]`: the slot of each die's face."""
_CHANCE = (WAYS / WAYS.sum()).astype(np.float32)
_FIVE_ALIKE = np.array(FIVE_ALIKE)


class OuterMoves(NamedTuple):
    """A write is `box * width + outcome`. A gain holds the bonus and the least points, or is FORBIDDEN."""

    writes: Places
    """`[move]`"""
    following: Indexes
    """`[line, move]`, like `gains`."""
    gains: Floats
    states: Ints
    """`[line, column]`: its share of `open` and `memo`."""


class InnerMoves(NamedTuple):
    first: Ints
    """`[block]`: where its moves start."""
    writes: Places
    following: NDArray[np.uint16]
    """`[move, lane]`, like `gains`."""
    gains: Floats
    states: Ints
    """`[place in a line, column]`"""


@kernel
def sweep(
    values: Floats, lines: Indexes, outer: OuterMoves, inner: InnerMoves, scoring: Scoring, slots: Slots
) -> None:
    """Fill these lines of the table."""
    width, outer_count, lanes = values.shape[1], len(outer.writes), as_int(LANES)
    # The other area is for sec throws, then for each announced box.
    main, other = scratch(as_int(KEEP_COUNT), lanes), scratch(as_int(KEEP_COUNT), lanes)
    best, gains = scratch(len(slots.floors), lanes), scratch(as_int(1), lanes)
    best.fill(FORBIDDEN)
    # Whether some lane can write each slot, and each group.
    used, groups = np.zeros(len(slots.floors), np.bool), np.zeros(len(slots.groups), np.bool)
    further_yams = scoring.joker.yam != 0
    for line in range(len(lines)):
        start = lines[line] * width
        for block in range(width // LANES):
            base, first = splat(FORBIDDEN), inner.first[block]
            for move in range(outer_count + inner.first[block + 1] - first):
                if move >= outer_count:
                    entry = first + move - outer_count
                    write = inner.writes[entry]
                    value = gather(values, start, inner.following, entry * LANES)
                    value += load(inner.gains, entry * LANES)
                elif outer.gains[line, move] > FORBIDDEN / 2:
                    write = outer.writes[move]
                    value = load(values, outer.following[line, move] * width + block * LANES)
                    value += splat(outer.gains[line, move])
                else:
                    continue
                if slots.tied[write]:
                    _tied_gains(scoring, as_int(write), outer.states, line, inner.states, block, gains)
                    value += load(gains, 0)
                base, slot = maximum(base, value), slots.of_write[write]
                used[slot] = groups[slots.group_of[slot]] = True
                store(best, slot * LANES, maximum(load(best, slot * LANES), value))

            # Counting from `base` keeps the numbers small, and with them the rounding of float32.
            _write(main, as_int(PLAIN), best, used, base, slots, further_yams)
            if groups[SEC]:
                _write(other, as_int(SEC), best, used, base, slots, further_yams)
            for _ in range(THROWS_PER_TURN - 1):
                average_keeps(main)
                if groups[SEC] and scoring.all_five:
                    store(main, 0, _throw_all(main, other))
                choose_keeps(main)
            if groups[SEC]:
                take_better(main, other, main)
            for group in range(FIRST_AIM, len(slots.groups) - 1):
                if groups[group]:
                    _write(other, group, best, used, base, slots, further_yams)
                    for _ in range(THROWS_PER_TURN - 1):
                        average_keeps(other)
                        choose_keeps(other)
                    take_better(main, other, main)
                groups[group] = False
            groups[SEC] = False
            value = where_positive(base - splat(FORBIDDEN / 2), base + _throw_all(main, main), splat(0))
            store(values, start + block * LANES, value)


@subroutine
def _tied_gains(
    scoring: Scoring, write: int, outer: Ints, line: int, inner: Ints, block: int, gains: Floats
) -> None:
    box, outcome = divmod(write, scoring.writes.shape[1])
    column, row = divmod(box, len(scoring.faces))
    points, as_joker = scoring.writes[row, outcome, POINTS], scoring.writes[row, outcome, AS_JOKER]
    own, weight = scoring.writes[row, outcome, OWN], scoring.weights[column]
    for lane in range(LANES):
        open = outer[line, column, 0] | inner[block * LANES + lane, column, 0]
        memo = outer[line, column, 1] | inner[block * LANES + lane, column, 1]
        legal, _, gain = tied_write(
            scoring.difference, scoring.joker, open, memo, 1 << row, points, as_joker, own
        )
        gains[0, lane] = weight * gain if legal else FORBIDDEN


@subroutine
def _write(
    area: Floats, group: int, best: Floats, used: NDArray[np.bool], base: Vector, slots: Slots,
    further_yams: bool,
) -> None:  # fmt: skip
    """Give each throw its best write in a group, and leave the group's slots empty."""
    first, end, floor = slots.groups[group], slots.groups[group + 1], splat(FORBIDDEN)
    for slot in range(first, end):
        value = load(best, slot * LANES) - base
        store(best, slot * LANES, value)
        if slots.floors[slot]:
            floor = maximum(floor, value)
    if group < FIRST_AIM:
        by_face = best[first:]
        for throw in range(THROW_COUNT):
            value, links = floor, _SHOWN[throw]
            for die in range(DICE_COUNT):
                value = maximum(value, load(by_face, link(links, die)))
            store(area, THROWS + throw * LANES, value)
    else:
        for throw in range(THROW_COUNT):
            store(area, THROWS + throw * LANES, floor)
    if further_yams:
        for face in range(len(_FIVE_ALIKE)):
            store(area, THROWS + _FIVE_ALIKE[face] * LANES, splat(FORBIDDEN))
    for slot in range(first, end):
        if used[slot]:
            value, used[slot] = load(best, slot * LANES), False
            for entry in range(slots.first[slot], slots.first[slot + 1]):
                at = THROWS + slots.throws[entry]
                store(area, at, maximum(load(area, at), value + splat(slots.extra[entry])))
        store(best, slot * LANES, splat(FORBIDDEN))


@subroutine
def _throw_all(area: Floats, other: Floats) -> Vector:
    """The mean over a throw of all five dice, each worth the better of two areas."""
    # Three sums in rotation, so that none waits for its previous term.
    first = second = third = splat(0)
    for throw in range(THROW_COUNT):
        best = maximum(load(area, THROWS + throw * LANES), load(other, THROWS + throw * LANES))
        first, second, third = second, third, fma(best, splat(_CHANCE[throw]), first)
    return first + second + third
