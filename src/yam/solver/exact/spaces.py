"""The states that a sheet can still reach, numbered as a product of small independent parts.

An ordered column is one part. A free column is its faces, tied together by the bonus, and its other rows.
"""

from collections.abc import Sequence
from math import prod

import numpy as np

from yam.rules import RuleSet
from yam.solver.states import COUNTS, FORBIDDEN, Floats, Indexes, Ints, scoring_of

_MISSING_BITS = 7
_ROWS_PER_PART = 6


class Part:
    """Some open rows of one column, and every state that they can reach: its nodes.

    A move writes a row: there are six for a face, one for each count, and one for another row.
    """

    def __init__(self, rules: RuleSet, column: int, rows: int, missing: int) -> None:
        self.column = column
        self.rows = rows
        """A bit for each row."""
        self._scoring = scoring_of(rules)
        faces, height = self._scoring.faces, len(rules.rows)
        moves = [
            (row, count)
            for row in range(height)
            if rows >> row & 1
            for count in range(COUNTS if faces[row] else 1)
        ]
        row, self.counts = np.array(moves, np.int32).T
        self.boxes = column * height + row
        self.has_bonus = missing > 0
        self._bit = 1 << row
        self._upper = faces[row] * self.counts
        self._most = faces[row] * (COUNTS - 1)
        earlier = {"any": 0 * row, "down": self._bit >> 1, "up": self._bit << 1}
        self._earlier = earlier[rules.columns[column].order]

        stages = [np.array([rows << _MISSING_BITS | missing], np.int32)]
        for _ in range(rows.bit_count()):
            following, gains = self._follow(stages[-1])
            keys = np.sort(following[gains >= 0])
            # Not np.unique, whose first call imports numpy.ma: that takes longer than many a solve.
            stages.append(keys[np.diff(keys, prepend=-1) > 0])
        self._keys = np.sort(np.concatenate(stages))
        self.size = len(self._keys)
        self.depths = np.bitwise_count(self._keys >> _MISSING_BITS)
        """`[node]`: how many rows are open."""
        following, self.gains = self._follow(self._keys)
        """`[node, move]`: the bonus that the move wins, or FORBIDDEN."""
        self.steps = (self._keys.searchsorted(following) - np.arange(self.size)[:, None]).astype(np.int32)
        """`[node, move]`: what the move adds to the node's number."""

    def nodes(self, open: Ints, missing: Ints) -> Indexes:
        return self._keys.searchsorted(self._key(open, missing))

    def reaches(self, open: Ints, missing: Ints) -> bool:
        found = self._keys.take(self.nodes(open, missing), mode="clip")
        return bool((found == self._key(open, missing)).all())

    def _key(self, open: Ints, missing: Ints) -> Ints:
        key = (open[:, self.column] & self.rows) << _MISSING_BITS
        return key | missing[:, self.column] if self.has_bonus else key

    def _follow(self, keys: Ints) -> tuple[Ints, Floats]:
        open, missing = np.divmod(keys[:, None], 1 << _MISSING_BITS)
        legal = open & (self._bit | self._earlier) == self._bit
        needed = missing - self._upper
        gains = np.where((missing > 0) & (needed <= 0), np.float32(self._scoring.bonus), np.float32(0))
        needed *= (needed > 0) & (needed <= self._scoring.reach(open) - self._most)
        following = (open ^ self._bit) << _MISSING_BITS | needed
        return np.where(legal, following, keys[:, None]), np.where(legal, gains, np.float32(FORBIDDEN))


class Space:
    """Every combination of the nodes of some parts. The last part's node is the fastest digit."""

    def __init__(self, parts: Sequence[Part]) -> None:
        self.parts = tuple(parts)
        self.size = count_states(parts)
        self._strides = [count_states(parts[at + 1 :]) for at in range(len(parts))]
        self.boxes = np.concatenate([np.zeros(0, np.int32), *(part.boxes for part in parts)])
        """`[move]`: the box that it writes."""
        self.counts = np.concatenate([np.zeros(0, np.int32), *(part.counts for part in parts)])

    def index(self, open: Ints, missing: Ints) -> Indexes:
        index = np.zeros(len(open), np.intp)
        for part, stride in zip(self.parts, self._strides, strict=True):
            index += part.nodes(open, missing) * stride
        return index

    def moves(self, index: Indexes) -> tuple[Indexes, Floats]:
        """`[state, move]`: where each move leads, and its gain. A forbidden move leads nowhere new."""
        following = np.empty((len(index), len(self.boxes)), np.intp)
        gains = np.empty(following.shape, np.float32)
        first = 0
        for part, stride in zip(self.parts, self._strides, strict=True):
            node, moves = index // stride % part.size, slice(first, first + len(part.boxes))
            following[:, moves] = part.steps[node] * np.intp(stride)
            gains[:, moves] = part.gains[node]
            first = moves.stop
        following += index[:, None]
        return following, gains

    def stages(self) -> list[Indexes]:
        """The states by number of open boxes, fewest first: each stage depends only on the one before."""
        depths = np.zeros(1, np.uint8)
        for part in self.parts:
            depths = np.add.outer(depths, part.depths).ravel()
        return [np.flatnonzero(depths == depth) for depth in range(int(depths.max()) + 1)]


def parts_from(rules: RuleSet, open: Ints, missing: Ints) -> list[Part]:
    """The parts of one game's open boxes, column by column."""
    parts = []
    for place, column in enumerate(rules.columns):
        rows, needed = int(open[0, place]), int(missing[0, place])
        bits = [1 << at for at in range(len(rules.rows)) if rows >> at & 1]
        faces = sum(bit for bit in bits if rules.rows[bit.bit_length() - 1].face)
        tied = faces if column.order == "any" else rows
        if tied:
            parts.append(Part(rules, place, tied, needed))
        others = [bit for bit in bits if not bit & tied]
        for first in range(0, len(others), _ROWS_PER_PART):
            parts.append(Part(rules, place, sum(others[first : first + _ROWS_PER_PART]), 0))
    return parts


def count_states(parts: Sequence[Part]) -> int:
    return prod(part.size for part in parts)
