"""The order of a column. Up, down and middle are one rule: begin at a start, then touch what is written."""

from yam.rules import Column, RuleSet
from yam.solver.mechanisms.memo import Numbers, anywhere


def starts_of(rules: RuleSet, column: Column) -> int:
    """A bit for each row at which the column may begin, or 0 if it has no order."""
    return sum(1 << box.index % len(rules.rows) for box in rules.starts.get(column.name, ()))


@anywhere
def allowed_rows(starts: Numbers, height: int, open: Numbers) -> Numbers:
    written = (1 << height) - 1 & ~open
    return open & (written << 1 | written >> 1 | starts * (written == 0) | open * (starts == 0))
