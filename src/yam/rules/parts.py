"""The parts of a rule file, each read and checked by itself: a column, a row, the bonus."""

import re
from typing import get_args

from yam.rules.bonus import Bonus, Step
from yam.rules.dice import DICE_COUNT, Dice
from yam.rules.errors import MalformedError
from yam.rules.fields import Fields
from yam.rules.row import Addend, Pattern, Row, Side
from yam.rules.ruleset import Column, ColumnOrder
from yam.rules.text import fold

MAX_POINTS = 500
MAX_THRESHOLD = 105
MAX_LABEL = 20
MAX_WEIGHT = 3
MAX_STEPS = 10
MAX_PER_POINT = 10

NAMED_COLUMNS = {
    "libre": Column("libre"),
    "montee": Column("montee", "up"),
    "descente": Column("descente", "down"),
    "sec": Column("sec", sec=True),
    "annonce": Column("annonce", announce=True),
    "milieu": Column("milieu", "middle"),
}
_FIGURE_KEYS = ("points", "add", "scores", "at_most")
PATTERN_KEYS = {
    "face": ("face",),
    "any": (*_FIGURE_KEYS, "difference"),
    "alike": (*_FIGURE_KEYS, "count"),
    "two_pairs": _FIGURE_KEYS,
    "full": (*_FIGURE_KEYS, "five_alike"),
    "straight": (*_FIGURE_KEYS, "count", "start"),
    "rigole": _FIGURE_KEYS,
}


def read_column(key: str, item: object) -> Column:
    if isinstance(item, str):
        if fold(item) not in NAMED_COLUMNS:
            raise MalformedError("bad_choice", key=key, value=item, choices=tuple(NAMED_COLUMNS))
        return NAMED_COLUMNS[fold(item)]
    fields = Fields(item, key)
    fields.only("name", "order", "sec", "announce", "weight", "label")
    order: ColumnOrder = fields.choice("order", get_args(ColumnOrder), "any")
    sec, announce = fields.flag("sec"), fields.flag("announce")
    if sec and announce:
        raise MalformedError("keys_conflict", key=fields.key("announce"), other=fields.key("sec"))
    weight = fields.integer("weight", 1, MAX_WEIGHT, 1)
    return Column(read_name(fields), order, sec, _label(fields), announce, weight)


def read_row(fields: Fields) -> Row:
    pattern = fields.choice("pattern", get_args(Pattern))
    fields.only("name", "pattern", "label", *PATTERN_KEYS[pattern])
    name, label = read_name(fields), _label(fields)
    if pattern == "face":
        return Row(name, pattern, add="matched", face=fields.integer("face", 1, 6), label=label)
    count = fields.integer("count", 2, DICE_COUNT) if pattern in ("alike", "straight") else None
    row = Row(
        name,
        pattern,
        points=fields.integer("points", 0, MAX_POINTS, 0),
        add=fields.choice("add", get_args(Addend), "nothing"),
        count=count,
        start=fields.integer("start", 1, 7 - count) if count and "start" in fields else None,
        five_alike=fields.flag("five_alike"),
        difference=fields.choice("difference", get_args(Side)) if "difference" in fields else None,
        label=label,
        listed=_listed(fields.table("scores")) if "scores" in fields else (),
        at_most=fields.integer("at_most", DICE_COUNT, 6 * DICE_COUNT) if "at_most" in fields else None,
    )
    if row.at_most and row.difference:
        raise MalformedError("keys_conflict", key=fields.key("at_most"), other=fields.key("difference"))
    if row.possible_points == (0,):
        if row.at_most and row.has_formula:
            raise MalformedError("row_out_of_reach", key=fields.key("at_most"))
        raise MalformedError("row_scores_nothing", key=fields.key("points"))
    return row


def read_bonus(bonus: Fields, reachable: int) -> Bonus | None:
    bonus.only("points", "threshold", "steps", "per_point")
    steps = [Step(bonus.integer("threshold", 1, MAX_THRESHOLD), bonus.integer("points", 0, MAX_POINTS))]
    tables = [bonus, *(Fields(item, key) for key, item in bonus.items("steps", 0, MAX_STEPS))]
    for table in tables[1:]:
        table.only("threshold", "points")
        step = Step(table.integer("threshold", 1, MAX_THRESHOLD), table.integer("points", 1, MAX_POINTS))
        if step.threshold <= steps[-1].threshold:
            raise MalformedError("step_not_higher", key=table.key("threshold"), before=steps[-1].threshold)
        if step.points <= steps[-1].points:
            raise MalformedError("step_not_higher", key=table.key("points"), before=steps[-1].points)
        steps.append(step)
    first, per_point = steps[0], bonus.integer("per_point", 0, MAX_PER_POINT, 0)
    if not (steps[-1].points or per_point):
        return None
    for table, step in zip(tables, steps, strict=True):
        if step.threshold > reachable:
            raise MalformedError("bonus_out_of_reach", key=table.key("threshold"), most=reachable)
    return Bonus(first.points, first.threshold, tuple(steps[1:]), per_point)


def read_name(fields: Fields, key: str = "name") -> str:
    name = fields.value(key)
    name = str(name) if type(name) is int else name
    if not isinstance(name, str) or not re.fullmatch(r"[a-z0-9_]{1,20}", name):
        raise MalformedError("bad_identifier", key=fields.key(key), value=name)
    return name


def _label(fields: Fields) -> str | None:
    return fields.text("label", MAX_LABEL) if "label" in fields else None


def _listed(scores: Fields) -> tuple[tuple[Dice, int], ...]:
    listed: dict[Dice, int] = {}
    for name in scores:
        if not re.fullmatch(r"[1-6]{5}", str(name)):
            raise MalformedError("bad_throw_key", key=scores.key(name))
        dice = tuple(sorted(map(int, str(name))))
        if dice in listed:
            raise MalformedError("duplicate_value", key=scores.key(name), value="".join(map(str, dice)))
        listed[dice] = scores.integer(name, 0, MAX_POINTS)
    return tuple(sorted(listed.items()))
