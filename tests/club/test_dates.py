"""A game bears the date of those who played it, whatever the server's zone and the phone's clock."""

import datetime
import json
import shutil
import time

import pytest
import sqlalchemy as sa

from tests.club.playing import SIMPLE, add, found_club, ledger, past, play, store
from tests.club.test_backups import corrected, send
from tests.serving import Player
from tests.test_formats import FORMATS
from yam.club.exporting import export, print_game
from yam.i18n import language
from yam.store import games, open_database
from yam.store.dates import learn_zone
from yam.table import Command, Game, Settings

EN = language("en")
PARIS = "Europe/Paris"


def at(*utc):
    return int(datetime.datetime(*utc, tzinfo=datetime.UTC).timestamp() * 1000)


NEW_YEAR_IN_PARIS = at(2024, 12, 31, 23, 30)


@pytest.fixture(autouse=True)
def _a_server_in_utc(monkeypatch):
    monkeypatch.setenv("TZ", "UTC")
    time.tzset()
    yield
    monkeypatch.undo()
    time.tzset()


def game(name, at_ms, zone=None, **settings):
    made = Game.new(SIMPLE, [name], Settings(**settings), at_ms=at_ms, zone=zone)
    return play(made.play(Command("start"), at_ms=at_ms))


def dates(*club):
    return {result.scores[0].name: result.date for result in past(*club)}


def test_a_games_own_zone_gives_its_date_in_any_club(database, club, other_club):
    learn_zone(database, other_club, "America/Martinique")
    game_id = store(database, club, game("Hosted", NEW_YEAR_IN_PARIS, PARIS))
    send(database, club, game("Sent", NEW_YEAR_IN_PARIS, PARIS), game("Odd", NEW_YEAR_IN_PARIS, "../Mars"))
    assert dates(database, club) == {"Hosted": "2025-01-01", "Sent": "2025-01-01", "Odd": "2024-12-31"}
    assert print_game(database, game_id, EN, "a4", False)[1] == "2025-01-01 Hosted"
    add(database, other_club, export(database, club, "zip", EN).content, "club.zip")
    assert dates(database, other_club) == dates(database, club)


def test_games_with_no_zone_take_their_clubs_once_it_is_known(database, club):
    game_id = store(database, club, game("Old", NEW_YEAR_IN_PARIS))
    store(database, club, game("Away", NEW_YEAR_IN_PARIS, "America/Martinique"))
    add(database, club, ledger(("2024-01-31", {"Paper": 100})))
    assert set(dates(database, club).values()) == {"2024-12-31", "2024-01-31"}
    learn_zone(database, club, PARIS)
    learn_zone(database, club, "America/Martinique")
    store(database, club, game("Program", NEW_YEAR_IN_PARIS + 1))
    send(database, club, game("Phone", NEW_YEAR_IN_PARIS + 2))
    in_2025 = {name for name, date in dates(database, club).items() if date == "2025-01-01"}
    assert in_2025 == {"Old", "Program", "Phone"}
    assert print_game(database, game_id, EN, "a4", False)[1] == "2025-01-01 Old"


@pytest.mark.slow
def test_a_page_gives_its_zone_to_its_game_its_rematch_and_its_club(start_server, tmp_path):
    server = start_server()

    def first_event(zone):
        body = {"rules": "simple", "players": ["Zoé"], "start": True}
        made = server.client.post("/api/games", json=body, headers={"Time-Zone": zone}).json()
        host = Player(server, made["id"], made["token"])
        return host, host.record()["events"][0]

    assert [first_event(zone)[1].get("zone") for zone in ("UTC", "../etc/passwd", "Europe")] == [None] * 3
    host, created = first_event(PARIS)
    host.do("abandon")
    rematch = Player(server, host.do("rematch")["next"], host.token)
    assert created["zone"] == rematch.record()["events"][0]["zone"] == PARIS
    with open_database(str(tmp_path / "home/yam.db")) as database:
        assert database.scalar(sa.text("SELECT zone FROM clubs")) == PARIS


def test_games_from_2099_are_dated_from_their_arrival_once_and_for_all(database, club, other_club):
    first, second = game("First", at(2099, 5, 1), dice="real"), game("Second", at(2099, 5, 2))
    before_ms = time.time() * 1000 - 1
    assert send(database, club, second, first) == ["added"] * 2
    arrivals = [(result.scores[0].name, result.started_ms, result.date) for result in past(database, club)]
    assert [name for name, _, _ in arrivals] == ["Second", "First"]
    assert all(before_ms <= at_ms <= time.time() * 1000 + 2 and date < "2099" for _, at_ms, date in arrivals)

    assert send(database, club, second, corrected(first)) == ["known", "updated"]
    with database.write() as connection:
        connection.execute(sa.text("DELETE FROM results"))
    add(database, other_club, export(database, club, "zip", EN).content, "club.zip")
    for one in (club, other_club):
        assert [
            (result.scores[0].name, result.started_ms, result.date) for result in past(database, one)
        ] == arrivals
    assert games.load_record(database, past(database, club)[0].id).verify()


def test_an_upgrade_dates_the_games_that_had_come_from_2099(tmp_path):
    path = str(shutil.copy(FORMATS / "2/yam.db", tmp_path))
    with open_database(path, migrate=False) as old, old.write() as connection:
        played = "SELECT game_id, club_id FROM results WHERE NOT json_extract(data, '$.imported') AND listed"
        game_id, club = connection.execute(sa.text(played)).first()
        row = {"id": game_id, "at": at(2099, 5, 1)}
        connection.execute(sa.text("UPDATE games SET created_ms = :at WHERE id = :id"), row)
        connection.execute(sa.text("UPDATE results SET played_ms = :at WHERE game_id = :id"), row)
        moved = "UPDATE events SET data = json_set(data, '$.at', :at) WHERE game_id = :id AND seq = 1"
        connection.execute(sa.text(moved), row)
    with open_database(path) as database:
        (result,) = (one for one in past(database, club) if one.id == game_id)
        assert abs(result.started_ms - time.time() * 1000) < 600_000
        record = games.load_record(database, game_id).to_dict()
        assert add(database, club, json.dumps(record).encode(), "game.json") == (0, 1)
        assert add(database, found_club(database, "new", 1), json.dumps(record).encode(), "game.json") == (
            1,
            0,
        )
