"""The kernel that fills an exact table: one whole turn, for sixteen states at a time.

A table is `values[outer, inner]`. The sixteen states of a block share their outer state, so an outer move
reads one vector, and an inner move gathers sixteen values from the same line of the table.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yam.rules.dice import DICE_COUNT, DISTINCT_THROWS, FACES, THROWS_PER_TURN
from yam.solver.kernels.jit import as_int, kernel, subroutine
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
from yam.solver.multisets import FIRST_THROW, KEEP_COUNT, KEEPS, ONE_FEWER, ONE_MORE, THROW_COUNT, WAYS
from yam.solver.states import COUNTS, FORBIDDEN, Floats, Indexes, Ints, Scoring

Offsets = NDArray[np.uint16]

# The work area holds one vector for each keep, then each sec throw, then each slot. A slot is the best
# value after a write: one for each face and count, then one for each row; and the same again for Sec.
_SIDES = len(FACES)
_FACE_SLOTS = _SIDES * COUNTS
_THROWS = FIRST_THROW * LANES
_SEC_THROWS = KEEP_COUNT * LANES
_SLOTS = _SEC_THROWS + THROW_COUNT * LANES

_LINK_BITS = 9
_USUAL_FACES = 3
"""Few throws show more distinct faces than this."""


def _pack(places: Iterable[int]) -> int:
    """Several places of the work area in one word: the kernel is limited by loads, not by shifts."""
    return sum(int(place) << _LINK_BITS * at for at, place in enumerate(places))


def _smaller_keeps(keep: int) -> list[int]:
    smaller = sorted(set(ONE_FEWER[keep].tolist()))
    return smaller + smaller[:1] * (_USUAL_FACES - len(smaller))


_MORE = np.array([_pack(larger) for larger in ONE_MORE], np.int64)
# Keeps with as many links follow each other, so that the processor predicts the branches.
_BY_SHAPE = sorted(range(1, KEEP_COUNT), key=lambda keep: (len(KEEPS[keep]), len(set(KEEPS[keep]))))
_FEWER = np.array([_pack([keep, *_smaller_keeps(keep)]) for keep in _BY_SHAPE], np.int64)
_SHOWN = np.array(
    [_pack((face - 1) * COUNTS + dice.count(face) for face in dice) for dice in DISTINCT_THROWS], np.int64
)
"""`[throw]`: the slot of each die's face."""
_CHANCE = (WAYS / WAYS.sum()).astype(np.float32)


class Writes(NamedTuple):
    """What the rows score. Each row that is not a face lists the throws that beat its worst."""

    worst: Floats
    """`[slot]`: the fewest points that the slot gives."""
    first: Ints
    """`[row]`: where its throws start."""
    throws: Offsets
    extra: Floats
    """The points of each of these throws, beyond the worst."""
    all_five: bool


class InnerMoves(NamedTuple):
    first: Ints
    """`[block]`: where its moves start."""
    slots: Ints
    following: Offsets
    """`[move, lane]`, like `gains`."""
    gains: Floats


def writes_of(scoring: Scoring) -> Writes:
    worst = scoring.points.min(axis=1)
    extra = (scoring.points - worst[:, None]) * (scoring.faces == 0)[:, None]
    rows, throws = extra.nonzero()
    return Writes(
        np.concatenate([np.outer(FACES, range(COUNTS)).ravel(), worst]).astype(np.float32),
        rows.searchsorted(np.arange(len(worst) + 1)).astype(np.int32),
        (throws * LANES).astype(np.uint16),
        extra[rows, throws].astype(np.float32),
        scoring.all_five,
    )


def slots_of(scoring: Scoring, boxes: Ints, counts: Ints) -> Ints:
    height = len(scoring.faces)
    row = boxes % height
    face = scoring.faces[row]
    slots = np.where(face, (face - 1) * COUNTS + counts, _FACE_SLOTS + row)
    return np.asarray(slots + scoring.needs_sec[boxes] * (_FACE_SLOTS + height), np.int32)


def work_area(writes: Writes) -> Floats:
    return aligned_zeros(_SLOTS // LANES + 2 * len(writes.worst), LANES)


@kernel
def sweep(
    values: Floats,
    outer: Indexes,
    following: Indexes,
    gains: Floats,
    slots: Ints,
    inner: InnerMoves,
    writes: Writes,
    work: Floats,
) -> None:
    """Fill the lines `outer` of the table, given `[line, move]` where their moves lead and what they gain."""
    width, slot_count = values.shape[1], len(writes.worst)
    for line in range(len(outer)):
        start = outer[line] * width
        for block in range(width // LANES):
            for slot in range(2 * slot_count):
                store(work, _SLOTS + slot * LANES, splat(FORBIDDEN))
            # A bit for each slot that some lane can write.
            plain = sec = as_int(0)
            base = splat(FORBIDDEN)
            first, outer_count = inner.first[block], len(slots)
            for move in range(outer_count + inner.first[block + 1] - first):
                if move >= outer_count:
                    entry = first + move - outer_count
                    slot = inner.slots[entry]
                    value = gather(values, start, inner.following, entry * LANES)
                    value += load(inner.gains, entry * LANES)
                elif gains[line, move] >= 0:
                    slot = slots[move]
                    value = load(values, following[line, move] * width + block * LANES)
                    value += splat(gains[line, move])
                else:
                    continue
                base = maximum(base, value)
                if slot < slot_count:
                    plain |= 1 << slot
                else:
                    sec |= 1 << (slot - slot_count)
                at = _SLOTS + slot * LANES
                store(work, at, maximum(load(work, at), value))

            # Counting from `base` keeps the numbers small, and with them the rounding of float32.
            _write(work, _THROWS, _SLOTS, plain, base, writes)
            if sec:
                _write(work, _SEC_THROWS, _SLOTS + slot_count * LANES, sec, base, writes)
            other = _SEC_THROWS if sec else _THROWS
            for _ in range(THROWS_PER_TURN - 1):
                _average_keeps(work)
                if sec and writes.all_five:
                    store(work, 0, _throw_all(work, other))
                _choose_keeps(work)
            value = where_positive(base - splat(FORBIDDEN / 2), base + _throw_all(work, other), splat(0))
            store(values, start + block * LANES, value)


@subroutine
def _write(work: Floats, throws: int, slots: int, used: int, base: Vector, writes: Writes) -> None:
    """The best write for each throw."""
    floor = splat(FORBIDDEN)
    for slot in range(len(writes.worst)):
        at = slots + slot * LANES
        value = load(work, at) - base + splat(writes.worst[slot])
        store(work, at, value)
        if slot >= _FACE_SLOTS or slot % COUNTS == 0:
            floor = maximum(floor, value)
    for throw in range(THROW_COUNT):
        best, links = floor, _SHOWN[throw]
        for die in range(DICE_COUNT):
            best = maximum(best, load(work, slots + _link(links, die)))
        store(work, throws + throw * LANES, best)
    for row in range(len(writes.first) - 1):
        if used >> (_FACE_SLOTS + row) & 1:
            value = load(work, slots + (_FACE_SLOTS + row) * LANES)
            for entry in range(np.uint32(writes.first[row]), np.uint32(writes.first[row + 1])):
                at = throws + writes.throws[entry]
                store(work, at, maximum(load(work, at), value + splat(writes.extra[entry])))


@subroutine
def _link(links: int, at: int) -> int:
    return (links >> _LINK_BITS * at & (1 << _LINK_BITS) - 1) * LANES


@subroutine
def _average_keeps(work: Floats) -> None:
    """A keep is worth the mean of the six keeps with one more die."""
    for rank in range(FIRST_THROW):
        keep = FIRST_THROW - 1 - rank
        links = _MORE[keep]
        value = load(work, _link(links, 0))
        for face in range(1, _SIDES):
            value += load(work, _link(links, face))
        store(work, keep * LANES, value * splat(1 / _SIDES))


@subroutine
def _choose_keeps(work: Floats) -> None:
    """Dice are worth the best of themselves and of the keeps with one die fewer."""
    for rank in range(len(_FEWER)):
        links = _FEWER[rank]
        best = load(work, _link(links, 0))
        for at in range(1, _USUAL_FACES + 1):
            best = maximum(best, load(work, _link(links, at)))
        if links >> _LINK_BITS * (_USUAL_FACES + 1):
            # An absent link reads as the empty keep, which is always a choice.
            best = maximum(best, load(work, _link(links, _USUAL_FACES + 1)))
            best = maximum(best, load(work, _link(links, _USUAL_FACES + 2)))
        store(work, _link(links, 0), best)


@subroutine
def _throw_all(work: Floats, sec_throws: int) -> Vector:
    """The mean over a sec throw of all five dice."""
    # Three sums in rotation, so that none waits for its previous term.
    first = second = third = splat(0)
    for throw in range(THROW_COUNT):
        best = maximum(load(work, _THROWS + throw * LANES), load(work, sec_throws + throw * LANES))
        first, second, third = second, third, fma(best, splat(_CHANCE[throw]), first)
    return first + second + third
