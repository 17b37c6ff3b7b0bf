"""The kernel that fills an exact table: one whole turn, for sixteen states at a time.

A table is `values[outer, inner]`. The sixteen states of a block share their outer state, so an outer move
reads one vector, and an inner move gathers sixteen values from the same line of the table.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yam.rules.dice import DICE_COUNT, DISTINCT_THROWS, THROWS_PER_TURN
from yam.solver.kernels.jit import as_int, kernel, subroutine
from yam.solver.kernels.passes import AREA, THROWS, average_keeps, choose_keeps, link, pack, take_better
from yam.solver.kernels.slots import FIRST_AIM, PLAIN, SEC, Slots
from yam.solver.kernels.vectors import (
    LANES,
    Vector,
    aligned_zeros,
    fma,
    gather,
    load,
    maximum,
    splat,
    store,
    where_positive,
)
from yam.solver.mechanisms.writing import tied_write
from yam.solver.multisets import THROW_COUNT, WAYS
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

# The work array holds an area for any throw, one for sec throws and then for announced boxes, one vector of
# gains, and one for each slot.
_OTHER = AREA
_GAINS = 2 * AREA
_SLOTS = _GAINS + LANES

_SHOWN = np.array(
    [pack((face - 1) * COUNTS + dice.count(face) for face in dice) for dice in DISTINCT_THROWS], np.int64
)
"""`[throw]`: the slot of each die's face."""
_CHANCE = (WAYS / WAYS.sum()).astype(np.float32)
_FIVE_ALIKE = np.array(FIVE_ALIKE)


class OuterMoves(NamedTuple):
    """A write is `box * width + outcome`. A gain holds the bonus and the least points, or is FORBIDDEN."""

    writes: Ints
    """`[move]`"""
    following: Indexes
    """`[line, move]`, like `gains`."""
    gains: Floats
    states: Ints
    """`[line, column]`: its share of `open` and `memo`."""


class InnerMoves(NamedTuple):
    first: Ints
    """`[block]`: where its moves start."""
    writes: Ints
    following: NDArray[np.uint16]
    """`[move, lane]`, like `gains`."""
    gains: Floats
    states: Ints
    """`[place in a line, column]`"""


def work_area(slots: Slots) -> Floats:
    work = aligned_zeros(_SLOTS // LANES + len(slots.floors), LANES)
    work.fill(FORBIDDEN)
    return work


@kernel
def sweep(
    values: Floats, lines: Indexes, outer: OuterMoves, inner: InnerMoves, scoring: Scoring, slots: Slots,
    work: Floats,
) -> None:  # fmt: skip
    """Fill these lines of the table."""
    width, outer_count, main, other = values.shape[1], len(outer.writes), as_int(0), as_int(_OTHER)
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
                    value += _tied_gains(scoring, write, outer.states, line, inner.states, block, work)
                base, slot = maximum(base, value), slots.of_write[write]
                used[slot] = groups[slots.group_of[slot]] = True
                store(work, _SLOTS + slot * LANES, maximum(load(work, _SLOTS + slot * LANES), value))

            # Counting from `base` keeps the numbers small, and with them the rounding of float32.
            _write(work, main, as_int(PLAIN), used, base, slots, further_yams)
            sec = other if groups[SEC] else main
            if sec:
                _write(work, sec, as_int(SEC), used, base, slots, further_yams)
            _rethrow(work, main, sec if scoring.all_five else main)
            for group in range(FIRST_AIM, len(slots.groups) - 1):
                if groups[group]:
                    take_better(work, main, sec, main)
                    sec, groups[group] = other, False
                    _write(work, other, group, used, base, slots, further_yams)
                    _rethrow(work, other, other)
            groups[SEC] = False
            value = where_positive(base - splat(FORBIDDEN / 2), base + _throw_all(work, sec), splat(0))
            store(values, start + block * LANES, value)


@subroutine
def _tied_gains(
    scoring: Scoring, write: int, outer: Ints, line: int, inner: Ints, block: int, work: Floats
) -> Vector:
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
        work[_GAINS // LANES, lane] = weight * gain if legal else FORBIDDEN
    return load(work, _GAINS)


@subroutine
def _write(
    work: Floats,
    area: int,
    group: int,
    used: NDArray[np.bool],
    base: Vector,
    slots: Slots,
    further_yams: bool,
) -> None:
    """Give each throw its best write in a group, and leave the group's slots empty."""
    throws, first, end = area + THROWS, np.uint32(slots.groups[group]), np.uint32(slots.groups[group + 1])
    floor = splat(FORBIDDEN)
    for slot in range(first, end):
        value = load(work, _SLOTS + slot * LANES) - base
        # A lane with no move at all has FORBIDDEN for a base, and is thrown away.
        store(work, _SLOTS + slot * LANES, value)
        if slots.floors[slot]:
            floor = maximum(floor, value)
    if group < FIRST_AIM:
        for throw in range(THROW_COUNT):
            best, links = floor, _SHOWN[throw]
            for die in range(DICE_COUNT):
                best = maximum(best, load(work, _SLOTS + first * LANES + link(links, die)))
            store(work, throws + throw * LANES, best)
    else:
        for throw in range(THROW_COUNT):
            store(work, throws + throw * LANES, floor)
    if further_yams:
        for throw in _FIVE_ALIKE:
            store(work, throws + throw * LANES, splat(FORBIDDEN))
    for slot in range(first, end):
        if used[slot]:
            value, used[slot] = load(work, _SLOTS + slot * LANES), False
            for entry in range(np.uint32(slots.first[slot]), np.uint32(slots.first[slot + 1])):
                at = throws + slots.throws[entry]
                store(work, at, maximum(load(work, at), value + splat(slots.extra[entry])))
        store(work, _SLOTS + slot * LANES, splat(FORBIDDEN))


@subroutine
def _rethrow(work: Floats, area: int, sec: int) -> None:
    """From the last throw's worths back to the first's. Keeping nothing may also lead to the area `sec`."""
    for _ in range(THROWS_PER_TURN - 1):
        average_keeps(work, area)
        if sec != area:
            store(work, area, _throw_all(work, sec))
        choose_keeps(work, area)


@subroutine
def _throw_all(work: Floats, other: int) -> Vector:
    """The mean over a throw of all five dice, each worth the better of the main area and another."""
    # Three sums in rotation, so that none waits for its previous term.
    first = second = third = splat(0)
    for throw in range(THROW_COUNT):
        best = maximum(load(work, THROWS + throw * LANES), load(work, other + THROWS + throw * LANES))
        first, second, third = second, third, fma(best, splat(_CHANCE[throw]), first)
    return first + second + third
