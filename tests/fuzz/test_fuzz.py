"""A few rounds of benchmarks/fuzz.py, and the costly files that once got through."""

import random
import tracemalloc

import pytest

from tests.fuzz import costly, mutants, readers
from yam.store import open_database

pytestmark = pytest.mark.slow


def spoilt(make, count):
    return [make(random.Random(seed)) for seed in range(count)]


def is_mixed(outcomes):
    outcomes = set(outcomes)
    return "taken" in outcomes and len(outcomes) > 1


def test_rule_files():
    assert is_mixed(map(readers.read_rules, spoilt(mutants.rule_file, 60)))


def test_workbooks():
    assert is_mixed(map(readers.read_workbook, spoilt(mutants.workbook, 6)))


def test_backups_and_links_in_both_engines(tmp_path):
    backups, links = spoilt(mutants.backup_file, 25), spoilt(mutants.link, 25)
    with open_database(str(tmp_path / "yam.db")) as database:
        assert is_mixed(readers.read_backup(database, content) for content in backups)
        brackets = costly.BACKUPS["empty lists"]()
        assert readers.read_backup(database, brackets) == "too_complex"
    backups_on_phone, links_on_phone = readers.read_on_a_phone(backups, links)
    assert is_mixed(backups_on_phone) and is_mixed(links_on_phone)
    assert list(map(readers.read_link, links)) == links_on_phone


@pytest.mark.parametrize("name", ["nested tables", "one long hexadecimal", "a hexadecimal name"])
def test_a_costly_rule_file_is_refused_before_it_is_parsed(name):
    content = costly.RULE_FILES[name]()
    tracemalloc.start()
    try:
        outcome, peak = readers.read_rule_file(content), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (outcome, peak < 16_000_000) == ("too_complex", True)


@pytest.mark.parametrize("name", ["tags left open", "a long line number"])
def test_a_costly_workbook_is_called_damaged_and_not_too_heavy(name):
    assert readers.read_workbook(costly.WORKBOOKS[name]()) == "damaged_workbook"
