from types import SimpleNamespace

from yam.solver.shelf import Shelf


def keys_after(shelf, *requests):
    for key, size in requests:
        shelf.get(key, lambda size=size: SimpleNamespace(bytes=size))
    return [key for key, _ in shelf.items()]


def test_an_item_is_built_once():
    shelf = Shelf(100, 10)
    assert shelf.get("a", lambda: SimpleNamespace(bytes=1)) is shelf.get("a", lambda: 1 / 0)


def test_the_least_recently_used_goes_first():
    requests = ("a", 40), ("b", 40), ("a", 40), ("c", 40)
    assert keys_after(Shelf(100, 10), *requests) == keys_after(Shelf(1000, 2), *requests) == ["c", "a"]


def test_an_item_over_the_budget_stays_only_until_the_next():
    shelf = Shelf(100, 10)
    assert keys_after(shelf, ("a", 1), ("huge", 500)) == ["huge"]
    assert keys_after(shelf, ("b", 1)) == ["b"]
