"""A club's games and decisions, as programs load them."""

import csv
import io

import pytest

from tests.club.playing import add, found_club, ledger, play, players, start, store
from tests.documents import examples
from yam.club.exporting import export
from yam.club.roster import edit_roster
from yam.club.rows import load_decisions, load_games
from yam.i18n import language
from yam.rules import YamError, rules_from_dict


@pytest.fixture
def played(local):
    """Two games with the app's dice, one of them against a bot, and one from paper."""
    add(*local, ledger(("2024-01-01", {"Ada": 200, "Zozo": 150})))
    store(*local, play(start(["Ada", "Zoé"])))
    store(*local, play(start(["Zozo"], bots=["novice"])))
    edit_roster(*local, lambda roster: roster.renamed("Zozo", "Zazie"))
    return local[0].address


def test_games_agree_with_the_board_and_the_sheets(local, played):
    rows = load_games(played)
    assert [row["player"] for row in rows] == ["Ada", "Zazie", "Ada", "Zoé", "Zazie", "Novice"]
    paper, _, ada, *_ = rows
    assert (paper["date"], paper["total"], paper["rank"], paper["luck"]) == ("2024-01-01", 200, 1, None)
    assert "libre.yam" in ada.keys() - paper.keys()
    figures = players(*local)["Ada"]
    assert (ada["luck"], ada["points_lost"]) == (figures.luck, figures.points_lost)
    assert load_games(played, latest=1) == rows[-2:]


def test_decisions_add_up_to_the_points_lost(played):
    decisions, seats = load_decisions(played), load_games(played)
    assert {row["player"] for row in decisions} == {"Ada", "Zoé", "Zazie"}
    for seat in seats[2:5]:
        hers = [row for row in decisions if (row["game"], row["seat"]) == (seat["game"], seat["seat"])]
        assert sum(row["points_lost"] for row in hers) == pytest.approx(seat["points_lost"], abs=0.05)
        assert {row["box"] for row in hers} == {key for key in seat if key.startswith("libre.")}
    csv.DictWriter(io.StringIO(), decisions[0]).writerows(decisions)
    assert {type(value) for row in decisions for value in row.values()} <= {str, int, float, type(None)}


def test_the_manuals_example_runs_on_a_clubs_zip(local, played, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "club.zip").write_bytes(export(*local, "zip", language("en")).content)
    (example,) = examples("docs/programmers/library.md", "py")
    exec(example, {})
    costs = [float(line.split()[0]) for line in capsys.readouterr().out.splitlines()]
    assert len(costs) == 5
    assert costs == sorted(costs, reverse=True)
    assert costs[0] > 0


def test_no_club_is_guessed_and_no_database_is_made(local, played, tmp_path):
    found_club(local[0], "another key", 2)
    with pytest.raises(YamError, match="unknown_club"):
        load_games(played)
    assert len(load_games(played, club=local[1], latest=1)) == 2
    with pytest.raises(YamError, match="file_not_found"):
        load_games(tmp_path / "typo.db")


def test_no_verdict_is_passed_under_rules_that_are_not_learnt(local):
    rules = rules_from_dict({"name": "Chez nous", "base": "reines", "bonus": {"points": 31, "threshold": 61}})
    store(*local, play(start(["Ada"], rules)))
    with pytest.warns(UserWarning, match="Chez nous.*rules_not_learnt"):
        (row,), decisions = load_games(local[0].address), load_decisions(local[0].address)
    assert (row["total"] > 0, row["luck"], row["points_lost"], decisions) == (True, None, None, [])
