"""The digests that tell a repeated request from another with the same id.

They are stored, so their text is fixed. A later field joins it only when it is not at its default.
"""

from dataclasses import fields
from functools import cache
from typing import Any

from yam.live.keys import hashed
from yam.rules import RuleSet, rules_to_dict
from yam.table import Command, Settings

_COMMAND = ("do", "seat", "step", "player", "hold", "box", "points", "salt", "order", "lobby")
_SETTINGS = ("dice", "order", "clock_s", "on_timeout", "auto_throw", "hints")


def of_command(command: Command) -> str:
    pairs = (f"('{name}', {value!r})" for name, value in _named(command, _COMMAND) if value not in (None, ()))
    return hashed(f"[{', '.join(pairs)}]")


def of_new_game(
    rules: RuleSet, players: tuple[str, ...], settings: Settings, bots: tuple[str, ...], start: bool
) -> str:
    chosen = ", ".join(f"{name}={value!r}" for name, value in _named(settings, _SETTINGS))
    return hashed(f"({rules_to_dict(rules)}, {players}, Settings({chosen}), {bots}, {start})")


def _named(value: Any, always: tuple[str, ...]) -> list[tuple[str, object]]:
    kind: type = type(value)
    later = [name for name, default in _later(kind, always) if getattr(value, name) != default]
    return [(name, getattr(value, name)) for name in (*always, *later)]


@cache
def _later(kind: type, always: tuple[str, ...]) -> list[tuple[str, object]]:
    return sorted((field.name, field.default) for field in fields(kind) if field.name not in always)
