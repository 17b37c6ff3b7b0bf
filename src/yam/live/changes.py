"""What turns one JSON value into another. It knows no key of the state, and `link/changes.ts` applies it.

docs/programmers/api.md describes the form. Values are compared as Python does, so no key may turn from a
boolean into a number.
"""

from collections.abc import Mapping, Sequence
from itertools import filterfalse
from typing import Any

MOST_WORDS = 500
_LISTS = (list, tuple)
_ABSENT = object()


class Differ:
    """One game's. Keys weigh more than their values, so each is spelled once, and then goes by its number."""

    def __init__(self) -> None:
        self.words: list[str] = []
        self._numbers: dict[str, str] = {}
        self._latest: tuple[object, Any] = None, None

    def between(self, old: Any, new: Any) -> Any:
        # A game's watchers are told in turn, and most of them need the same changes.
        if (old, new) != self._latest[0]:
            self._latest = (old, new), self._change(old, new)
        return self._latest[1]

    def _change(self, old: Any, new: Any) -> Any:
        if isinstance(new, dict):
            return self._by_key(old, new) if isinstance(old, dict) and new else [new]
        if isinstance(new, _LISTS):
            return self._by_place(old, new) if isinstance(old, _LISTS) and old and new else [new]
        return new

    def _by_key(self, old: Mapping[str, Any], new: Mapping[str, Any]) -> Any:
        found = {}
        for key, value in new.items():
            if (was := old.get(key, _ABSENT)) is not value and was != value:
                found[self._numbers.get(key) or self._learn(key)] = self._change(was, value)
        for key in filterfalse(new.__contains__, old):
            found[self._numbers.get(key) or self._learn(key)] = []
        return found

    def _by_place(self, old: Sequence[Any], new: Sequence[Any]) -> Any:
        start = old.index(new[0]) if new[0] in old else 0
        of_objects, slides = isinstance(new[0], dict), start and old[start:] == new[: len(old) - start]
        if of_objects and len(old) == len(new) and not slides:
            return {str(at): self._change(old[at], item) for at, item in enumerate(new) if old[at] != item}
        head = _shared(old[start:], new)
        tail = _shared(old[start + head :][::-1], new[head:][::-1])
        if head + tail < 3 and not of_objects:
            return [new]
        return [start, head, new[head : len(new) - tail], tail]

    def _learn(self, key: str) -> str:
        if len(self.words) == MOST_WORDS:  # A lobby can go through any number of rule sets.
            return f"={key}"
        self._numbers[key] = str(len(self.words))
        self.words.append(key)
        return self._numbers[key]


def _shared(one: Sequence[Any], other: Sequence[Any]) -> int:
    """How many items they start with in common."""
    count = 0
    for mine, theirs in zip(one, other, strict=False):
        if mine != theirs:
            break
        count += 1
    return count
