import json
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from tests.cli.in_process import yam
from tests.serving import greedy_move
from tests.store.loading import load_game
from yam.solver.networks.paths import trained_folder
from yam.store import UnavailableError, games, open_database
from yam.store.file_copy import copy_rows
from yam.store.upgrade import REVISIONS, upgrade

FORMATS = Path(__file__).parents[1] / "formats"


@pytest.mark.slow
def test_a_backup_taken_during_play_opens_and_holds_every_answered_move(start_server, run_yam, tmp_path):
    host, copy = start_server().new_game("ABCDEFGH"), tmp_path / "copy.db"
    state = before = host.do("throw")
    with ThreadPoolExecutor(1) as beside:
        backup = beside.submit(run_yam, "backup", copy, "--json")
        while not backup.done() and state["active"]:
            state = host.do(**greedy_move(state))
    assert json.loads(backup.result().stdout) == {"destination": str(copy), "games": 1, "networks": 0}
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
    state, club_page = host.do("throw"), old.client.get("/club/results").text
    old.stop()
    assert run_yam("backup", url).returncode == 0
    assert "already holds" in run_yam("backup", url).stderr

    new = start_server("--database", url)
    new.client.cookies = old.client.cookies
    assert host.on(new).state() == state
    assert ("Inès" in club_page, "Inès" in new.client.get("/club/results").text) == (True, True)
    state = host.on(new).do(**greedy_move(state))
    assert run_yam("backup", tmp_path / "back.db", YAM_DATABASE=url).returncode == 0
    with open_database(str(tmp_path / "back.db")) as database:
        assert load_game(database, host.id).game.table.seq == state["seq"]


@pytest.mark.slow
def test_there_is_no_backup_of_a_database_that_does_not_exist(run_yam, tmp_path):
    assert "There is no file" in run_yam("backup", tmp_path / "copy.db").stderr


def released_database(folder):
    folder.mkdir(exist_ok=True)
    return shutil.copy(FORMATS / "2/yam.db", folder)


def revision_and_games(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(
            "SELECT version_num, (SELECT count(*) FROM games) FROM alembic_version"
        ).fetchone()


@pytest.mark.parametrize("kind", ["file", pytest.param("postgresql", marks=pytest.mark.slow)])
def test_a_backup_brings_the_trained_networks_to_a_new_machine(kind, request, monkeypatch, tmp_path):
    network = next((FORMATS / "2").glob("*.network"))
    monkeypatch.setenv("YAM_HOME", str(tmp_path / "old"))
    open_database().close()
    trained_folder().mkdir()
    shutil.copy(network, trained_folder())
    copy = str(tmp_path / "copy.db") if kind == "file" else request.getfixturevalue("postgres").new_database()
    assert "1 trained network" in yam("backup", copy).out

    monkeypatch.setenv("YAM_HOME", str(tmp_path / "new"))
    open_database(copy).close()
    assert (trained_folder() / network.name).read_bytes() == network.read_bytes()


def test_a_backup_migrates_nothing_and_an_upgrade_makes_a_copy_first(tmp_path):
    source = released_database(tmp_path / "home")
    before = revision_and_games(source)
    assert yam("backup", tmp_path / "copy.db", "--database", source).status == 0
    assert revision_and_games(source) == revision_and_games(tmp_path / "copy.db") == before

    open_database(source).close()
    assert revision_and_games(source) == (REVISIONS[-1], before[1])
    assert revision_and_games(tmp_path / "home/yam-before-upgrade-0005.db") == before


def test_no_upgrade_goes_ahead_without_its_copy(tmp_path):
    source = released_database(tmp_path)
    (tmp_path / "yam-before-upgrade-0005.db").mkdir()
    with pytest.raises(UnavailableError, match="no_copy_before_upgrade"):
        open_database(source)
    assert revision_and_games(source)[0] == "0005"


def test_an_upgrade_of_postgresql_leaves_a_file_that_the_earlier_release_can_open(
    postgres, monkeypatch, tmp_path
):
    monkeypatch.setenv("YAM_HOME", str(tmp_path / "home"))
    url, released = postgres.new_database(), released_database(tmp_path)
    with (
        open_database(url) as empty,
        open_database(released, migrate=False) as old,
        empty.write() as writing,
        old.read() as reading,
    ):
        writing.exec_driver_sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        upgrade(writing, "0005")
        copy_rows(reading, writing)
    open_database(url).close()
    (copy,) = (tmp_path / "home").glob("*-before-upgrade-0005.db")
    assert revision_and_games(copy) == revision_and_games(released)


@pytest.mark.slow
@pytest.mark.parametrize("how", ["SIGTERM", "SIGKILL"])
def test_a_backup_that_is_killed_leaves_no_hidden_copy(how, tmp_path):
    source, folder = released_database(tmp_path / "home"), tmp_path / "backups"
    folder.mkdir()
    script = (
        "import os, signal, yam.cli, yam.store.copying as copying\n"
        f"copying.pack_networks = lambda _: os.kill(os.getpid(), signal.{how})\n"
        "yam.cli.main()"
    )
    command = [sys.executable, "-c", script, "backup", folder / "first.db", "--database", source]
    assert subprocess.run(command, capture_output=True, check=False).returncode != 0
    assert [path.suffix for path in folder.iterdir()] == [".unfinished-copy"] * (how == "SIGKILL")
    yam("backup", folder / "second.db", "--database", source)
    assert [path.name for path in folder.iterdir()] == ["second.db"]
