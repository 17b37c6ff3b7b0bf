"""What the future of a sheet depends on, as arrays that hold many games at once.

A column's state is `open`, with bit r set while row r is open, and `missing`, the points still needed for
its bonus: 0 once won or out of reach. Plus and Moins add and subtract, so they need no state.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from yam.rules import RuleSet, Sheet
from yam.rules.dice import DICE_COUNT, DISTINCT_THROWS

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


class Valuer(Protocol):
    """Anything that knows, or estimates, the points still to come."""

    def after(self, open: Ints, missing: Ints) -> Floats:
        """`[game, box, count]`: the points to come after writing a box with `count` dice of its face.

        They include a bonus that the write wins, but not its own points. The arguments are `[game, column]`.
        """


class Scoring(NamedTuple):
    """A rule set as arrays, which is how kernels take it."""

    directions: Ints
    """`[column]`: 1 if it is filled downwards, -1 if upwards, 0 if in any order."""
    needs_sec: NDArray[np.bool]
    """`[box]`"""
    faces: Ints
    """`[row]`: its face, or 0."""
    points: Floats
    """`[row, throw]`: what the write adds to the total."""
    counts: Ints
    """`[row, throw]`: the dice that show its face; for another row, 1 if the throw scores."""
    bonus: int
    all_five: bool

    def reach(self, open: Ints) -> Ints:
        """The most that the open rows can still bring towards the bonus."""
        is_open = open[..., None] >> np.arange(len(self.faces), dtype=np.int32) & 1
        reach: Ints = is_open @ (DICE_COUNT * self.faces)
        return reach


@lru_cache(RULE_SETS_KEPT)
def scoring_of(rules: RuleSet) -> Scoring:
    faces = np.array([row.face or 0 for row in rules.rows], np.int32)
    scores = np.array([[row.scores[dice] for dice in DISTINCT_THROWS] for row in rules.rows], np.int32)
    return Scoring(
        np.array([{"any": 0, "down": 1, "up": -1}[column.order] for column in rules.columns], np.int32),
        np.array([box.needs_sec for box in rules.boxes]),
        faces,
        (scores * [[row.sign] for row in rules.rows]).astype(np.float32),
        np.where(faces[:, None], scores // np.maximum(faces, 1)[:, None], scores > 0),
        rules.bonus.points if rules.bonus else 0,
        rules.sec == "all_five",
    )


def state_of(sheet: Sheet) -> tuple[Ints, Ints]:
    """`open` and `missing` for one game."""
    rules = sheet.rules
    height = len(rules.rows)
    open = [0] * len(rules.columns)
    for box in rules.boxes:
        if box.name not in sheet:
            open[box.index // height] |= 1 << box.index % height
    missing = [column.missing if column.bonus_in_reach else 0 for column in sheet.columns.values()]
    return np.array([open], np.int32), np.array([missing], np.int32)


def start(rules: RuleSet, games: int = 1) -> tuple[Ints, Ints]:
    open, missing = state_of(Sheet(rules))
    return open.repeat(games, axis=0), missing.repeat(games, axis=0)


def advance(rules: RuleSet, open: Ints, missing: Ints, boxes: Ints, points: Ints) -> tuple[Ints, Ints]:
    """The states after each game has written `points` in a box."""
    scoring = scoring_of(rules)
    column, row = np.divmod(boxes, len(rules.rows))
    written = np.arange(len(open)), column
    open, missing = open.copy(), missing.copy()
    open[written] ^= 1 << row
    needed = missing[written] - np.where(scoring.faces[row], points, 0)
    missing[written] = np.where(needed <= scoring.reach(open[written]), needed.clip(0), 0)
    return open, missing


def banked(sheet: Sheet) -> int:
    """The points made so far. Unlike the running total, it counts Plus or Moins without the other."""
    written = sum(sheet.rules.box(name).row.sign * points for name, points in sheet.items())
    return written + sum(column.bonus for column in sheet.columns.values())
