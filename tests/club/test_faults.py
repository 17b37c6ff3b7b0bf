"""One damaged game, a zeroed page, a full disk and a reopened game cost the club nothing else."""

import json
import zipfile

import pytest
import sqlalchemy as sa

from tests.cli.in_process import refusal, yam
from tests.club.playing import NOW_MS, SIMPLE, add, found_club, past, play, players, start, store
from tests.store.loading import load_game
from yam.club.exporting import FORMATS, export
from yam.i18n import language
from yam.store import UnavailableError, damage, games
from yam.table import Command, Game

ADA, BEA = (play(start([name])) for name in ("Ada", "Bea"))
EN = language("en")
DAMAGE = [
    "UPDATE events SET data = '{\"seq\": 9' WHERE game_id = :id AND seq = 9",
    "UPDATE events SET data = replace(data, 'throw', 'thr0w') WHERE game_id = :id",
    "UPDATE events SET data = CAST(x'7bff' AS TEXT) WHERE game_id = :id AND seq = 9",
    "DELETE FROM events WHERE game_id = :id AND seq > 20",
    "UPDATE games SET rules = '[]' WHERE id = :id",
]


def spoil(database, statement, game_id):
    with database.write() as connection:
        connection.execute(sa.text(statement), {"id": game_id})


@pytest.mark.parametrize("summed_up", [False, True])
@pytest.mark.parametrize("statement", DAMAGE)
def test_a_damaged_game_alone_is_marked_and_left_out(local, statement, summed_up):
    database = local[0]
    store(*local, ADA)
    bad = store(*local, BEA)
    if summed_up:
        past(*local)
    spoil(database, statement, bad)
    assert "Ada" in players(*local)
    with pytest.raises(damage.DamagedError):
        load_game(database, bad)
    made = export(*local, "zip", EN)
    assert (made.games, list(damage.marked(*local))) == (1, [bad])
    assert add(database, found_club(database, "another", 2), made.content, "club.zip") == (1, 0)
    games.delete(database, bad)
    assert (damage.marked(*local), len(past(*local))) == ({}, 1)


@pytest.mark.parametrize(
    ("on_the_page", "may_be_lost", "name"),
    [
        (b'"name":"Bea","host"', (1, 2, 3), "Bea"),
        (b'"name":"Bea","bot"', (0,), ""),
        (b"secret of Bea", range(1, 7), ""),
    ],
    ids=["events", "results", "games"],
)
def test_a_zeroed_page_costs_only_the_games_on_it(local, tmp_path, on_the_page, may_be_lost, name):
    database, club = local
    for who in ("Ada", "Ann", "Aya", "Ava", "Bea", "Cat", "Cyd", "Cleo", "Dee", "Dot", "Eve", "Fay"):
        store(
            *local,
            play(Game.new(SIMPLE, [who], secret=f"secret of {who}", at_ms=NOW_MS).play(Command("start"))),
        )
    past(*local)
    with database.write() as connection:
        connection.connection.driver_connection.executescript(
            "VACUUM; PRAGMA wal_checkpoint(TRUNCATE); BEGIN"
        )
    content = bytearray((tmp_path / "local.db").read_bytes())
    start_at = content.index(on_the_page) // 4096 * 4096
    content[start_at : start_at + 4096] = bytes(4096)
    (path := tmp_path / "damaged.db").write_bytes(content)
    assert "yam export" in refusal("stats", "--database", path)

    run = yam("export", "-o", tmp_path / "club.zip", "--database", path, "--club", club, "--json")
    with zipfile.ZipFile(tmp_path / "club.zip") as archive:
        named = archive.read("damaged.txt").decode() if "damaged.txt" in archive.namelist() else ""
    saved, lost = json.loads(run.out)["games"], named.count("\n")
    assert (saved + lost, run.err) == (12, named)
    assert lost in may_be_lost
    assert name in named
    assert add(
        database, found_club(database, "another", 2), (tmp_path / "club.zip").read_bytes(), "a.zip"
    ) == (saved, 0)


def test_a_damaged_result_is_made_again(local):
    game_id = store(*local, ADA)
    before = past(*local)
    spoil(local[0], "UPDATE results SET data = 'oops' WHERE game_id = :id", game_id)
    assert export(*local, "csv", EN).games == 1
    assert (past(*local), damage.marked(*local)) == (before, {})


def test_a_full_disk_stops_no_export(local, monkeypatch):
    store(*local, ADA)
    past(*local)
    store(*local, BEA)
    spoil(
        local[0], "CREATE TRIGGER no_room BEFORE INSERT ON results BEGIN SELECT raise(FAIL, 'full'); END", ""
    )
    monkeypatch.setattr("tempfile.tempdir", "/dev/full")
    with pytest.raises(UnavailableError):
        past(*local)
    assert [export(*local, kind, EN).games for kind in FORMATS] == [2, 2, 2]


def test_a_game_that_is_reopened_before_anyone_looks_stays_in_the_history_and_its_exports(local):
    ended = play(start(["Ada", "Bea"], dice="real"))
    store(*local, ended.play(Command("undo", 1)))
    other = local[0], found_club(local[0], "another", 2)
    add(*other, export(*local, "zip", EN).content, "club.zip")
    assert [[len(one.finishers) for one in past(*club)] for club in (local, other)] == [[2], [2]]
