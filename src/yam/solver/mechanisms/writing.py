"""The mechanisms that tie a column's rows together, applied to one write."""

from yam.solver.mechanisms.difference import DifferenceRows, note_difference
from yam.solver.mechanisms.joker import JokerRows, further_yam, note_yam
from yam.solver.mechanisms.memo import Numbers, anywhere


@anywhere
def tied_write(
    difference: DifferenceRows, joker: JokerRows, open: Numbers, memo: Numbers,
    bit: Numbers, points: Numbers, as_joker: Numbers, own: Numbers,
) -> tuple[Numbers, Numbers, Numbers]:  # fmt: skip
    """Whether the write is legal, the next memo but for its bonus, and the gain beyond `points`."""
    legal, wild, extra = further_yam(joker, open, memo, bit, own)
    more = wild * (as_joker - points)
    memo, correction = note_difference(difference, open, memo, bit, points + more)
    return legal, note_yam(joker, memo, bit, points), more + extra + correction
