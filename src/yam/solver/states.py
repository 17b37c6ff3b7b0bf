"""What the future of a sheet depends on, as arrays that hold many games at once.

A column's state is `open`, with bit r set while row r is open, and its `memo` (see `mechanisms/memo.py`).
A write is a box and an outcome: the throws of one outcome lead to the same state.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from yam.rules import Row, RuleSet, Sheet
from yam.rules.dice import DICE_COUNT, DISTINCT_THROWS, FACES
from yam.solver.mechanisms.bonus import bonus_moves, missing_of
from yam.solver.mechanisms.difference import DifferenceRows, difference_of, note_difference
from yam.solver.mechanisms.joker import NOT_FIVE_ALIKE, JokerRows, joker_of, note_yam
from yam.solver.mechanisms.memo import MISSING, Numbers
from yam.solver.mechanisms.order import allowed_rows, starts_of
from yam.solver.mechanisms.writing import tied_write
from yam.solver.multisets import throw_index

Ints = NDArray[np.int32]
Floats = NDArray[np.float32]
Indexes = NDArray[np.intp]
Progress = Callable[[int, int], None]
"""Told how many states or games are done, and out of how many."""

COUNTS = DICE_COUNT + 1
"""From none to five dice may show a face."""
FORBIDDEN = -1e9
"""The value of a box that cannot be written."""
RULE_SETS_KEPT = 16
FIVE_ALIKE = [throw_index((face,) * DICE_COUNT) for face in FACES]
UPPER, POINTS, AS_JOKER, OWN, SAME = range(5)
"""What `Scoring.writes` says of an outcome: its points towards the bonus, in the box and as a joker; `own`
for `further_yam`; and the first outcome that has the same future."""


class Valuer(Protocol):
    """Anything that knows, or estimates, the points still to come."""

    def after(self, open: Ints, memo: Ints) -> Floats:
        """`[game, box, outcome]`: the points to come after a write.

        They include its gain (see `follow`), but not its own points. The arguments are `[game, column]`.
        """


class Scoring(NamedTuple):
    """A rule set as arrays, which is how kernels take it."""

    starts: Ints
    """`[column]`, like `weights`: see `starts_of`."""
    weights: Ints
    needs_sec: NDArray[np.bool]
    """`[box]`"""
    aims: Ints
    """The boxes that may be announced."""
    kinds: Ints
    """`[box]`: the first box that gives the same points."""
    faces: Ints
    """`[row]`: its face, or 0."""
    points: Floats
    """`[box, throw]`: what the write adds to the total."""
    outcomes: Ints
    """`[box, throw]`: the rank of its points, in a row that the memo follows; in another, 1 if it scores.

    With a joker or extra Yams, each five alike has an outcome of its own, after those.
    """
    writes: Ints
    """`[row, outcome, field]`: see `UPPER`."""
    missing_after: NDArray[np.int8]
    """See `bonus_moves`, as for `bonus_won`."""
    bonus_won: Ints
    difference: DifferenceRows
    joker: JokerRows
    tied: bool
    """Whether these two are in play, which tie rows together."""
    all_five: bool

    @property
    def width(self) -> int:
        """How many outcomes a box has."""
        return int(self.writes.shape[1])

    def open_faces(self, open: Numbers) -> Numbers:
        """The sum of the faces whose rows are open."""
        return (open[..., None] >> np.arange(len(self.faces), dtype=np.int32) & 1) @ self.faces


@lru_cache(RULE_SETS_KEPT)
def scoring_of(rules: RuleSet) -> Scoring:
    difference, joker, height = difference_of(rules), joker_of(rules), len(rules.rows)
    remembered = difference.plus | difference.minus | difference.times
    ranked = {row for at, row in enumerate(rules.rows) if row.face or remembered >> at & 1}
    width = max([COUNTS, *(len(row.possible_points) for row in ranked)])
    scores = np.array([[row.scores[dice] for dice in DISTINCT_THROWS] for row in rules.rows], np.int32)
    outcomes = (scores > 0).astype(np.int32)
    for at, row in enumerate(rules.rows):
        if row in ranked:
            outcomes[at] = np.searchsorted(row.possible_points, scores[at])
    writes = [_usual_writes(row, width, row in ranked) for row in rules.rows]
    if joker.yam:
        outcomes[:, FIVE_ALIKE] = range(width, width + len(FACES))
        writes = [
            usual + _five_alike(rules, row, width) for usual, row in zip(writes, rules.rows, strict=True)
        ]
    weights = [column.weight for column in rules.columns]
    signed = scores * [[row.sign] for row in rules.rows]
    return Scoring(
        np.array([starts_of(rules, column) for column in rules.columns], np.int32),
        np.array(weights, np.int32),
        np.array([box.needs_sec for box in rules.boxes]),
        np.array([box.index for box in rules.boxes if box.column.announce], np.int32),
        np.array(
            [weights.index(weight) * height + row for weight in weights for row in range(height)], np.int32
        ),
        np.array([row.face or 0 for row in rules.rows], np.int32),
        np.vstack([weight * signed for weight in weights]).astype(np.float32),
        np.tile(outcomes, (len(weights), 1)),
        np.array(writes, np.int32),
        *bonus_moves(rules.bonus),
        difference,
        joker,
        bool(remembered or joker.yam),
        rules.sec == "all_five",
    )


def _usual_writes(row: Row, width: int, ranked: bool) -> list[tuple[int, ...]]:
    ranks = [min(outcome, len(row.possible_points) - 1) * ranked for outcome in range(width)]
    points = [row.possible_points[rank] for rank in ranks]
    return [(p * bool(row.face), p, p, NOT_FIVE_ALIKE, rank) for p, rank in zip(points, ranks, strict=True)]


def _five_alike(rules: RuleSet, row: Row, first: int) -> list[tuple[int, ...]]:
    bits = {other.face: 1 << at for at, other in enumerate(rules.rows)}
    points = {face: row.scores[(face,) * DICE_COUNT] for face in FACES}
    return [
        (points[face] * bool(row.face), points[face], row.joker_score(face), bits.get(face, 0), outcome)
        for outcome, face in enumerate(FACES, first)
    ]


def state_of(sheet: Sheet) -> tuple[Ints, Ints]:
    """`open` and `memo` for one game."""
    return state_and_banked(sheet)[:2]


def banked(sheet: Sheet) -> int:
    """The points made so far. Unlike the running total, it counts Plus or Moins without the other."""
    return state_and_banked(sheet)[2]


def state_and_banked(sheet: Sheet) -> tuple[Ints, Ints, int]:
    open, memo, points = zip(*_columns_of(sheet), strict=True)
    return np.array([open], np.int32), np.array([memo], np.int32), sum(points)


def _columns_of(sheet: Sheet) -> list[tuple[int, int, int]]:
    rules, scoring, found = sheet.rules, scoring_of(sheet.rules), []
    written = sheet.to_dict()
    for column, score in zip(rules.columns, sheet.columns.values(), strict=True):
        open, memo, made, faces = (1 << len(rules.rows)) - 1, 0, score.bonus + score.extra, 0
        for row, box in enumerate(rules.column_boxes[column.name]):
            if (points := written.get(box.name)) is None:
                faces += box.row.face or 0
                continue
            if scoring.tied:
                memo, correction = note_difference(scoring.difference, open, memo, 1 << row, points)
                memo, made = note_yam(scoring.joker, memo, 1 << row, points), made + int(correction)
            open, made = open ^ 1 << row, made + box.row.sign * points
        found.append((open, memo | missing_of(rules.bonus, score.upper, faces), column.weight * made))
    return found


def start(rules: RuleSet, games: int = 1) -> tuple[Ints, Ints]:
    open, memo = state_of(Sheet(rules))
    return open.repeat(games, axis=0), memo.repeat(games, axis=0)


def step(
    scoring: Scoring, open: Numbers, memo: Numbers, rows: Numbers, outcomes: Numbers
) -> tuple[Numbers, Numbers, Numbers, Numbers]:
    """A write in a column of weight 1: the next memo, the bonus won, its other gains, and whether the joker
    allows it. The arguments broadcast."""
    write, missing = scoring.writes[rows, outcomes], memo & MISSING
    faces_left = scoring.open_faces(open) - scoring.faces[rows]
    left = scoring.missing_after[faces_left, missing, write[..., UPPER]]
    legal, gains = True, 0
    if scoring.tied:
        fields = (write[..., field] for field in (POINTS, AS_JOKER, OWN))
        legal, memo, gains = tied_write(scoring.difference, scoring.joker, open, memo, 1 << rows, *fields)
    return memo & ~MISSING | left, scoring.bonus_won[missing, write[..., UPPER]], gains, legal


def follow(
    rules: RuleSet, open: Ints, memo: Ints, *, bonus: bool = True, boxes: Indexes | None = None
) -> tuple[Ints, Floats]:
    """`[game, box, outcome]`: the memo that each write leaves in its column, and its gain, or FORBIDDEN.

    The gain is all that it adds to `banked` beyond its own points, with the `bonus` or without.
    With `boxes`, there are only those.
    """
    scoring, height = scoring_of(rules), len(rules.rows)
    boxes = np.arange(len(rules.boxes)) if boxes is None else boxes
    columns, rows = np.divmod(boxes.astype(np.int32)[:, None], height)
    allowed = allowed_rows(scoring.starts, height, open)[:, columns] >> rows & 1
    memos, won, gains, legal = step(
        scoring, open[:, columns], memo[:, columns], rows, np.arange(scoring.width)
    )
    gains = np.where(allowed & legal, scoring.weights[columns] * (won * bonus + gains), FORBIDDEN)
    return memos.astype(np.int32), gains.astype(np.float32)


def advance(rules: RuleSet, open: Ints, memo: Ints, boxes: Ints, outcomes: Ints) -> tuple[Ints, Ints, Ints]:
    """The states after each game has made a write, and its gains."""
    scoring = scoring_of(rules)
    columns, rows = np.divmod(boxes, len(rules.rows))
    written = np.arange(len(open)), columns
    open, memo = open.copy(), memo.copy()
    memo[written], won, gains, _ = step(scoring, open[written], memo[written], rows, outcomes)
    open[written] ^= 1 << rows
    return open, memo, scoring.weights[columns] * (won + gains)
