"""A rule file as people type it: capitals, accents, curly quotes, and quotes too many or too few.

This only puts it in the plain form that a stored rule set has. What it cannot read, it leaves to be refused.
"""

import re
from collections.abc import Collection
from typing import Any

from yam.rules.errors import MalformedError
from yam.rules.text import fold

_PIECES = re.compile(
    r"""
      \#.* | \"{3}[\s\S]*?(?:\"{3}|\Z) | '{3}[\s\S]*?(?:'{3}|\Z) | '[^'\n]*'?
    | " (?: \\. | [^"\\\n] )* "?
    | (?P<curly> [“”„] [^“”„"\n]* [“”"] | « [^«»\n]* » | ‘ [^‘\n]*? ’(?!\w) )
    | (?<![\w-]) (?P<word> [^\W\d] [\w-]* (?: \ [\w-]+ )* )
    """,
    re.VERBOSE,
)
_WHOLE_NUMBER = re.compile(r"([+-]?[0-9]{1,6})(?:[.,]0{1,2})?(?: ?(?:points?|pts?))?")
_YES_OR_NO = dict.fromkeys(("true", "yes", "vrai", "oui"), True)
_YES_OR_NO |= dict.fromkeys(("false", "no", "faux", "non"), False)


def with_plain_quotes(text: str) -> str:
    """Curly quotes become straight ones, and bare words get some. Lines keep their numbers."""

    def quoted(piece: re.Match[str]) -> str:
        if piece["curly"]:
            return '"{}"'.format(piece["curly"][1:-1].strip())
        return f'"{piece["word"]}"' if piece["word"] not in (None, "true", "false") else piece[0]

    return _PIECES.sub(quoted, text)


def in_plain_form(data: dict[str, Any], known_names: Collection[str]) -> dict[str, Any]:
    """A row or a column whose name is not among the `known_names` keeps its spelling, as its label."""

    def table(typed: dict[str, Any], is_top: bool = False) -> dict[str, Any]:
        plain: dict[str, Any] = {}
        spelling = {}
        for typed_key, item in typed.items():
            if (key := _identifier(typed_key)) in plain:
                raise MalformedError("duplicate_value", key=key, value=typed_key)
            if key == "label" or (key == "name" and is_top):
                plain[key] = str(item) if type(item) is int else item
            elif key in ("name", "times") and isinstance(item, str):
                plain[key] = _identifier(item)
                if key == "name" and plain[key] not in (item, *known_names):
                    spelling["label"] = item
            else:
                plain[key] = value(item)
        return spelling | plain

    def value(typed: object) -> object:
        match typed:
            case dict():
                return table(typed)
            case list():
                return list(map(value, typed))
            case float() if typed.is_integer() and abs(typed) < 1e6:
                return int(typed)
            case str() if number := _WHOLE_NUMBER.fullmatch(fold(typed).replace("−", "-")):
                return int(number[1])
            case str():
                return _YES_OR_NO.get(fold(typed), _identifier(typed))
        return typed

    return table(data, is_top=True)


def _identifier(text: str) -> str:
    """`Petite suite` is `petite_suite`."""
    return re.sub("[ -]", "_", fold(text))
