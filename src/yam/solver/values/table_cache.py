"""The tables that a process keeps in memory: the most recently used, within a budget."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

from cachetools import Cache, LRUCache

Item = TypeVar("Item")


class TableCache:
    """Its items tell their size in `bytes`. One that is over the budget alone stays until the next comes."""

    def __init__(self, most_bytes: int, most_items: int) -> None:
        self._lock = threading.RLock()
        self._items: LRUCache[Hashable, Any] = LRUCache(
            most_bytes, lambda item: min(max(item.bytes, most_bytes // most_items), most_bytes)
        )

    def get(self, key: Hashable, build: Callable[[], Item]) -> Item:
        with self._lock:
            if key not in self._items:
                self._items[key] = build()
            return cast(Item, self._items[key])

    def items(self) -> list[tuple[Hashable, object]]:
        """Newest first. Looking does not count as a use."""
        with self._lock:
            return [(key, Cache.__getitem__(self._items, key)) for key in self._items][::-1]

    def clear(self) -> None:
        with self._lock:
            self._items.clear()


TABLE_CACHE = TableCache(most_bytes=160 << 20, most_items=128)
"""Room for the largest endgame of each seat of a full table. Usual rules fill a few megabytes."""
