import os

import pytest

from tests.solver.samples import house
from yam.rules import load_rules
from yam.solver import solve
from yam.solver.exact import files

pytestmark = pytest.mark.slow

SIMPLE = load_rules("simple")


@pytest.fixture(autouse=True)
def empty_home(tmp_path, monkeypatch):
    monkeypatch.setenv("YAM_HOME", str(tmp_path))


def test_a_table_is_solved_once():
    first, second = solve(SIMPLE), solve(SIMPLE)
    assert (first.cached, second.cached) == (False, True)
    assert second.expected == first.expected


def test_without_the_cache_no_table_is_read_or_written(tmp_path):
    solve(SIMPLE, cache=False)
    assert not list(tmp_path.iterdir())
    solve(SIMPLE)
    assert not solve(SIMPLE, cache=False).cached


def test_a_title_does_not_matter_but_a_bonus_does():
    solve(SIMPLE)
    assert solve(house("simple")).cached
    assert not solve(house("simple", bonus={"points": 31, "threshold": 60})).cached


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: content[:-1],
        lambda content: content + b"\0",
        lambda content: bytes(len(content)),
        lambda content: content[:9000] + bytes([content[9000] ^ 1]) + content[9001:],
    ],
    ids=["empty", "cut", "longer", "zeroed", "one bit"],
)
def test_a_damaged_table_is_rebuilt(damage):
    right, path = solve(SIMPLE).expected, files.path_of(SIMPLE)
    path.write_bytes(damage(path.read_bytes()))
    again = solve(SIMPLE)
    assert (again.cached, again.expected) == (False, right)
    assert solve(SIMPLE).cached


def test_the_table_of_other_rules_is_not_taken_for_this_one():
    other = house("simple", bonus={"points": 31, "threshold": 60})
    solve(other)
    files.path_of(other).rename(files.path_of(SIMPLE))
    assert not solve(SIMPLE).cached


def test_a_cache_that_cannot_be_written_is_done_without(tmp_path):
    (tmp_path / "cache").write_text("a file where the folder should be")
    assert [solve(SIMPLE).cached for _ in range(2)] == [False, False]


def test_a_failed_save_leaves_no_draft():
    path = files.path_of(SIMPLE)
    (path / "in the way").mkdir(parents=True)
    solve(SIMPLE)
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(("limit", "value"), [("MAX_CACHE_FILES", 2), ("MAX_CACHE_BYTES", 1_200_000)])
def test_the_least_recently_used_table_makes_room(monkeypatch, limit, value):
    monkeypatch.setattr(files, limit, value)
    used, unused, new = (house("simple", bonus={"points": points, "threshold": 60}) for points in (1, 2, 3))
    for age, rules in enumerate([used, unused]):
        solve(rules)
        os.utime(files.path_of(rules), (age, age))
    solve(used)
    solve(new)
    assert [files.path_of(rules).exists() for rules in (used, unused, new)] == [True, False, True]
