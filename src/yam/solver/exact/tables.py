"""Exact tables: the points still to come, under the best play, in every state of some parts."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from math import ceil

import numpy as np

from yam.rules import RuleSet
from yam.solver.exact.spaces import Part, Space
from yam.solver.kernels.slots import Places, slots_of
from yam.solver.kernels.sweep import InnerMoves, OuterMoves, sweep
from yam.solver.kernels.vectors import LANES, aligned_zeros
from yam.solver.states import FORBIDDEN, SAME, Floats, Indexes, Ints, Progress, follow, scoring_of

_INNER_STATES = 2048
"""The width of a table's line. Wider leaves fewer lanes idle, but no longer fits the processor's caches."""
_STATES_PER_TASK = 1 << 16
"""About a hundredth of a second, so that a slower thread does not keep the others waiting."""


class ValueTable:
    """The exact value of the game that consists of these parts alone. `fill` it, or give it `values`."""

    method = "exact"
    values: Floats

    def __init__(self, rules: RuleSet, parts: Sequence[Part]) -> None:
        self.rules = rules
        self.parts = tuple(parts)
        self._rows, self._fields, self._settled = np.zeros((3, len(rules.columns)), np.int32)
        for part in parts:
            self._rows[part.column] |= part.rows
            self._fields[part.column] |= part.fields
            self._settled[part.column] = part.first_memo
        self._settled &= ~self._fields
        """`[column]`: the rest of the memo, which no write changes any more."""
        inner: list[Part] = []
        width = 1
        for part in sorted(parts, key=lambda part: -part.size):
            if not inner or width * part.size <= _INNER_STATES:
                inner.append(part)
                width *= part.size
        self._inner, self._outer = Space(inner), Space([part for part in parts if part not in inner])
        self.states = width * self._outer.size

        # No block may span two stages, so each stage is padded with copies of its last state.
        padded = [np.pad(stage, (0, -len(stage) % LANES), "edge") for stage in self._inner.stages()]
        self._lanes = np.concatenate(padded)
        self._place = np.empty(width, np.intp)
        self._place[self._lanes] = np.arange(len(self._lanes))
        self.shape = (self._outer.size, len(self._lanes))

        boxes = np.concatenate([self._inner.boxes, self._outer.boxes])
        outcomes = np.concatenate([self._inner.outcomes, self._outer.outcomes])
        same = np.tile(scoring_of(rules).writes[..., SAME], (len(rules.columns), 1))
        moves = np.full(same.shape, len(boxes))
        moves[boxes, outcomes] = np.arange(len(boxes))
        self._move = np.take_along_axis(moves, same, axis=1)

    @property
    def bytes(self) -> int:
        values = self.shape[0] * self.shape[1] * np.dtype(np.float32).itemsize
        return values + sum(part.steps.nbytes + part.gains.nbytes for part in self.parts)

    def covers(self, open: Ints, memo: Ints) -> bool:
        """Whether one game's state is in the table."""
        if (open & ~self._rows).any() or ((memo & ~self._fields != self._settled) & (open > 0)).any():
            return False
        return all(part.reaches(open, memo) for part in self.parts)

    def future(self, open: Ints, memo: Ints) -> Floats:
        """`[game]`: the points to come."""
        return self.values[self._outer.index(open, memo), self._place[self._inner.index(open, memo)]]

    def after(self, open: Ints, memo: Ints) -> Floats:
        outer, inner = self._outer.index(open, memo), self._inner.index(open, memo)
        next_outer, outer_gains = self._outer.moves(outer)
        next_inner, inner_gains = self._inner.moves(inner)
        nothing = np.zeros((len(open), 1), np.float32)
        gains = np.hstack([inner_gains, outer_gains, nothing + FORBIDDEN])
        by_inner = self.values[outer[:, None], self._place[next_inner]]
        by_outer = self.values[next_outer, self._place[inner, None]]
        values = np.hstack([by_inner, by_outer, nothing])
        after = np.where(gains < 0, gains, values + gains).take(self._move, axis=1)
        if scoring_of(self.rules).tied:
            return np.maximum(after + follow(self.rules, open, memo, bonus=False)[1], np.float32(FORBIDDEN))
        return after

    def fill(self, threads: int = 1, progress: Progress | None = None) -> "ValueTable":
        """Solve every state, from the end of the game backwards."""
        scoring, slots = scoring_of(self.rules), slots_of(self.rules)
        values, inner, writes = aligned_zeros(*self.shape), self._inner_moves(), self._writes(self._outer)

        def solve_lines(lines: Indexes) -> int:
            following, gains = self._outer.moves(lines)
            outer = OuterMoves(
                writes, following, gains + slots.least[writes], self._states(self._outer, lines)
            )
            sweep(values, lines, outer, inner, scoring, slots)
            return len(lines) * self._inner.size

        done = 0
        with ThreadPoolExecutor(threads) as pool:
            for stage in self._outer.stages():
                tasks = threads * ceil(len(stage) * self.shape[1] / (threads * _STATES_PER_TASK))
                shares = np.array_split(stage, min(tasks, len(stage)))
                for states in pool.map(solve_lines, shares) if threads > 1 else map(solve_lines, shares):
                    done += states
                    if progress:
                        progress(done, self.states)
        self.values = values
        return self

    def _inner_moves(self) -> InnerMoves:
        following, gains = self._inner.moves(self._lanes)
        by_block = (len(self._lanes) // LANES, LANES, len(self._inner.boxes))
        following, gains = following.reshape(by_block), gains.reshape(by_block)
        block, move = np.nonzero(gains.max(axis=1) >= 0)
        writes = self._writes(self._inner)[move]
        return InnerMoves(
            block.searchsorted(np.arange(by_block[0] + 1)).astype(np.int32),
            writes,
            self._place[following[block, :, move]].astype(np.uint16, order="C"),
            np.ascontiguousarray(gains[block, :, move] + slots_of(self.rules).least[writes, None]),
            self._states(self._inner, self._lanes),
        )

    def _writes(self, space: Space) -> Places:
        return np.asarray(space.boxes * scoring_of(self.rules).width + space.outcomes, np.uint32)

    def _states(self, space: Space, index: Indexes) -> Ints:
        """Only the gains of tied rows read them."""
        if not scoring_of(self.rules).tied:
            return np.zeros((0, 0, 0), np.int32)
        states = space.states(index, len(self.rules.columns))
        states[..., 1] |= self._settled
        return states
