from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.cli.in_process import yam
from tests.solver.samples import ENOUGH_GAMES, FIGURE_ROWS, UNLEARNT, house, play_out, started
from yam.rules import IllegalError, MalformedError, rules_to_toml
from yam.solver import review
from yam.solver.networks.paths import network_path, trained_path
from yam.solver.training.first_need import ensure_network

pytestmark = pytest.mark.slow

TINY = house("simple", rows=FIGURE_ROWS[:2], bonus=False)


@pytest.fixture(autouse=True)
def _may_train(tmp_path, monkeypatch):
    monkeypatch.setenv("YAM_HOME", str(tmp_path))
    monkeypatch.setenv("YAM_TRAINING_GAMES", ENOUGH_GAMES)


def test_a_review_learns_house_rules_once_and_then_does_not_blame_the_queen(tmp_path):
    (record := tmp_path / "game.json").write_text(
        play_out(started(UNLEARNT, ["Zoé"]), ["novice"]).record.to_json(), "utf-8"
    )
    first, second = yam("review", record, "--json"), yam("review", record, "--json")
    assert (first.err, second.err) == ("Learning the rules “house”. This is done once.\n", "")
    assert first.out == second.out
    assert '"method": "network"' in first.out
    queens = review(play_out(started(UNLEARNT, ["Zoé", "Léa"]), ["queen"] * 2).record)
    assert all(seat.mistakes > -1 for seat in queens.seats)


@pytest.mark.parametrize("games", ["0", "1"], ids=["no training", "a network that plays badly"])
def test_without_a_good_network_nothing_passes_a_verdict(monkeypatch, games):
    monkeypatch.setenv("YAM_TRAINING_GAMES", games)
    with pytest.raises(IllegalError, match="rules_not_learnt"):
        review(play_out(started(UNLEARNT, ["Zoé"]), ["novice"]).record)
    assert not network_path(UNLEARNT)


def test_advice_waits_for_a_network_unless_a_program_asks(tmp_path):
    (tmp_path / "rules.toml").write_text(rules_to_toml(UNLEARNT), "utf-8")
    asking = ("advise", 22355, "--rules", tmp_path / "rules.toml")
    assert '"approximate": true' in yam(*asking, "--json").out
    assert "close estimates" in yam(*asking).out


def test_a_site_gets_the_networks_of_its_house_rules(tmp_path):
    (tmp_path / "rules.toml").write_text(rules_to_toml(TINY), "utf-8")
    assert "Learning" in yam("site", tmp_path / "site", "--rules", tmp_path / "rules.toml").err
    (written,) = (tmp_path / "site").rglob(f"{TINY.fingerprint}*.bin")
    assert written.read_bytes() == trained_path(TINY).read_bytes()


def test_a_damaged_network_is_trained_again_by_one_of_those_who_need_it():
    trained_path(TINY).parent.mkdir()
    trained_path(TINY).write_bytes(b"damaged")
    trainers = set()
    with ThreadPoolExecutor(2) as pool:
        assert all(pool.map(lambda who: ensure_network(TINY, lambda *_: trainers.add(who)), "ab"))
    assert len(trainers) == 1
    assert network_path(TINY)


def test_a_setting_that_is_no_number_is_named(monkeypatch):
    monkeypatch.setenv("YAM_TRAINING_GAMES", "off")
    with pytest.raises(MalformedError, match="YAM_TRAINING_GAMES"):
        ensure_network(TINY)
