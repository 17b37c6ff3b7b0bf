import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from tests.serving import greedy_move
from tests.store.loading import load_game
from yam.store import clubs, copying, games, open_database


@pytest.mark.slow
def test_a_backup_taken_during_play_opens_and_holds_every_answered_move(start_server, run_yam, tmp_path):
    host, copy = start_server().new_game("ABCDEFGH"), tmp_path / "copy.db"
    state = before = host.do("throw")
    with ThreadPoolExecutor(1) as beside:
        backup = beside.submit(run_yam, "backup", copy, "--json")
        while not backup.done() and state["active"]:
            state = host.do(**greedy_move(state))
    assert json.loads(backup.result().stdout) == {"destination": str(copy), "games": 1}
    with open_database(str(copy)) as database:
        events = games.load_record(database, host.id).to_dict()["events"]
    assert len(events) >= before["seq"]
    assert events == host.record()["events"][: len(events)]

    written = copy.read_bytes()
    assert "already exists" in run_yam("backup", copy).stderr
    assert copy.read_bytes() == written


def test_one_step_moves_everything_to_postgresql_and_another_brings_it_back(
    start_server, run_yam, postgres, tmp_path
):
    url, old = postgres.new_database(), start_server()
    old.new_game(rules="simple").finish()
    host = old.new_game()
    state, club_page = host.do("throw"), old.client.get("/club").text
    old.stop()
    assert run_yam("backup", url).returncode == 0
    assert "already holds" in run_yam("backup", url).stderr

    new = start_server("--database", url)
    new.client.cookies = old.client.cookies
    assert host.on(new).state() == state
    assert ("Inès" in club_page, "Inès" in new.client.get("/club").text) == (True, True)
    state = host.on(new).do(**greedy_move(state))
    assert run_yam("backup", tmp_path / "back.db", YAM_DATABASE=url).returncode == 0
    with open_database(str(tmp_path / "back.db")) as database:
        assert load_game(database, host.id).game.table.seq == state["seq"]


@pytest.mark.slow
def test_there_is_no_backup_of_a_database_that_does_not_exist(run_yam, tmp_path):
    assert "There is no file" in run_yam("backup", tmp_path / "copy.db").stderr


@pytest.mark.slow
def test_a_file_is_whole_even_if_closing_it_could_not_empty_its_wal(postgres, monkeypatch, tmp_path):
    with ExitStack() as held, open_database(postgres.new_database()) as source:

        def open_with_an_onlooker(address):
            """As on a full disk, closing then makes no checkpoint."""
            database = open_database(address)
            held.enter_context(closing(sqlite3.connect(address))).execute("SELECT * FROM clubs").fetchall()
            return database

        monkeypatch.setattr(copying, "open_database", open_with_an_onlooker)
        club = clubs.add_club(source, "Les amies", 0)
        copying.copy_database(source, str(tmp_path / "copy.db"))
    with open_database(str(tmp_path / "copy.db")) as copy:
        assert clubs.list_clubs(copy) == [club]
