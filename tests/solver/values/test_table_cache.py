from itertools import combinations
from types import SimpleNamespace

import numpy as np
import pytest

from tests.solver.samples import house
from yam.rules import Sheet
from yam.solver.exact.tables import ValueTable
from yam.solver.values.table_cache import TABLE_CACHE, TableCache
from yam.solver.values.valuers import valuer_at
from yam.table.state import MAX_SEATS


def keys_after(cache, *requests):
    for key, size in requests:
        cache.get(key, lambda size=size: SimpleNamespace(bytes=size))
    return [key for key, _ in cache.items()]


def test_an_item_is_built_once():
    cache = TableCache(100, 10)
    assert cache.get("a", lambda: SimpleNamespace(bytes=1)) is cache.get("a", lambda: 1 / 0)


def test_the_least_recently_used_goes_first():
    requests = ("a", 40), ("b", 40), ("a", 40), ("c", 40)
    assert (
        keys_after(TableCache(100, 10), *requests) == keys_after(TableCache(1000, 2), *requests) == ["c", "a"]
    )


def test_an_item_over_the_budget_stays_only_until_the_next():
    cache = TableCache(100, 10)
    assert keys_after(cache, ("a", 1), ("huge", 500)) == ["huge"]
    assert keys_after(cache, ("b", 1)) == ["b"]


@pytest.mark.slow
def test_each_seat_of_a_full_table_has_its_largest_endgame_solved_once(monkeypatch):
    def count(table):
        solved.append(table.bytes)
        table.values = np.zeros(table.shape, np.float32)
        return table

    monkeypatch.setattr(ValueTable, "fill", count)
    rules, solved = house("yamb", columns=["libre"]), []
    written = combinations(("brelan", "suite", "full", "carre", "yam"), 3)
    written = [*written, *((face, "yam", "full") for face in "23")]
    sheets = [Sheet(rules, {f"libre.{row}": 0 for row in rows}) for rows in written]
    try:
        for sheet in sheets * 2:
            assert valuer_at(sheet).method == "exact"
    finally:
        TABLE_CACHE.clear()  # Of tables that were never filled.
    assert len(solved) == MAX_SEATS
    assert sum(solved) > 70 << 20
