"""What clients send. Each shape is a JSON Schema, which both checks a message and describes the API."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from yam.rules import MalformedError
from yam.table import Command
from yam.table.state import MAX_SEATS
from yam.table.verbs import COMMANDS, VERBS

Shape = Mapping[str, Any]

CHARMS = ("doll", "cat", "evil_eye", "snail", "clover", "garlic")
TAUNTS = ("t_slow", "t_luck", "t_bad_faith", "t_bravo", "t_revenge", "t_struck")
_TYPE_NAMES = {int: "integer", str: "string", bool: "boolean", list: "array", type(None): "null"}
_WHOLE = {"type": ["integer"]}
_WORD = {"type": ["string"], "minLength": 1, "maxLength": 100}
_HOLD = {"type": ["array"], "maxItems": 5, "items": _WHOLE | {"enum": [0, 1, 2, 3, 4]}}
_BY_ANNOTATION: dict[object, Shape] = {
    str: _WORD,
    bool: {"type": ["boolean"]},
    bool | None: {"type": ["boolean", "null"]},
    int | None: {"type": ["integer", "null"]},
    str | None: _WORD | {"type": ["string", "null"]},
    tuple[int, ...]: {"type": ["array"], "maxItems": MAX_SEATS, "items": _WHOLE},
}

COMMAND = {
    "required": ["id", "do"],
    "properties": {"id": _WORD}
    | {field.name: _BY_ANNOTATION[field.type] for field in fields(Command)}
    | {"do": {"type": ["string"], "enum": COMMANDS}, "hold": _HOLD},
}
HELLO = {"required": ["token"], "properties": {"token": _WORD}}
HOLD = {
    "required": ["seat", "hold"],
    "properties": {"seat": _WHOLE, "step": _BY_ANNOTATION[int | None], "hold": _HOLD},
}
PRESENCE = {"required": ["looking"], "properties": {"looking": {"type": ["boolean"]}}}
CHARM = {
    "required": ["seat", "target", "charm"],
    "properties": {"seat": _WHOLE, "target": _WHOLE, "charm": {"type": ["string"], "enum": CHARMS + TAUNTS}},
}


def read(message: Mapping[str, Any], shape: Shape) -> dict[str, Any]:
    """The keys that the shape names, checked. Others are ignored."""
    found = {}
    for key, inner in shape["properties"].items():
        if key in message:
            found[key] = _checked(message[key], inner, key)
        elif key in shape["required"]:
            raise MalformedError("missing_key", key=key)
    return found


def read_command(message: Mapping[str, Any]) -> tuple[str, Command]:
    """A command's id, and the command."""
    found = read(message, COMMAND)
    if VERBS[found["do"]].stepped and found.get("step") is None:
        raise MalformedError("missing_key", key="step")
    return found.pop("id"), Command(**found)


def _checked(value: Any, shape: Shape, key: str) -> Any:
    # JSON has one kind of number: 5.0 is a whole number, but "5" and true are not.
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if wanted := _unmet(value, shape):
        raise MalformedError("bad_request", key=key, reason=f"expected {wanted}")
    if isinstance(value, list):
        return tuple(_checked(item, shape["items"], f"{key}.{place}") for place, item in enumerate(value))
    return value


def _unmet(value: Any, shape: Shape) -> str | None:
    if _TYPE_NAMES.get(type(value)) not in shape["type"]:
        return " or ".join(shape["type"])
    if "enum" in shape:
        return None if value in shape["enum"] else "one of " + ", ".join(map(str, shape["enum"]))
    if isinstance(value, list) and len(value) > shape["maxItems"]:
        return f"at most {shape['maxItems']} items"
    if isinstance(value, str):
        is_text = value.encode(errors="replace").decode() == value  # Half a surrogate pair is not.
        if not is_text or not shape["minLength"] <= len(value) <= shape["maxLength"]:
            return f"{shape['minLength']} to {shape['maxLength']} characters"
    return None
