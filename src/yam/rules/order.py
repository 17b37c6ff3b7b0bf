"""The order in which a column is filled. Its written boxes are one unbroken run that holds a start."""

from collections.abc import Container

from yam.rules.ruleset import Box, RuleSet


def first_towards(rules: RuleSet, box: Box, written: Container[str]) -> Box:
    """The open box to write next on the way to `box`; `box` itself if nothing stands before it."""
    if box.column.order == "any":
        return box
    start, *others = rules.starts[box.column.name]
    if others and start.name not in written:
        nearer = abs(others[0].index - box.index) < abs(start.index - box.index)
        start = others[0] if nearer or others[0].name in written else start
    at, step = start.index, 1 if start.index < box.index else -1
    while at != box.index and rules.boxes[at].name in written:
        at += step
    return rules.boxes[at]


def pinned(rules: RuleSet, written: Container[str]) -> dict[str, str]:
    """The boxes that their column's order forbids to empty, each with a written box that rests on it."""
    found = {}
    for column, starts in rules.starts.items():
        run = [box for box in rules.column_boxes[column] if box.name in written]
        for place, box in enumerate(run):
            above, below = run[:place], run[place + 1 :]
            cut_off = [side for side in (above[::-1], below) if side and not any(s in side for s in starts)]
            if cut_off or (above and below):
                found[box.name] = (cut_off[0] if cut_off else below)[0].name
    return found
