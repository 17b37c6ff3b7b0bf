"""What a rule file takes from its `base`, and what `change` does to that."""

from collections.abc import Mapping
from typing import Any, get_args

from yam.rules.errors import MalformedError
from yam.rules.fields import Fields
from yam.rules.parts import PATTERN_KEYS
from yam.rules.row import Pattern


def inherited(base: Mapping[str, Any], data: Mapping[str, Any]) -> Fields:
    """The file's keys over the base's. `bonus.points = 35` alone keeps the base's threshold."""
    merged = {**base, "name": None, **data}
    if isinstance(bonus := data.get("bonus"), Mapping):
        merged["bonus"] = {**(base["bonus"] or {}), **bonus}
    return Fields(merged)


def changed(rows: list[tuple[str, Any]], change: Fields) -> list[tuple[str, Any]]:
    """The base's rows, each with its key. That of a changed row leads to the change, where a mistake is."""
    change.only(*(row["name"] for _, row in rows))
    return [
        (change.key(row["name"]), _altered(row, change)) if row["name"] in change else (key, row)
        for key, row in rows
    ]


def check_change(fields: Fields) -> None:
    if "change" in fields and "base" not in fields:
        raise MalformedError("key_needs", key="change", other="base")
    if "change" in fields and "rows" in fields:
        raise MalformedError("keys_conflict", key="change", other="rows")


def _altered(row: Mapping[str, Any], change: Fields) -> dict[str, Any]:
    pattern = change.table(row["name"]).choice("pattern", get_args(Pattern), row["pattern"])
    kept = {key: row[key] for key in ("name", "pattern", *PATTERN_KEYS[pattern]) if key in row}
    return {**kept, **change.value(row["name"])}
