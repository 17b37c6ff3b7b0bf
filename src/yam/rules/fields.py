"""Checked reading of parsed TOML or JSON. Each refusal names the key."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeVar

from yam.rules.errors import MalformedError
from yam.rules.text import tidy

Choice = TypeVar("Choice", bound=str)

_FEW_BRACKETS = 50_000


def parse_json(content: str | bytes, object_hook: Callable[[dict[str, Any]], object] | None = None) -> Any:
    # An empty list or object takes twenty times its text in memory. Records have one in 25 characters.
    opened = (
        content.count("[") + content.count("{")
        if isinstance(content, str)
        else sum(map(content.count, b"[{"))
    )
    if opened > _FEW_BRACKETS + len(content) // 12:
        raise MalformedError("too_complex")
    try:
        return json.loads(content, object_hook=object_hook)
    except UnicodeDecodeError:
        raise MalformedError("not_text") from None
    except json.JSONDecodeError as error:
        raise MalformedError("bad_json", line=error.lineno, column=error.colno) from None
    except (RecursionError, ValueError):
        raise MalformedError("too_complex") from None


class Fields:
    """A table of keys, with the path that leads to it."""

    def __init__(self, data: object, path: str = "") -> None:
        if not isinstance(data, Mapping):
            raise MalformedError("not_a_table", key=path or "/")
        self._data: Mapping[str, Any] = data
        self._path = path

    def __contains__(self, name: str) -> bool:
        return self._data.get(name) is not None

    def __iter__(self) -> Iterator[str]:
        return iter(self._data)

    def uses(self, name: str) -> bool:
        """Whether a key is there and not `false`, which is how a file drops a key of its base."""
        return name in self and self._data[name] is not False

    def key(self, name: str) -> str:
        return f"{self._path}.{name}" if self._path else name

    def only(self, *names: str) -> None:
        for name in self._data:
            if name not in names:
                raise MalformedError("unknown_key", key=self.key(str(name)), choices=names)

    def value(self, name: str, default: object = None) -> Any:
        value = self._data[name] if name in self else default
        if value is None:
            raise MalformedError("missing_key", key=self.key(name))
        return value

    def integer(self, name: str, low: int, high: int, default: int | None = None) -> int:
        value = self.value(name, default)
        if type(value) is not int or not low <= value <= high:
            raise MalformedError("bad_number", key=self.key(name), value=value, low=low, high=high)
        return value

    def check_format(self, name: str, newest: int, default: int | None = None) -> None:
        if (version := self.integer(name, 1, 10**6, default)) > newest:
            raise MalformedError("newer_format", format=version)

    def flag(self, name: str, default: bool = False) -> bool:
        value = self.value(name, default)
        if not isinstance(value, bool):
            raise MalformedError("bad_choice", key=self.key(name), value=value, choices=("true", "false"))
        return value

    def text(self, name: str, longest: int, default: str | None = None) -> str:
        value = self.value(name, default)
        if not isinstance(value, str) or not 0 < len(tidy(value[: 10 * longest])) <= longest:
            raise MalformedError("bad_text", key=self.key(name), longest=longest)
        return tidy(value[: 10 * longest])

    def choice(self, name: str, choices: Iterable[Choice], default: Choice | None = None) -> Choice:
        value, allowed = self.value(name, default), tuple(choices)
        if value not in allowed:
            raise MalformedError("bad_choice", key=self.key(name), value=value, choices=allowed)
        return allowed[allowed.index(value)]

    def items(self, name: str, fewest: int, most: int) -> list[tuple[str, Any]]:
        """The entries of a list, each with its key. Keys count from 1, as people do."""
        value = self.value(name, None if fewest else [])
        if not isinstance(value, list | tuple) or not fewest <= len(value) <= most:
            raise MalformedError("bad_list", key=self.key(name), low=fewest, high=most)
        return [(f"{self.key(name)}[{place}]", item) for place, item in enumerate(value, 1)]

    def table(self, name: str) -> "Fields":
        return Fields(self.value(name), self.key(name))
