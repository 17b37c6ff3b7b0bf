"""Rule sets as data: the built-in ones, users' TOML files, and the dictionaries that games store."""

import json
import os
import re
import tomllib
from collections.abc import Mapping
from dataclasses import fields as dataclass_fields
from dataclasses import replace
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, get_args

from yam.rules.bonus import Bonus, Step
from yam.rules.dice import DICE_COUNT
from yam.rules.difference import Difference
from yam.rules.errors import MalformedError
from yam.rules.fields import Fields
from yam.rules.inheriting import changed, check_change, inherited
from yam.rules.parts import MAX_POINTS, NAMED_COLUMNS, read_bonus, read_column, read_name, read_row
from yam.rules.row import Row
from yam.rules.ruleset import Column, Joker, RuleSet, SecRule
from yam.rules.text import decode, fold, read_bytes
from yam.rules.typed import in_plain_form, with_plain_quotes

BUILT_IN_RULES = (
    "reines", "complexe", "simple", "sommes", "classique", "yatzy", "cinq", "yamb", "americain",
)  # fmt: skip
FORMAT = 2
MAX_FILE_BYTES = 64 * 1024
MAX_DOTS = 1000
MAX_COLUMNS = 6
MAX_ROWS = 20
MAX_TITLE = 40
MAX_FLOOR = 25

_KEYS = (
    "format", "name", "base", "change", "columns", "rows", "bonus", "sec", "free_boxes", "difference",
    "joker", "extra_yam",
)  # fmt: skip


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
    return rules_from_dict(
        tomllib.loads((files(__package__) / "presets" / f"{name}.toml").read_text("utf-8"))
    )


@cache
def _built_in_names() -> frozenset[str]:
    rows = (row.name for name in BUILT_IN_RULES for row in built_in_rules(name).rows)
    return frozenset((*rows, *NAMED_COLUMNS))


def rules_from_toml(text: str, default_name: str | None = None) -> RuleSet:
    text = re.sub("\r\n?", "\n", text)
    # tomllib takes gigabytes over one long dotted key, and reads numbers that are too long to print.
    dots = sum(line.count(".") for line in text.split("\n") if not line.lstrip().startswith("#"))
    if dots > MAX_DOTS or re.search(r"0[xob]\w{100}", text):
        raise MalformedError("too_complex")
    try:
        # French keyboards and word processors slip in no-break spaces, which TOML does not take for spaces.
        data = tomllib.loads(with_plain_quotes(re.sub("[\u00a0\u202f]", " ", text)))
        data = in_plain_form(data, _built_in_names())
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"line (\d+)", str(error))
        lines = text.rstrip().split("\n")
        line = min(int(place[1]), len(lines)) if place else len(lines)
        raise MalformedError("bad_toml", line=line, text=lines[line - 1].strip()) from None
    except MalformedError:
        raise
    except (RecursionError, ValueError):
        raise MalformedError("too_complex") from None
    return rules_from_dict({"name": default_name, **data})


def rules_from_dict(data: Mapping[str, Any]) -> RuleSet:
    """Check a rule set that has the keys of a rule file."""
    fields = Fields(data)
    fields.check_format("format", FORMAT, default=FORMAT)
    fields.only(*_KEYS)
    check_change(fields)
    inherits_cheat = "base" in fields and "free_boxes" not in fields
    if "base" in fields:
        fields = inherited(rules_to_dict(built_in_rules(fields.choice("base", BUILT_IN_RULES))), data)
    columns = {key: read_column(key, item) for key, item in fields.items("columns", 1, MAX_COLUMNS)}
    items = fields.items("rows", 1, MAX_ROWS)
    items = changed(items, fields.table("change")) if "change" in fields else items
    rows = {key: read_row(Fields(item, key)) for key, item in items}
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
    reachable = sum(DICE_COUNT * (row.face or 0) for row in rows.values())
    joker: Joker | None = fields.choice("joker", get_args(Joker)) if fields.uses("joker") else None
    rules = RuleSet(
        name=fields.text("name", MAX_TITLE),
        columns=tuple(columns.values()),
        rows=tuple(_with_joker(key, row) if joker else row for key, row in rows.items()),
        bonus=read_bonus(fields.table("bonus"), reachable) if fields.uses("bonus") else None,
        sec=fields.choice("sec", get_args(SecRule), "first_throw"),
        free_boxes=tuple(box for box in sec_boxes if any(box == free for _, free in free_boxes)),
        difference=_difference(fields, list(rows.values())),
        joker=joker,
        extra_yam=fields.integer("extra_yam", 0, MAX_POINTS) if fields.uses("extra_yam") else 0,
    )
    _check_further_yams(rules)
    return rules


def format_of(rules: RuleSet) -> int:
    """The oldest format that holds these rules: earlier versions read what they can, and refuse the rest."""
    later = (
        any(column.announce or column.weight > 1 or column.order == "middle" for column in rules.columns),
        any(row.listed or row.at_most or row.pattern == "rigole" for row in rules.rows),
        rules.bonus and rules.bonus.grows,
        _later_keys(rules),
    )
    return 2 if any(later) else 1


def rules_to_dict(rules: RuleSet) -> dict[str, Any]:
    """The whole rule set, as `rules_from_dict` reads it."""
    return {
        "format": format_of(rules),
        "name": rules.name,
        "columns": [c.name if c == NAMED_COLUMNS.get(c.name) else _keys(c) for c in rules.columns],
        "sec": rules.sec,
        "free_boxes": list(rules.free_boxes),
        "bonus": _keys(rules.bonus) if rules.bonus else False,
        **_later_keys(rules),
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


def _later_keys(rules: RuleSet) -> dict[str, Any]:
    keys = {"difference": _keys(rules.difference), "joker": rules.joker, "extra_yam": rules.extra_yam}
    return {key: value for key, value in keys.items() if value}


def _keys(value: Column | Row | Bonus | Step | Difference) -> dict[str, Any]:
    """The keys that a file must spell out."""
    keys = {f.name: getattr(value, f.name) for f in dataclass_fields(value)}
    keys = {f.name: keys[f.name] for f in dataclass_fields(value) if keys[f.name] != f.default}
    keys.pop("takes_joker", None)
    if "face" in keys:
        del keys["add"]
    if "listed" in keys:
        keys["scores"] = {"".join(map(str, dice)): points for dice, points in keys.pop("listed")}
    if "steps" in keys:
        keys["steps"] = list(map(_keys, keys["steps"]))
    return keys


def _check_distinct(values: Mapping[str, object]) -> None:
    seen = set()
    for key, value in values.items():
        if value is not None and value in seen:
            raise MalformedError("duplicate_value", key=key, value=value)
        seen.add(value)


def _difference(fields: Fields, rows: list[Row]) -> Difference:
    if not fields.uses("difference"):
        return Difference()
    table = fields.table("difference")
    table.only("times", "floor")
    if list(table) and not any(row.difference for row in rows):
        raise MalformedError("lone_difference", key="difference")
    times = read_name(table, "times") if "times" in table else None
    if times and times not in (factors := tuple(row.name for row in rows if not row.difference)):
        raise MalformedError("bad_choice", key=table.key("times"), value=times, choices=factors)
    return Difference(times, table.integer("floor", -MAX_FLOOR, MAX_FLOOR) if "floor" in table else None)


def _with_joker(key: str, row: Row) -> Row:
    if row.pattern not in ("full", "straight"):
        return row
    if not row.has_formula:
        raise MalformedError("key_needs", key="joker", other=f"{key}.points")
    return replace(row, takes_joker=True)


def _check_further_yams(rules: RuleSet) -> None:
    for key in ("joker", "extra_yam"):
        if getattr(rules, key) and len(rules.columns) > 1:
            raise MalformedError("needs_one_column", key=key)
        if getattr(rules, key) and not rules.yam_box:
            raise MalformedError("needs_yam_row", key=key)
    column = rules.columns[0]
    # The joker says which box to write, and so would these.
    for key, used in {"order": column.order != "any", "sec": column.sec, "announce": column.announce}.items():
        if rules.joker and used:
            raise MalformedError("keys_conflict", key="joker", other=f"columns[1].{key}")
