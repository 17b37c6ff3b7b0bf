"""Five alike once the Yam box is written: the joker, and the extra Yam."""

from typing import NamedTuple

from yam.rules import RuleSet
from yam.solver.mechanisms.memo import YAM_SCORED, Numbers, anywhere

NOT_FIVE_ALIKE = -1


class JokerRows(NamedTuple):
    yam: int
    """The bit of the Yam row, or 0 if further Yams are throws like any other."""
    lower: int
    """The bits of the rows that are no face."""
    wild: bool
    forced: bool
    extra: int


def joker_of(rules: RuleSet) -> JokerRows:
    yam = 1 << rules.yam_box.index if rules.yam_box and (rules.joker or rules.extra_yam) else 0
    lower = sum(1 << at for at, row in enumerate(rules.rows) if not row.face)
    return JokerRows(yam, lower, bool(rules.joker), rules.joker == "forced", rules.extra_yam)


@anywhere
def note_yam(rule: JokerRows, memo: Numbers, bit: Numbers, points: Numbers) -> Numbers:
    return memo | YAM_SCORED * ((bit == rule.yam) & (points > 0) & (rule.extra > 0))


@anywhere
def further_yam(
    rule: JokerRows, open: Numbers, memo: Numbers, bit: Numbers, own: Numbers
) -> tuple[Numbers, Numbers, Numbers]:
    """Whether the dice may go into the row `bit`, whether they are a joker there, and their extra points.

    `own` has the bit of their face's row, if there is one, or is `NOT_FIVE_ALIKE`.
    """
    further = (own != NOT_FIVE_ALIKE) & (open & rule.yam == 0)
    own_written = open & own == 0
    first = open & (own | rule.lower * own_written)
    barred = further & rule.forced & (first != 0) & (first & bit == 0)
    return barred == 0, further & own_written & rule.wild, further * (memo & YAM_SCORED != 0) * rule.extra
