"""How the kernel of exact tables finds each throw's best write without trying every box on it.

Writes that suit the same throws share a slot, which holds the best of their values. A group of slots makes
one area of throws: the first for any throw, the second for a sec one, then one for each box to announce.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yam.rules import RuleSet
from yam.rules.dice import FACES
from yam.solver.kernels.vectors import LANES
from yam.solver.multisets import THROW_COUNT
from yam.solver.states import COUNTS, FIVE_ALIKE, RULE_SETS_KEPT, SAME, Floats, scoring_of

PLAIN, SEC, FIRST_AIM = range(3)
FACE_SLOTS = len(FACES) * COUNTS
"""The first two groups start with a slot for each face and count, which each throw reads for its dice."""

Places = NDArray[np.uint32]
"""Unsigned, which spares a kernel the check for a negative index."""
_Slot = tuple[bool, tuple[tuple[int, float], ...]]


class Slots(NamedTuple):
    of_write: Places
    """`[box * width + outcome]`, like the next two."""
    least: Floats
    """The fewest points that the write gives."""
    tied: NDArray[np.bool]
    """Whether its gain depends on the rest of the column."""
    groups: Places
    """`[group]`: where its slots start."""
    group_of: Places
    """`[slot]`, like the next two."""
    floors: NDArray[np.bool]
    """Whether every throw is worth this much."""
    first: Places
    """Where its entries start."""
    throws: NDArray[np.uint16]
    """`[entry]`: a throw that the slot suits, and its points beyond the least."""
    extra: Floats


@lru_cache(RULE_SETS_KEPT)
def slots_of(rules: RuleSet) -> Slots:
    scoring, height = scoring_of(rules), len(rules.rows)
    aims, difference = scoring.aims.tolist(), scoring.difference
    by_face: list[_Slot] = [(slot % COUNTS == 0, ()) for slot in range(FACE_SLOTS)]
    groups = [by_face.copy(), by_face.copy(), *([] for _ in aims)]
    places = np.zeros((2, len(rules.boxes), scoring.width), np.uint32)
    least, tied = np.zeros(places[0].shape, np.float32), np.zeros(places[0].shape, np.bool)
    five_alike = scoring.width - len(FACES) * bool(scoring.joker.yam)
    for box in rules.boxes:
        at, row, face = box.index, box.index % height, box.row.face or 0
        group = FIRST_AIM + aims.index(at) if at in aims else SEC if box.needs_sec else PLAIN
        same = scoring.writes[row, :, SAME]
        remembered = bool((difference.plus | difference.minus | difference.times) >> row & 1)
        outcomes, points = same[scoring.outcomes[at]], scoring.points[at]
        for outcome in set(same.tolist()):
            usual = outcome < five_alike
            tied[at, outcome] = remembered or not usual
            # Reading a count of 0 for every throw is only right if more dice are never worse.
            if face and group < FIRST_AIM and usual and not remembered:
                place, least[at, outcome] = (face - 1) * COUNTS + outcome, outcome * face * box.column.weight
            else:
                throws = np.flatnonzero(outcomes == outcome)
                least[at, outcome] = fewest = min(points[throws], default=0)
                floor = len(throws) == THROW_COUNT - len(FIVE_ALIKE) * bool(scoring.joker.yam)
                throws = throws[points[throws] > fewest] if floor else throws
                slot = floor, tuple(zip(throws.tolist(), (points[throws] - fewest).tolist(), strict=True))
                first = FACE_SLOTS if group < FIRST_AIM else 0
                if slot not in groups[group][first:]:
                    groups[group].append(slot)
                place = groups[group].index(slot, first)
            places[:, at, outcome] = group, place
    starts = np.cumsum([0, *map(len, groups)], dtype=np.uint32)
    slots = [slot for group in groups for slot in group]
    entries = [entry for _, listed in slots for entry in listed]
    return Slots(
        (starts[places[0]] + places[1]).ravel(),
        least.ravel(),
        tied.ravel(),
        starts,
        np.repeat(np.arange(len(groups), dtype=np.uint32), np.diff(starts).astype(np.intp)),
        np.array([floor for floor, _ in slots]),
        np.cumsum([0, *(len(listed) for _, listed in slots)], dtype=np.uint32),
        np.array([throw * LANES for throw, _ in entries], np.uint16),
        np.array([extra for _, extra in entries], np.float32),
    )
