"""The network's inputs: a block of numbers for each column, then a few about the turns left.

A block holds a flag for each open row, then a summary: the bonus outlook, the count of open rows, and where
the rules have them, the outlook of the difference and whether further Yams earn points.
"""

from typing import NamedTuple

import numpy as np

from yam.rules.dice import FACES
from yam.rules.rulefile import MAX_COLUMNS, MAX_ROWS
from yam.solver.kernels.jit import as_float, as_int, subroutine
from yam.solver.mechanisms.difference import DifferenceRows, places_of
from yam.solver.mechanisms.memo import FACTOR, GAP, MISSING, YAM_SCORED
from yam.solver.mechanisms.order import allowed_rows
from yam.solver.mechanisms.writing import tied_write
from yam.solver.states import AS_JOKER, OWN, POINTS, SAME, UPPER, Floats, Ints, Scoring


def _powers(bases: list[float], most: int) -> Floats:
    return np.array([[base**power for base in bases] for power in range(most + 1)], np.float32)


# A count n is given as base ** n, since one more box matters most when few are left. Base 1 gives the bias.
_BOXES_LEFT = _powers([0, 0.5, 0.8], MAX_ROWS)
_TURNS_LEFT = _powers([1, 0.5, 0.8, 0.93], MAX_COLUMNS * MAX_ROWS)
_COUNT_SIZE, TURNS_SIZE = _BOXES_LEFT.shape[1], _TURNS_LEFT.shape[1]

FACE_SETS = 1 << len(FACES)
FACE_SUMS = (np.arange(FACE_SETS)[:, None] >> np.arange(len(FACES)) & 1) @ FACES
"""`[set of faces]`. Bit 0 of a set is the ace."""
OUTLOOK_SIZE = 16
USUAL_SUMMARY = OUTLOOK_SIZE + _COUNT_SIZE
SHEET, ROW, _BOXES, _OPEN, _FACES, _MEMO, _FACES_AFTER, _MEMO_AFTER, WRITE_FIELDS = range(9)
"""What `list_writes` says of each write."""


class Outlooks(NamedTuple):
    """The tables behind a summary. `networks/outlook.py` makes them."""

    bonus: Floats
    """`[column, open faces, missing, input]`"""
    factors: Floats
    """With `gaps`, at the places that `places_of` gives: an input of the difference is their product."""
    gaps: Floats
    summary_size: int


@subroutine
def _open_faces(faces: Ints, rows: int) -> int:
    found = 0
    for row in range(len(faces)):
        found |= (rows >> row & 1) << faces[row] >> 1  # A row of no face has 0, so its bit falls off.
    return found


@subroutine
def count_rows(rows: int) -> int:
    count = 0
    while rows:
        rows &= rows - 1
        count += 1
    return count


@subroutine
def _add_tied(
    rule: DifferenceRows, factors: Floats, gaps: Floats, open: int, memo: int, sign: float,
    into: Floats, sheet: int, summary: int,
) -> None:  # fmt: skip
    """Add the end of a summary to the one that starts at `into[sheet, summary]`, or take it away."""
    first = summary + USUAL_SUMMARY
    if open & (rule.plus | rule.minus | rule.times):
        line, plus, minus, gap = places_of(rule, open, memo)
        for i in range(factors.shape[1]):
            into[sheet, first + i] += sign * factors[line, i] * gaps[plus, minus, gap, i]
    if memo & YAM_SCORED:
        into[sheet, first + factors.shape[1]] += sign


@subroutine
def encode(scoring: Scoring, outlooks: Outlooks, open: Ints, memo: Ints, ahead: int, inputs: Floats) -> None:
    """Fill `inputs[sheet]`, counting `ahead` fewer turns than there are open boxes."""
    faces, bonus, height = scoring.faces, outlooks.bonus, len(scoring.faces)
    rule, factors, gaps = scoring.difference, outlooks.factors, outlooks.gaps
    for sheet in range(len(open)):
        at, turns = 0, -ahead
        for column in range(len(bonus)):
            rows, noted = as_int(open[sheet, column]), as_int(memo[sheet, column])
            faces_open, boxes = _open_faces(faces, rows), count_rows(rows)
            for row in range(height):
                inputs[sheet, at + row] = rows >> row & 1
            at += height
            for i in range(OUTLOOK_SIZE):
                inputs[sheet, at + i] = bonus[column, faces_open, noted & MISSING, i]
            for i in range(_COUNT_SIZE):
                inputs[sheet, at + OUTLOOK_SIZE + i] = _BOXES_LEFT[boxes, i]
            if scoring.tied:
                for i in range(USUAL_SUMMARY, outlooks.summary_size):
                    inputs[sheet, at + i] = 0
                _add_tied(rule, factors, gaps, rows, noted, as_float(1), inputs, sheet, at)
            at += outlooks.summary_size
            turns += boxes
        for i in range(TURNS_SIZE):
            inputs[sheet, at + i] = _TURNS_LEFT[max(turns, 0), i]


@subroutine
def list_writes(
    scoring: Scoring, column: int, open: Ints, memo: Ints, writes: Ints, places: Ints, after: Floats
) -> int:
    """List the writes in a column that lead to different inputs, and return their number.

    `places[sheet, row, outcome]` gets a place in `writes`, or -1 if the write is not legal, and `after` gets
    its gain. This is `states.follow`, one number at a time.
    """
    found, faces, height, table = 0, scoring.faces, len(scoring.faces), scoring.writes
    difference, missing_after, bonus_won = scoring.difference, scoring.missing_after, scoring.bonus_won
    places.fill(-1)
    for sheet in range(len(open)):
        rows, noted = as_int(open[sheet, column]), as_int(memo[sheet, column])
        faces_open, boxes = _open_faces(faces, rows), count_rows(rows)
        allowed = allowed_rows(scoring.starts[column], height, rows)
        for row in range(height):
            faces_after, previous, box = faces_open & ~(1 << faces[row] >> 1), -1, column * height + row
            settled = not rows & ~(1 << row) & (difference.plus | difference.minus | difference.times)
            for outcome in range(table.shape[1] if allowed >> row & 1 else 0):
                same = table[row, outcome, SAME]
                if same != outcome:
                    places[sheet, row, outcome] = places[sheet, row, same]
                    after[sheet, box, outcome] = after[sheet, box, same]
                    continue
                upper, left, gain = table[row, outcome, UPPER], noted, 0
                if scoring.tied:
                    legal, left, gain = tied_write(
                        difference, scoring.joker, rows, noted, 1 << row,
                        table[row, outcome, POINTS], table[row, outcome, AS_JOKER], table[row, outcome, OWN],
                    )  # fmt: skip
                    if not legal:
                        continue
                left &= ~(MISSING | FACTOR | GAP) if settled else ~MISSING
                left |= missing_after[FACE_SUMS[faces_after], noted & MISSING, upper]
                if left != previous:
                    writes[found, SHEET], writes[found, ROW], writes[found, _BOXES] = sheet, row, boxes
                    writes[found, _FACES], writes[found, _FACES_AFTER] = faces_open, faces_after
                    writes[found, _OPEN], writes[found, _MEMO], writes[found, _MEMO_AFTER] = rows, noted, left
                    found, previous = found + 1, left
                places[sheet, row, outcome] = found - 1
                after[sheet, box, outcome] = scoring.weights[column] * (
                    gain + bonus_won[noted & MISSING, upper]
                )
    return found


@subroutine
def encode_changes(scoring: Scoring, outlooks: Outlooks, column: int, writes: Ints, changes: Floats) -> None:
    """What each write changes in its column's summary."""
    bonus, rule, factors, gaps = outlooks.bonus[column], scoring.difference, outlooks.factors, outlooks.gaps
    for at in range(len(writes)):
        faces, faces_after, boxes = writes[at, _FACES], writes[at, _FACES_AFTER], writes[at, _BOXES]
        needed, left = writes[at, _MEMO] & MISSING, writes[at, _MEMO_AFTER] & MISSING
        for i in range(OUTLOOK_SIZE):
            changes[at, i] = bonus[faces_after, left, i] - bonus[faces, needed, i]
        for i in range(_COUNT_SIZE):
            changes[at, OUTLOOK_SIZE + i] = _BOXES_LEFT[boxes - 1, i] - _BOXES_LEFT[boxes, i]
    for at in range(len(writes) if scoring.tied else 0):
        for i in range(USUAL_SUMMARY, outlooks.summary_size):
            changes[at, i] = 0
        rows = as_int(writes[at, _OPEN])
        _add_tied(rule, factors, gaps, rows, as_int(writes[at, _MEMO]), as_float(-1), changes, at, as_int(0))
        rows ^= 1 << writes[at, ROW]
        _add_tied(
            rule, factors, gaps, rows, as_int(writes[at, _MEMO_AFTER]), as_float(1), changes, at, as_int(0)
        )
