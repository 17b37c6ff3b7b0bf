from types import SimpleNamespace

from yam.solver.values.table_cache import TableCache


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
