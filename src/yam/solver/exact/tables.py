"""Exact tables: the points still to come, under the best play, in every state of some parts."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from math import ceil

import numpy as np

from yam.rules import RuleSet
from yam.solver.exact.spaces import Part, Space
from yam.solver.kernels.sweep import InnerMoves, slots_of, sweep, work_area, writes_of
from yam.solver.kernels.vectors import LANES, aligned_zeros
from yam.solver.states import COUNTS, FORBIDDEN, Floats, Indexes, Ints, Progress, scoring_of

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
        self._rows = [
            sum(part.rows for part in parts if part.column == at) for at in range(len(rules.columns))
        ]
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
        counts = np.concatenate([self._inner.counts, self._outer.counts])
        self._move = np.full((len(rules.boxes), COUNTS), len(boxes))
        self._move[boxes[counts == 0]] = np.flatnonzero(counts == 0)[:, None]
        self._move[boxes, counts] = np.arange(len(boxes))

    @property
    def bytes(self) -> int:
        values = self.shape[0] * self.shape[1] * np.dtype(np.float32).itemsize
        return values + sum(part.steps.nbytes + part.gains.nbytes for part in self.parts)

    def covers(self, open: Ints, missing: Ints) -> bool:
        """Whether one game's state is in the table."""
        if any(rows & ~known for rows, known in zip(open[0].tolist(), self._rows, strict=True)):
            return False
        with_bonus = {part.column for part in self.parts if part.has_bonus}
        return with_bonus.issuperset(np.flatnonzero(missing[0]).tolist()) and all(
            part.reaches(open, missing) for part in self.parts
        )

    def future(self, open: Ints, missing: Ints) -> Floats:
        """`[game]`: the points to come."""
        return self.values[self._outer.index(open, missing), self._place[self._inner.index(open, missing)]]

    def after(self, open: Ints, missing: Ints) -> Floats:
        outer, inner = self._outer.index(open, missing), self._inner.index(open, missing)
        next_outer, outer_gains = self._outer.moves(outer)
        next_inner, inner_gains = self._inner.moves(inner)
        nothing = np.zeros((len(open), 1), np.float32)
        gains = np.hstack([inner_gains, outer_gains, nothing + FORBIDDEN])
        by_inner = self.values[outer[:, None], self._place[next_inner]]
        by_outer = self.values[next_outer, self._place[inner, None]]
        values = np.hstack([by_inner, by_outer, nothing])
        return np.where(gains < 0, gains, values + gains).take(self._move, axis=1)

    def fill(self, threads: int = 1, progress: Progress | None = None) -> "ValueTable":
        """Solve every state, from the end of the game backwards."""
        scoring = scoring_of(self.rules)
        values = aligned_zeros(*self.shape)
        slots = slots_of(scoring, self._outer.boxes, self._outer.counts)
        inner, writes = self._inner_moves(), writes_of(scoring)

        def solve_lines(lines: Indexes) -> int:
            sweep(values, lines, *self._outer.moves(lines), slots, inner, writes, work_area(writes))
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
        return InnerMoves(
            block.searchsorted(np.arange(by_block[0] + 1)).astype(np.int32),
            slots_of(scoring_of(self.rules), self._inner.boxes, self._inner.counts)[move],
            self._place[following[block, :, move]].astype(np.uint16, order="C"),
            np.ascontiguousarray(gains[block, :, move]),
        )
