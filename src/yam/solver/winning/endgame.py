"""The last turns of some games, exactly: each state that they can reach, with each total made on the way."""

from typing import NamedTuple

import numpy as np

from yam.rules import RuleSet
from yam.solver.kernels.play import plan_turns
from yam.solver.states import FORBIDDEN, Floats, Indexes, Ints, Scoring, follow
from yam.solver.turn import Values
from yam.solver.winning.finals import Curve, Totals
from yam.solver.winning.results import results_of

_CHUNK = 512
_NUDGE = 1 / 32
"""Points: too few to change a decision that matters, and enough to show in single precision."""
_NEGLIGIBLE = 1e-7
_WRITES_A_POSITION = 8
"""Bounds a stage before it is listed, which is what takes memory."""


class TooLargeError(Exception):
    """The endgame has more positions than the caller can wait for."""


class _Writes(NamedTuple):
    """The legal writes of some positions, one position after the other."""

    starts: Indexes
    """`[position]`: its first write. One more entry ends the last."""
    slots: Indexes
    """`[write]`: its place in a flat `[open box, result]`."""
    gains: Totals
    following: Indexes
    """`[write]`: the position that it leads to, in the next stage."""

    def places(self, positions: Indexes, most: int) -> tuple[Indexes, Indexes]:
        """For each write of these positions: which of them it comes from, and its place here."""
        counts = self.starts[positions + 1] - self.starts[positions]
        if counts.sum() > _WRITES_A_POSITION * most:
            raise TooLargeError
        owners = np.arange(len(positions)).repeat(counts)
        return owners, np.arange(len(owners)) + (self.starts[positions + 1] - counts.cumsum())[owners]

    def of(self, positions: Indexes, most: int) -> tuple[Indexes, "_Writes"]:
        owners, picks = self.places(positions, most)
        starts = np.append(0, (self.starts[positions + 1] - self.starts[positions]).cumsum())
        return owners, _Writes(starts, self.slots[picks], self.gains[picks], self.following[picks])


class Endgame:
    """For games with the same number of turns left. Past `most` positions it raises `TooLargeError`."""

    def __init__(self, rules: RuleSet, open: Ints, memo: Ints, most: int) -> None:
        self._rules, self._results, self._most = rules, results_of(rules), most
        self._games = len(open)
        is_open = open[:, :, None] >> np.arange(len(rules.rows)) & 1
        self._boxes = np.flatnonzero(is_open.any(axis=0))
        """Those that are open in any of the games. Turns are played on them alone."""
        self._scoring = _only(self._results.scoring, self._boxes)
        self._stages: list[_Writes] = []
        """One for each turn left."""
        states = np.hstack([open, memo])
        while states[0, : len(rules.columns)].any():
            writes, states = self._follow(states)
            self._stages.append(writes)

    def chances(self, banked: Totals, goal: Curve) -> Floats:
        """`[game, box, result]`: the chance after that write, if `goal` is that of each final total."""
        changes = np.diff(goal.figures) != 0
        lost = goal.lowest + changes.argmax(axis=1)
        won = goal.totals[-1] - changes[:, ::-1].argmax(axis=1)
        games = states = np.arange(self._games)
        totals, trail, room = banked, [], self._most
        for stage, (least, most) in zip(self._stages, self._ranges(), strict=True):
            owners, writes = stage.of(states, self._most)
            games, states = games[owners], writes.following
            # Totals that can no longer fail are one position, and so are those that can no longer succeed.
            totals = (totals[owners] + writes.gains).clip(
                lost[games] - most[states], won[games] - least[states]
            )
            kept, following = _merged(games, states, totals)
            games, states, totals = games[kept], states[kept], totals[kept]
            trail.append((writes.starts, writes.slots, following))
            if (room := room - len(kept)) < 0:
                raise TooLargeError
        values = goal.figures[games, totals - goal.lowest]
        for starts, slots, following in reversed(trail[1:]):
            values = self._expected(starts, slots, values[following])
        starts, slots, following = trail[0]
        chances = np.full((self._games, *self._results.points.shape), FORBIDDEN, np.float32)
        chances[:, self._boxes] = self._spread_out(starts, slots, values[following])
        return chances

    def finals(self, banked: Totals) -> Curve:
        """The chance of ending on each total or less, for a player of the best mean."""
        means = [np.zeros(len(self._stages[-1].following))]
        for stage in reversed(self._stages[1:]):
            means.append(self._expected(stage.starts, stage.slots, stage.gains + means[-1][stage.following]))
        games = states = np.arange(self._games)
        totals = banked
        chances: Values = np.ones(self._games)
        for stage, to_come in zip(self._stages, reversed(means), strict=True):
            reached, states = np.unique(states, return_inverse=True)
            _, writes = stage.of(reached, self._most)
            taken = self._taken(writes, writes.gains + to_come[writes.following])
            owners, picks = writes.places(states, self._most)
            flows = chances[owners] * taken[picks]
            owners, picks = owners[flows > _NEGLIGIBLE], picks[flows > _NEGLIGIBLE]
            games, states = games[owners], writes.following[picks]
            totals = totals[owners] + writes.gains[picks]
            kept, following = _merged(games, states, totals)
            games, states, totals = games[kept], states[kept], totals[kept]
            chances = np.bincount(following, flows[flows > _NEGLIGIBLE]).astype(np.float64)
        lowest = int(totals.min()) - 1
        figures = np.zeros((self._games, totals.max() + 1 - lowest))
        np.add.at(figures, (games, totals - lowest), chances)
        return Curve(lowest, figures.cumsum(axis=1) / figures.sum(axis=1, keepdims=True))

    def _taken(self, writes: _Writes, worths: Values) -> Values:
        """`[write]`: the chance that the best turn ends in it.

        Nudging up the worth of some writes raises the turn's by their chance times the nudge. So the passes
        that play every rule backwards serve here too, and none needs writing forwards.
        """
        if len(worths) > self._most:
            raise TooLargeError
        positions = np.arange(len(writes.starts) - 1).repeat(np.diff(writes.starts))
        worths = worths - self._expected(writes.starts, writes.slots, worths)[positions]
        # One turn for each write, in which it is nudged along with those before it, so that ties count once.
        turns, picks = writes.places(positions, self._most)
        starts = turns.searchsorted(np.arange(len(worths) + 1))
        nudges = _NUDGE * (picks <= turns)
        up, down = (
            self._expected(starts, writes.slots[picks], worths[picks] + way) for way in (nudges, -nudges)
        )
        so_far = (up - down) / (2 * _NUDGE)
        is_first = np.arange(len(worths)) == writes.starts[positions]
        return np.where(is_first, so_far, np.diff(so_far, prepend=0))

    def _ranges(self) -> list[tuple[Totals, Totals]]:
        """`[stage][position]`: the least and the most still to come, after that stage's writes."""
        nothing = np.zeros(self._stages[-1].following.max() + 1, np.int64)
        ranges = [(nothing, nothing)]
        for stage in reversed(self._stages[1:]):
            least, most = (stage.gains + bound[stage.following] for bound in ranges[-1])
            ranges.append(
                (np.minimum.reduceat(least, stage.starts[:-1]), np.maximum.reduceat(most, stage.starts[:-1]))
            )
        return ranges[::-1]

    def _expected(self, starts: Indexes, slots: Indexes, worths: Values) -> Values:
        """`[position]`: the worth of its turn."""
        chunks = (starts[first : first + _CHUNK + 1] for first in range(0, len(starts) - 1, _CHUNK))
        plans = (plan_turns(self._scoring, self._spread_out(chunk, slots, worths)) for chunk in chunks)
        return np.concatenate([plan.expected for plan in plans], dtype=np.float64)

    def _spread_out(self, starts: Indexes, slots: Indexes, worths: Values) -> Floats:
        shape, writes = (len(self._boxes), self._results.points.shape[1]), slice(starts[0], starts[-1])
        after = np.full((len(starts) - 1, shape[0] * shape[1]), FORBIDDEN, np.float32)
        after[np.arange(len(after)).repeat(np.diff(starts)), slots[writes]] = worths[writes]
        return after.reshape(-1, *shape)

    def _follow(self, states: Ints) -> tuple[_Writes, Ints]:
        """The writes of these states, each `open` beside `memo`, and the states that they lead to."""
        rules, results, columns = self._rules, self._results, len(self._rules.columns)
        outcomes, points = results.outcomes[self._boxes], results.points[self._boxes]
        found, room = [], self._most
        for first in range(0, len(states), _CHUNK):
            chunk = states[first : first + _CHUNK]
            memos, gains = follow(rules, chunk[:, :columns], chunk[:, columns:], boxes=self._boxes)
            gains = gains[:, np.arange(len(outcomes))[:, None], outcomes] + points
            owners, places, taken = legal = np.nonzero(gains > FORBIDDEN / 2)
            boxes = self._boxes[places]
            if (room := room - len(owners)) < 0:
                raise TooLargeError
            following, writes = chunk[owners], np.arange(len(owners))
            column, row = np.divmod(boxes, len(rules.rows))
            following[writes, column] ^= 1 << row
            following[writes, columns + column] = memos[owners, places, outcomes[places, taken]]
            slots = places * gains.shape[2] + taken
            found.append((first + owners, slots, gains[legal].astype(np.int64), following))
        owners, slots, added, following = map(np.concatenate, zip(*found, strict=True))
        rows = following.view(np.dtype((np.void, following.strides[0]))).ravel()
        _, kept, places = np.unique(rows, return_index=True, return_inverse=True)
        return _Writes(owners.searchsorted(np.arange(len(states) + 1)), slots, added, places), following[kept]


def _only(scoring: Scoring, boxes: Indexes) -> Scoring:
    """The rules as `plan_turns` must take them for a sheet of these boxes."""
    _, firsts, kinds = np.unique(scoring.kinds[boxes], return_index=True, return_inverse=True)
    return scoring._replace(
        needs_sec=scoring.needs_sec[boxes],
        aims=np.flatnonzero(np.isin(boxes, scoring.aims)).astype(np.int32),
        kinds=firsts[kinds].astype(np.int32),
        points=scoring.points[boxes],
        outcomes=scoring.outcomes[boxes],
    )


def _merged(games: Indexes, states: Indexes, totals: Totals) -> tuple[Indexes, Indexes]:
    """One of each distinct position among these, and which of those each one is."""
    keys = (games * (states.max() + 1) + states) * (np.ptp(totals) + 1) + totals
    return np.unique(keys, return_index=True, return_inverse=True)[1:]
