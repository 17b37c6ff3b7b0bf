import json
import os
import subprocess
import sys

import pytest
import sqlalchemy as sa
from click.testing import CliRunner

from tests.club.playing import (
    ODD_NAMES,
    SHEETS,
    add,
    backup,
    find_club,
    found_club,
    ledger,
    many_games,
    past,
    play,
    start,
    store,
)
from tests.serving import greedy_move, wait_until
from yam.cli import group
from yam.club.members import links
from yam.club.members.devices import Device
from yam.rules import YamError
from yam.store import imports, open_database, schema
from yam.store.clubs import first_club
from yam.table import Command


@pytest.fixture
def yam(tmp_path, monkeypatch):
    """Run a command in this process, in an empty folder and with the same home as `run_yam`."""
    monkeypatch.setenv("YAM_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        result = CliRunner().invoke(group, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout) if "--json" in arguments else result

    return run


@pytest.mark.slow
def test_a_fresh_home_needs_no_flag(yam, tmp_path):
    assert yam("stats", "--json") == {
        "club": None,
        "games": 0,
        "unreviewed": 0,
        "rule_sets": [],
        "history": [],
    }
    assert [yam("export", "--json", "--format", kind)["games"] for kind in ("csv", "xlsx", "zip")] == [0] * 3
    assert yam("import", SHEETS / "french-excel.csv", "--dry-run").stdout == "1 new game.\n"
    assert "No club yet" in yam("club").stdout
    assert "1 game added." in yam("import", SHEETS / "french-excel.csv").stdout
    assert "No new game." in yam("import", SHEETS / "french-excel.csv").stdout
    assert "Club champion · Inès" in yam("stats").stdout
    assert "En tête du club · Inès" in yam("stats", "--lang", "fr").stdout
    (tmp_path / "piped.csv").write_bytes(yam("export").stdout_bytes)
    assert [one["total"] for one in yam("score", "piped.csv", "--json")["games"][0]["players"]] == [
        591,
        585,
        681,
    ]
    assert yam("export", "--json")["file"].endswith("-2.csv")


@pytest.mark.slow
def test_a_club_moves_to_another_database(yam, database_url):
    yam("import", SHEETS / "family-workbook.xlsx")
    yam("club", "--rename", "zoe", "Zaza")
    yam("club", "--merge", "Inès", "Hélène")
    yam("export", "-o", "club.zip")
    assert yam("import", "club.zip", "--database", database_url, "--json")["added"] == 2
    here, there = (
        yam("stats", "--json", *flags)["rule_sets"][0] for flags in ((), ("--database", database_url))
    )
    assert here["players"] == there["players"]
    assert [(one["name"], one["games"], one["best"]) for one in there["players"]] == [
        ("Zaza", 2, 254),
        ("Hélène", 2, 216),
    ]


@pytest.mark.slow
def test_stats_reviews_filters_and_prints_names_as_text(yam):
    names = [*ODD_NAMES[:3], "[red]x[/]"]
    with open_database() as database:
        club = first_club(database, 1)
        game_id = store(database, club, play(start(names)))
        add(database, club, ledger(("", {"Ada": 200}), rules="yatzy"))
    assert yam("stats", "--json", "--reviews", "0")["unreviewed"] == 1
    assert all(name in yam("stats").stdout for name in names)
    (board,) = yam("stats", "--json", "--rules", "simple")["rule_sets"]
    assert all(one["reviewed"] == 1 and one["points_lost"] > 0 for one in board["players"])
    assert [one["rules"] for one in yam("stats", "--json", "--player", "ada")["rule_sets"]] == ["yatzy"]
    assert "=1+1" not in yam("stats", "--player", "ada").stdout
    yam("club", "--delete", game_id)
    assert yam("stats", "--json")["games"] == 1


@pytest.mark.slow
def test_a_phone_s_backup(yam, tmp_path):
    game = play(start(["Ada"], dice="real"))
    (tmp_path / "yam.txt").write_bytes(backup(game, start(["Bea"])))
    assert "not over: 1." in yam("import", "yam.txt").stderr
    (tmp_path / "yam.json").write_bytes(backup(game.play(Command("correct", 0, box="libre.yam", points=50))))
    assert "1 corrected game" in yam("import", "yam.json", "--dry-run").stdout
    assert [yam("import", "yam.json", "--json")["updated"] for _ in range(2)] == [1, 0]


def test_choosing_among_clubs_and_linking_to_one(yam):
    with open_database() as database:
        first, second = (found_club(database, key, at_ms) for key, at_ms in (("a", 1), ("b", 2)))
        assert "Club 1 of 2" in yam("import", SHEETS / "one-column.tsv").stderr
        assert yam("import", SHEETS / "clean.csv", "--club", "2", "--json")["club"] == second
        listed = yam("club", "--club", first, "--url", "https://yam.example.org/", "--json")
        base, key = listed["link"].split("#key=")
        links.open_link(database, Device("hers"), key, None, 3)
        assert (base, find_club(database, "hers")) == ("https://yam.example.org/club/join", first)
    assert [club["games"] for club in listed["clubs"]] == [1, 1]


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["stats", "--club", "7"], "unknown_club"),
        (["stats", "--player", "Ada"], "unknown_player"),
        (["club", "--delete", "nothing"], "game_not_found"),
        (["export", "-o", "home/yam.db"], "bad_export_name"),
        (["export", "-o", "club.csv", "--format", "zip"], "bad_export_name"),
        (["import", "missing.csv"], "file_not_found"),
        (["import", SHEETS / "impossible-score.csv"], "import_needs_decisions"),
    ],
)
def test_refusals_leave_no_club(yam, arguments, code):
    with pytest.raises(YamError, match=code):
        yam(*arguments)
    assert yam("club", "--json")["clubs"] == []


@pytest.mark.slow
def test_an_import_killed_beside_a_live_server_adds_nothing(yam, start_server, tmp_path, monkeypatch):
    server = start_server()
    game, file = server.new_game(dice="real"), tmp_path / "years.csv"
    file.write_bytes(ledger(*many_games(160)))
    importing = subprocess.Popen([sys.executable, "-m", "yam", "import", file], env=os.environ)
    with open_database() as database:

        def stored():
            with database.read() as connection:
                return connection.scalar(sa.select(sa.func.count()).select_from(schema.results))

        try:
            wait_until(stored, "the first staged games")
            moved = game.do(**greedy_move(game.state()))
        finally:
            importing.kill()
            importing.wait()
        assert 0 < stored() < 160
        assert past(database, first_club(database, 0)) == []
        monkeypatch.setattr(imports, "SILENCE_S", 0.1)
        assert yam("import", file, "--json")["added"] == stored() == 160
    assert game.state()["seq"] == moved["seq"]
    assert len(server.client.get("/club/results").json()["results"]) == 160
