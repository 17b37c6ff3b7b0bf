"""Rule sets as data: the built-in ones, users' TOML files, and the dictionaries that games store."""

import json
import os
import re
import tomllib
from collections.abc import Mapping
from dataclasses import fields as dataclass_fields
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, get_args

from yam.rules.dice import DICE_COUNT
from yam.rules.errors import MalformedError
from yam.rules.fields import Fields
from yam.rules.row import Addend, Pattern, Row, Side
from yam.rules.ruleset import Bonus, Column, ColumnOrder, RuleSet, SecRule
from yam.rules.text import decode, fold, read_bytes

BUILT_IN_RULES = ("reines", "complexe", "simple", "sommes", "classique", "yatzy")
FORMAT = 1
MAX_FILE_BYTES = 64 * 1024
MAX_COLUMNS = 6
MAX_ROWS = 20
MAX_POINTS = 500
MAX_THRESHOLD = 105
MAX_TITLE = 40
MAX_LABEL = 20

USUAL_COLUMNS = {
    "libre": Column("libre"),
    "montee": Column("montee", "up"),
    "descente": Column("descente", "down"),
    "sec": Column("sec", sec=True),
}
_PATTERN_KEYS = {
    "face": ("face",),
    "any": ("points", "add", "difference"),
    "alike": ("points", "add", "count"),
    "two_pairs": ("points", "add"),
    "full": ("points", "add", "five_alike"),
    "straight": ("points", "add", "count", "start"),
}


def load_rules(source: str | os.PathLike[str] = "reines") -> RuleSet:
    """A built-in rule set by name, or the one in a TOML file."""
    if isinstance(source, str) and fold(source) in BUILT_IN_RULES:
        return built_in_rules(fold(source))
    path = Path(source)
    if not path.suffix and not path.is_file():
        raise MalformedError("unknown_rules", name=str(source), choices=BUILT_IN_RULES)
    return rules_from_toml(decode(read_bytes(path, MAX_FILE_BYTES)), default_name=path.stem[:MAX_TITLE])


@cache
def built_in_rules(name: str) -> RuleSet:
    """Unlike `load_rules`, this never opens a user's file, so a request may choose the name."""
    if name not in BUILT_IN_RULES:
        raise MalformedError("unknown_rules", name=name, choices=BUILT_IN_RULES)
    return rules_from_toml((files(__package__) / "presets" / f"{name}.toml").read_text("utf-8"))


def rules_from_toml(text: str, default_name: str | None = None) -> RuleSet:
    text = re.sub("\r\n?", "\n", text)
    try:
        # French keyboards and word processors slip in no-break spaces, which TOML does not take for spaces.
        data = tomllib.loads(re.sub("[\u00a0\u202f]", " ", text))
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"line (\d+)", str(error))
        lines = text.rstrip().split("\n")
        line = min(int(place[1]), len(lines)) if place else len(lines)
        raise MalformedError("bad_toml", line=line, text=lines[line - 1].strip()) from None
    except (RecursionError, ValueError):
        raise MalformedError("too_complex") from None
    return rules_from_dict({"name": default_name, **data})


def rules_from_dict(data: Mapping[str, Any]) -> RuleSet:
    """Check a rule set that has the keys of a rule file."""
    fields = Fields(data)
    if (version := fields.integer("format", 1, 10**6, FORMAT)) > FORMAT:
        raise MalformedError("newer_format", format=version)
    fields.only("format", "name", "base", "columns", "rows", "bonus", "sec", "free_boxes")
    inherits_cheat = "base" in fields and "free_boxes" not in fields
    if "base" in fields:
        base = rules_to_dict(built_in_rules(fields.choice("base", BUILT_IN_RULES)))
        fields = Fields({**base, "name": None, **data})
    columns = {key: _column(key, item) for key, item in fields.items("columns", 1, MAX_COLUMNS)}
    rows = {key: _row(Fields(item, key)) for key, item in fields.items("rows", 1, MAX_ROWS)}
    _check_distinct({f"{key}.name": column.name for key, column in columns.items()})
    for name in ("name", "face", "difference"):
        _check_distinct({f"{key}.{name}": getattr(row, name) for key, row in rows.items()})
    sides = [key for key, row in rows.items() if row.difference]
    if len(sides) == 1:
        raise MalformedError("lone_difference", key=f"{sides[0]}.difference")
    sec_boxes = [f"{c.name}.{row.name}" for c in columns.values() if c.sec for row in rows.values()]
    free_boxes = fields.items("free_boxes", 0, MAX_COLUMNS * MAX_ROWS)
    for key, box in free_boxes:
        if box not in sec_boxes and not inherits_cheat:
            raise MalformedError("not_a_sec_box", key=key, value=box)
    return RuleSet(
        name=fields.text("name", MAX_TITLE),
        columns=tuple(columns.values()),
        rows=tuple(rows.values()),
        bonus=_bonus(fields, sum(DICE_COUNT * (row.face or 0) for row in rows.values())),
        sec=fields.choice("sec", get_args(SecRule), "first_throw"),
        free_boxes=tuple(box for box in sec_boxes if any(box == free for _, free in free_boxes)),
    )


def rules_to_dict(rules: RuleSet) -> dict[str, Any]:
    """The whole rule set, as `rules_from_dict` reads it."""
    return {
        "format": FORMAT,
        "name": rules.name,
        "columns": [c.name if c == USUAL_COLUMNS.get(c.name) else _keys(c) for c in rules.columns],
        "sec": rules.sec,
        "free_boxes": list(rules.free_boxes),
        "bonus": _keys(rules.bonus) if rules.bonus else False,
        "rows": [_keys(row) for row in rules.rows],
    }


def rules_to_toml(rules: RuleSet) -> str:
    data = rules_to_dict(rules)
    rows = "".join(f"  {_toml(row)},\n" for row in data.pop("rows"))
    return "".join(f"{key} = {_toml(value)}\n" for key, value in data.items()) + f"rows = [\n{rows}]\n"


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_toml(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def _keys(value: Column | Row | Bonus) -> dict[str, Any]:
    """The keys that a file must spell out."""
    keys = {f.name: getattr(value, f.name) for f in dataclass_fields(value)}
    keys = {f.name: keys[f.name] for f in dataclass_fields(value) if keys[f.name] != f.default}
    if "face" in keys:
        del keys["add"]
    return keys


def _check_distinct(values: Mapping[str, object]) -> None:
    seen = set()
    for key, value in values.items():
        if value is not None and value in seen:
            raise MalformedError("duplicate_value", key=key, value=value)
        seen.add(value)


def _name(fields: Fields) -> str:
    name = fields.value("name")
    name = str(name) if type(name) is int else name
    if not isinstance(name, str) or not re.fullmatch(r"[a-z0-9_]{1,20}", name):
        raise MalformedError("bad_identifier", key=fields.key("name"), value=name)
    return name


def _label(fields: Fields) -> str | None:
    return fields.text("label", MAX_LABEL) if "label" in fields else None


def _column(key: str, item: object) -> Column:
    if isinstance(item, str):
        if fold(item) not in USUAL_COLUMNS:
            raise MalformedError("bad_choice", key=key, value=item, choices=tuple(USUAL_COLUMNS))
        return USUAL_COLUMNS[fold(item)]
    fields = Fields(item, key)
    fields.only("name", "order", "sec", "label")
    order: ColumnOrder = fields.choice("order", get_args(ColumnOrder), "any")
    return Column(_name(fields), order, fields.flag("sec"), _label(fields))


def _row(fields: Fields) -> Row:
    pattern = fields.choice("pattern", get_args(Pattern))
    fields.only("name", "pattern", "label", *_PATTERN_KEYS[pattern])
    name, label = _name(fields), _label(fields)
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
    )
    if row.points == 0 and row.add == "nothing":
        raise MalformedError("row_scores_nothing", key=fields.key("points"))
    return row


def _bonus(fields: Fields, reachable: int) -> Bonus | None:
    if fields.value("bonus", False) is False:
        return None
    bonus = fields.table("bonus")
    bonus.only("points", "threshold")
    points, threshold = bonus.integer("points", 0, MAX_POINTS), bonus.integer("threshold", 1, MAX_THRESHOLD)
    if points and threshold > reachable:
        raise MalformedError("bonus_out_of_reach", key=bonus.key("threshold"), most=reachable)
    return Bonus(points, threshold) if points else None
