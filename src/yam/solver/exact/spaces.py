"""The states that a sheet can still reach, numbered as a product of small independent parts.

An ordered column is one part. A free column is its faces, tied together by the bonus; Plus and Moins, if it
must remember them; and its other rows. Each part owns the fields of the memo that its rows change.
"""

from collections.abc import Sequence
from math import prod

import numpy as np
from numpy.typing import NDArray

from yam.rules import IllegalError, RuleSet
from yam.solver.mechanisms.memo import FACTOR, GAP, MEMO_BITS, MISSING, YAM_SCORED
from yam.solver.mechanisms.order import allowed_rows
from yam.solver.states import FORBIDDEN, SAME, Floats, Indexes, Ints, scoring_of, step

Keys = NDArray[np.int64]

_ROWS_PER_PART = 6
_MOST_NODES = 60_000
"""A table's kernel counts its way along a part in sixteen bits."""
_MOST_MOVES = 2_500_000
"""From all the nodes of a part: 20 MB."""


class Part:
    """Some open rows of one column, and every state that they can reach: its nodes.

    A move writes a row: there is one for each outcome that has a future of its own.
    """

    def __init__(self, rules: RuleSet, column: int, rows: int, memo: int) -> None:
        self.column = column
        self.rows = rows
        """A bit for each row."""
        self.first_memo = memo
        self._scoring = scoring = scoring_of(rules)
        height, difference = len(rules.rows), scoring.difference
        faces = sum(1 << at for at, row in enumerate(rules.rows) if row.face)
        owners = {MISSING: faces, YAM_SCORED: scoring.joker.yam, FACTOR: difference.times}
        owners[GAP] = difference.plus | difference.minus
        self.fields = sum(field for field, bits in owners.items() if bits & rows)
        """Its bits of the memo."""
        is_open = rows >> np.arange(height)[:, None] & 1
        self._rows, self.outcomes = np.nonzero(is_open & (scoring.writes[..., SAME] == range(scoring.width)))
        self.boxes = column * height + self._rows

        stages, moves = [np.array([rows << MEMO_BITS | memo & self.fields], np.int64)], []
        for _ in range(rows.bit_count()):
            moves.append(self._follow(stages[-1]))
            keys = np.sort(moves[-1][2])
            # Not np.unique, whose first call imports numpy.ma: that takes longer than many a solve.
            stages.append(keys[np.diff(keys, prepend=-1) > 0])
            if sum(map(len, stages)) > min(_MOST_NODES, _MOST_MOVES // len(self.boxes)):
                raise IllegalError("too_much_to_remember", column=rules.columns[column].name)
        self.keys = np.sort(np.concatenate(stages))
        """`[node]`: its open rows, above its share of the memo."""
        self.size = len(self.keys)
        self.depths = np.bitwise_count(self.keys >> MEMO_BITS)
        """`[node]`: how many rows are open."""
        before, move, following, won = map(np.concatenate, zip(*moves, strict=True))
        node = self.keys.searchsorted(before)
        self.steps = np.zeros((self.size, len(self.boxes)), np.int32)
        """`[node, move]`: what the move adds to the node's number."""
        self.gains = np.full(self.steps.shape, FORBIDDEN, np.float32)
        """`[node, move]`: the bonus that the move wins, or FORBIDDEN. Other gains depend on other parts."""
        self.steps[node, move] = self.keys.searchsorted(following) - node
        self.gains[node, move] = won * scoring.weights[column]

    def nodes(self, open: Ints, memo: Ints) -> Indexes:
        return self.keys.searchsorted(self._key(open, memo))

    def reaches(self, open: Ints, memo: Ints) -> bool:
        found = self.keys.take(self.nodes(open, memo), mode="clip")
        return bool((found == self._key(open, memo)).all())

    def _key(self, open: Ints, memo: Ints) -> Keys:
        return (open[:, self.column] & np.int64(self.rows)) << MEMO_BITS | memo[:, self.column] & self.fields

    def _follow(self, keys: Keys) -> tuple[Keys, Indexes, Keys, Ints]:
        """Each legal move from these nodes: its node, its number, where it leads, and its bonus."""
        scoring, (open, memo) = self._scoring, np.divmod(keys, 1 << MEMO_BITS)
        allowed = allowed_rows(scoring.starts[self.column], len(scoring.faces), open)
        node, move = np.nonzero(allowed[:, None] >> self._rows & 1)
        open, rows = open[node], self._rows[move]
        memo, won, _, _ = step(scoring, open, memo[node], rows, self.outcomes[move])
        return keys[node], move, (open ^ 1 << rows) << MEMO_BITS | memo, won


class Space:
    """Every combination of the nodes of some parts. The last part's node is the fastest digit."""

    def __init__(self, parts: Sequence[Part]) -> None:
        self.parts = tuple(parts)
        self.size = count_states(parts)
        self._strides = [count_states(parts[at + 1 :]) for at in range(len(parts))]
        self.boxes = np.concatenate([np.zeros(0, np.intp), *(part.boxes for part in parts)])
        """`[move]`: the box that it writes."""
        self.outcomes = np.concatenate([np.zeros(0, np.intp), *(part.outcomes for part in parts)])

    def index(self, open: Ints, memo: Ints) -> Indexes:
        index = np.zeros(len(open), np.intp)
        for part, stride in zip(self.parts, self._strides, strict=True):
            index += part.nodes(open, memo) * stride
        return index

    def states(self, index: Indexes, columns: int) -> Ints:
        """`[state, column]`: the parts' share of `open` and of `memo`."""
        keys = np.zeros((len(index), columns), np.int64)
        for part, stride in zip(self.parts, self._strides, strict=True):
            keys[:, part.column] |= part.keys[index // stride % part.size]
        return np.stack(np.divmod(keys, 1 << MEMO_BITS), axis=-1).astype(np.int32)

    def moves(self, index: Indexes) -> tuple[Indexes, Floats]:
        """`[state, move]`: where each move leads, and its bonus. A forbidden move leads nowhere new."""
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


def parts_from(rules: RuleSet, open: Ints, memo: Ints) -> list[Part]:
    """The parts of one game's open boxes, column by column. One that is too large is refused."""
    return [
        Part(rules, column, rows, int(memo[0, column]))
        for column in range(len(rules.columns))
        for rows in _cut(rules, column, int(open[0, column]))
        if rows
    ]


def _cut(rules: RuleSet, column: int, open: int) -> list[int]:
    difference = scoring_of(rules).difference
    # A joker's points depend on the faces, so a column that remembers them cannot be cut.
    joker_remembered = any(row.takes_joker and row.name == rules.difference.times for row in rules.rows)
    if rules.columns[column].order != "any" or (rules.joker and joker_remembered):
        return [open]
    faces = open & sum(1 << at for at, row in enumerate(rules.rows) if row.face)
    sides = open & (difference.plus | difference.minus)
    others = [1 << at for at in range(len(rules.rows)) if (open ^ faces ^ sides) >> at & 1]
    return [
        faces,
        sides,
        *(sum(others[at : at + _ROWS_PER_PART]) for at in range(0, len(others), _ROWS_PER_PART)),
    ]


def count_states(parts: Sequence[Part]) -> int:
    return prod(part.size for part in parts)


def effort(states: float, announceable: int) -> float:
    """The work of solving, in usual states. Each box to announce has rethrows of its own in half of them."""
    return states * (1 + announceable / 2)


def effort_of(rules: RuleSet, parts: Sequence[Part]) -> float:
    announced = (part.rows.bit_count() for part in parts if rules.columns[part.column].announce)
    return effort(count_states(parts), sum(announced))
