"""The two passes of a rethrow, for sixteen turns side by side. Tables and simulated games share them.

They work in place on an area: one vector for each of the 462 keeps.
"""

from collections.abc import Iterable

import numpy as np

from yam.rules.dice import FACES
from yam.solver.kernels.jit import subroutine
from yam.solver.kernels.vectors import LANES, load, maximum, splat, store
from yam.solver.multisets import FIRST_THROW, KEEP_COUNT, KEEPS, ONE_FEWER, ONE_MORE
from yam.solver.states import Floats

THROWS = FIRST_THROW * LANES
"""Where an area's throws start."""

_SIDES = len(FACES)
_LINK_BITS = 9
_USUAL_FACES = 3
"""Few throws show more distinct faces than this."""


def pack(places: Iterable[int]) -> int:
    """Several places in one word: the passes are limited by loads, not by shifts."""
    return sum(int(place) << _LINK_BITS * at for at, place in enumerate(places))


def _smaller_keeps(keep: int) -> list[int]:
    smaller = sorted(set(ONE_FEWER[keep].tolist()))
    return smaller + smaller[:1] * (_USUAL_FACES - len(smaller))


_MORE = np.array([pack(larger) for larger in ONE_MORE], np.int64)
# Keeps with as many links follow each other, so that the processor predicts the branches.
_BY_SHAPE = sorted(range(1, KEEP_COUNT), key=lambda keep: (len(KEEPS[keep]), len(set(KEEPS[keep]))))
_FEWER = np.array([pack([keep, *_smaller_keeps(keep)]) for keep in _BY_SHAPE], np.int64)


@subroutine
def link(links: int, at: int) -> int:
    """Where the vector starts whose place `pack` put at this position."""
    return (links >> _LINK_BITS * at & (1 << _LINK_BITS) - 1) * LANES


@subroutine
def average_keeps(area: Floats) -> None:
    """A keep is worth the mean of the six keeps with one more die."""
    for rank in range(FIRST_THROW):
        keep = FIRST_THROW - 1 - rank
        links = _MORE[keep]
        value = load(area, link(links, 0))
        for face in range(1, _SIDES):
            value += load(area, link(links, face))
        store(area, keep * LANES, value * splat(1 / _SIDES))


@subroutine
def choose_keeps(area: Floats) -> None:
    """Dice are worth the best of themselves and of the keeps with one die fewer."""
    for rank in range(len(_FEWER)):
        links = _FEWER[rank]
        best = load(area, link(links, 0))
        for fewer in range(1, _USUAL_FACES + 1):
            best = maximum(best, load(area, link(links, fewer)))
        if links >> _LINK_BITS * (_USUAL_FACES + 1):
            # An absent link reads as the empty keep, which is always a choice.
            best = maximum(best, load(area, link(links, _USUAL_FACES + 1)))
            best = maximum(best, load(area, link(links, _USUAL_FACES + 2)))
        store(area, link(links, 0), best)


@subroutine
def take_better(first: Floats, second: Floats, into: Floats) -> None:
    """Give each throw the better of its worths in two areas."""
    for at in range(THROWS, KEEP_COUNT * LANES, LANES):
        store(into, at, maximum(load(first, at), load(second, at)))
