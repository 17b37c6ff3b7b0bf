"""The network's inputs: a block of numbers for each column, then a few about the turns left.

A block holds a flag for each open row, then a summary: the bonus outlook and the count of open rows.
"""

import numpy as np

from yam.rules.dice import DICE_COUNT, FACES
from yam.rules.rulefile import MAX_COLUMNS, MAX_ROWS
from yam.solver.kernels.jit import subroutine
from yam.solver.states import COUNTS, Floats, Ints, Scoring


def _powers(bases: list[float], most: int) -> Floats:
    return np.array([[base**power for base in bases] for power in range(most + 1)], np.float32)


# A count n is given as base ** n, since one more box matters most when few are left. Base 1 gives the bias.
_BOXES_LEFT = _powers([0, 0.5, 0.8], MAX_ROWS)
_TURNS_LEFT = _powers([1, 0.5, 0.8, 0.93], MAX_COLUMNS * MAX_ROWS)
_COUNT_SIZE, TURNS_SIZE = _BOXES_LEFT.shape[1], _TURNS_LEFT.shape[1]

FACE_SETS = 1 << len(FACES)
MOST_POINTS = DICE_COUNT * (np.arange(FACE_SETS)[:, None] >> np.arange(len(FACES)) & 1) @ FACES
"""`[set of faces]`: what they can still give. Bit 0 of a set is the ace."""
OUTLOOK_SIZE = 16
SUMMARY_SIZE = OUTLOOK_SIZE + _COUNT_SIZE
SHEET, ROW, _BOXES, _FACES, _MISSING, _FACES_AFTER, _MISSING_AFTER, WRITE_FIELDS = range(8)
"""What `list_writes` says of each write."""


@subroutine
def _open_faces(faces: Ints, rows: int) -> int:
    found = 0
    for row in range(len(faces)):
        found |= (rows >> row & 1) << faces[row] >> 1
    return found


@subroutine
def count_rows(rows: int) -> int:
    count = 0
    while rows:
        rows &= rows - 1
        count += 1
    return count


@subroutine
def encode(faces: Ints, outlooks: Floats, open: Ints, missing: Ints, ahead: int, inputs: Floats) -> None:
    """Fill `inputs[sheet]`, counting `ahead` fewer turns than there are open boxes."""
    height = len(faces)
    for sheet in range(len(open)):
        at, turns = 0, -ahead
        for column in range(len(outlooks)):
            rows, needed = open[sheet, column], missing[sheet, column]
            faces_open, boxes = _open_faces(faces, rows), count_rows(rows)
            for row in range(height):
                inputs[sheet, at + row] = rows >> row & 1
            for i in range(OUTLOOK_SIZE):
                inputs[sheet, at + height + i] = outlooks[column, faces_open, needed, i]
            for i in range(_COUNT_SIZE):
                inputs[sheet, at + height + OUTLOOK_SIZE + i] = _BOXES_LEFT[boxes, i]
            at += height + SUMMARY_SIZE
            turns += boxes
        for i in range(TURNS_SIZE):
            inputs[sheet, at + i] = _TURNS_LEFT[max(turns, 0), i]


@subroutine
def list_writes(scoring: Scoring, column: int, open: Ints, missing: Ints, writes: Ints, places: Ints) -> int:
    """List the writes in a column that lead to different states, and return their number.

    `places[sheet, row, count]` gets a place in `writes`, or -1 if the row cannot be written.
    """
    found, faces, direction = 0, scoring.faces, scoring.directions[column]
    places.fill(-1)
    for sheet in range(len(open)):
        rows, needed = open[sheet, column], missing[sheet, column]
        faces_open, boxes = _open_faces(faces, rows), count_rows(rows)
        # An ordered column has no gap, so its next row is the one that follows no open row.
        allowed = rows & ~(rows << 1 if direction > 0 else rows >> 1 if direction < 0 else 0)
        for row in range(len(faces)):
            faces_after, previous = faces_open & ~(1 << faces[row] >> 1), -1
            for count in range(COUNTS if allowed >> row & 1 else 0):
                left = needed - count * faces[row]
                left = left if 0 < left <= MOST_POINTS[faces_after] else 0
                if left != previous:
                    writes[found, SHEET], writes[found, ROW], writes[found, _BOXES] = sheet, row, boxes
                    writes[found, _FACES], writes[found, _FACES_AFTER] = faces_open, faces_after
                    writes[found, _MISSING], writes[found, _MISSING_AFTER] = needed, left
                    found, previous = found + 1, left
                places[sheet, row, count] = found - 1
    return found


@subroutine
def encode_changes(outlook: Floats, writes: Ints, changes: Floats) -> None:
    """What each write changes in its column's summary."""
    for at in range(len(writes)):
        faces, faces_after, boxes = writes[at, _FACES], writes[at, _FACES_AFTER], writes[at, _BOXES]
        needed, left = writes[at, _MISSING], writes[at, _MISSING_AFTER]
        for i in range(OUTLOOK_SIZE):
            changes[at, i] = outlook[faces_after, left, i] - outlook[faces, needed, i]
        for i in range(_COUNT_SIZE):
            changes[at, OUTLOOK_SIZE + i] = _BOXES_LEFT[boxes - 1, i] - _BOXES_LEFT[boxes, i]
