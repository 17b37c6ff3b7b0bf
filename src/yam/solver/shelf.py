"""The tables that a process keeps in memory: the most recently used, within a budget."""

import threading
from collections.abc import Callable, Hashable
from typing import Protocol, TypeVar, cast


class Sized(Protocol):
    @property
    def bytes(self) -> int: ...


Item = TypeVar("Item", bound=Sized)


class Shelf:
    def __init__(self, most_bytes: int, most_items: int) -> None:
        self._most_bytes, self._most_items = most_bytes, most_items
        self._items: dict[Hashable, tuple[Sized, int]] = {}
        self._lock = threading.RLock()

    def get(self, key: Hashable, build: Callable[[], Item]) -> Item:
        """The item, built if need be. The latest one stays even when it is over the budget alone."""
        with self._lock:
            if key in self._items:
                self._items[key] = self._items.pop(key)
                return cast(Item, self._items[key][0])
            item = build()
            self._items[key] = item, item.bytes
            while len(self._items) > 1 and (
                len(self._items) > self._most_items
                or sum(size for _, size in self._items.values()) > self._most_bytes
            ):
                del self._items[next(iter(self._items))]
            return item

    def latest_first(self) -> list[tuple[Hashable, Sized]]:
        with self._lock:
            return [(key, item) for key, (item, _) in reversed(self._items.items())]

    def clear(self) -> None:
        with self._lock:
            self._items.clear()


SHELF = Shelf(most_bytes=20 << 20, most_items=128)
