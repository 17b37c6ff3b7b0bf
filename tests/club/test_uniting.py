import json
import shutil
from dataclasses import replace

import pytest
import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from yam.club.uniting import unite

from tests.club.playing import NOW_MS, SIMPLE, add, backup, ledger, past, play, players, start, store
from tests.club.test_stored_forms import RELEASED
from yam.club.house_rules import list_rules, save_rules
from yam.club.roster import edit_roster
from yam.live.keys import hashed
from yam.rules import YamError, built_in_rules
from yam.store import devices, open_database, schema, sittings
from yam.store.clubs import count_started, find_club, list_clubs, load_club
from yam.store.copying import copy_database
from yam.store.database import database_url as url_of
from yam.store.imports import Staging
from yam.store.results import Result
from yam.store.upgrade import MIGRATIONS


def united(database):
    unite(
        database, devices.find_key(database, "their key"), devices.find_key(database, "our key"), None, NOW_MS
    )
    (club,) = list_clubs(database)
    assert find_club(database, "our key") == find_club(database, "their key") == club.id
    return club.id


def leave_a_killed_import(database, club):
    game = play(start(["Nobody"]))
    Staging(database, club).__enter__().add([(Result.of("k" * 22, game), game)], lambda done: None)


def test_nothing_is_lost_or_doubled(database, club, other_club):
    shared, twice = ("2024-01-01", {"Zoé": 100, "Ada": 90}), ("2024-01-02", {"Ada": 80})
    add(database, club, ledger(shared, twice, twice, ("", {"Ada": 70}), ("2024-02-02", {"Zozo": 60})))
    add(
        database, other_club, ledger(shared, twice, ("2024-03-03", {"Ada": 70}), ("2024-04-04", {"Zaza": 60}))
    )
    game = play(start(["Ada"]))
    add(database, club, backup(game), "yam.txt")
    played_here = store(database, other_club, game)
    with database.write() as connection:
        connection.execute(schema.grants.insert(), {"game_id": played_here, "player": "a", "token_hash": "t"})
    edit_roster(database, club, lambda roster: roster.merged("Zozo", "Zoé"))
    edit_roster(database, other_club, lambda roster: roster.merged("Zaza", "Zoé").renamed("Ada", "Adèle"))
    for one, named in (
        (club, {"A": SIMPLE, "B": SIMPLE}),
        (other_club, {"a": SIMPLE, "B": built_in_rules("yatzy")}),
    ):
        for name, rules in named.items():
            save_rules(database, one, replace(rules, name=name))

    club = united(database)
    dates = ["2024-04-04", "2024-03-03", "2024-02-02", "2024-01-02", "2024-01-02", "2024-01-01"]
    assert [result.date for result in past(database, club)][1:] == dates
    assert past(database, club)[0].id == played_here
    assert {name: one.games for name, one in players(database, club).items()} == {"Zoé": 3, "Adèle": 5}
    assert [rules.name for rules in list_rules(database, club)] == ["A", "B", "B 2"]
    edit_roster(database, club, lambda roster: roster.separated("Zaza"))
    assert players(database, club)["Zoé"].games == 2


def test_a_request_that_a_union_overtakes_is_refused_cleanly(database, club, other_club):
    (gone,) = {club, other_club} - {united(database)}
    with pytest.raises(YamError, match="no_club"):
        load_club(database, gone)


def test_a_union_that_cannot_keep_everything_changes_nothing(database, club, other_club, monkeypatch):
    for one, name in ((club, "A"), (other_club, "B")):
        add(database, one, ledger(("", {"Ada": 70})))
        save_rules(database, one, replace(SIMPLE, name=name))
    monkeypatch.setattr("yam.store.clubs.MAX_HOUSE_RULES", 1)
    with pytest.raises(YamError, match="too_many_house_rules"):
        united(database)
    assert [len(past(database, one)) for one in (club, other_club)] == [1, 1]


def test_a_killed_import_is_neither_counted_nor_revealed(database, club, other_club, monkeypatch):
    monkeypatch.setattr("yam.store.imports.SILENCE_S", 0)
    add(database, club, ledger(("", {"Ada": 70})))
    leave_a_killed_import(database, other_club)
    assert [count_started(database, one) for one in (club, other_club)] == [1, 0]
    assert count_started(database, united(database)) == 1


def restore_released(address, tmp_path):
    """The released database, still at its own revision, on either kind of server."""
    source = sa.create_engine(f"sqlite:///{shutil.copy(RELEASED, tmp_path / 'released.db')}")
    url, tables = url_of(address), sa.MetaData()
    if url.get_backend_name() == "sqlite":
        shutil.copy(RELEASED, url.database)
        return
    target = sa.create_engine(url.set(drivername="postgresql+psycopg"))
    with source.connect() as reading, target.begin() as writing:
        config = Config(attributes={"connection": writing})
        config.set_main_option("script_location", str(MIGRATIONS))
        command.upgrade(config, "0002")
        tables.reflect(reading)
        writing.execute(schema.server_values.delete())
        for table in tables.sorted_tables:
            if table.name != "alembic_version" and (rows := reading.execute(table.select()).mappings().all()):
                writing.execute(table.insert(), list(map(dict, rows)))
    source.dispose()
    target.dispose()


def test_a_released_club_gets_devices_which_a_backup_carries(database_url, tmp_path):
    restore_released(database_url, tmp_path)
    key = json.loads(RELEASED.with_name("expected.json").read_text("utf-8"))["club_key"]
    with open_database(database_url) as database:
        link = devices.find_key(database, key)
        for name in ("kept", "lost"):
            devices.enrol(database, link, devices.Newcomer(name, NOW_MS, "iPhone"))
        sittings.note_host(database, "a token", "lost")
        devices.shut_out(database, devices.find_key(database, "kept"), hashed("lost"), NOW_MS)
        copy_database(database.address, str(tmp_path / "copy.db"))
    with open_database(str(tmp_path / "copy.db")) as copy:
        assert [find_club(copy, one) for one in ("kept", "lost", key)] == [link.club_id, None, None]
        assert copy.scalar(sa.select(schema.sittings.c.key_hash)) == hashed("lost")


def test_a_table_admits_and_a_shutting_out_takes_its_games_away(database, club):
    game = start(["Ada", "Bea"])
    shared, alone = (store(database, club, game) for _ in range(2))
    seats = [(shared, "a", "host"), (shared, "b", "guest"), (alone, "b", "guest")]
    with database.write() as connection:
        rows = [{"game_id": id, "player": player, "token_hash": hashed(token)} for id, player, token in seats]
        connection.execute(schema.grants.insert(), rows)
    sittings.note_host(database, "host", "our key")

    def sit(at_ms):
        return sittings.sit_down(
            database, shared, hashed("guest"), "Bea", None, devices.Newcomer("hers", at_ms)
        )

    assert sit(NOW_MS + 2 * sittings.WELCOME_MS) is None
    assert sit(NOW_MS).opens(club)
    devices.shut_out(database, devices.find_key(database, "our key"), hashed("hers"), NOW_MS + 10**6)
    assert [sittings.read_company(database, one).club_id for one in (shared, alone)] == [club, None]


def test_an_import_that_corrected_a_game_can_be_undone_after_a_union(database, club, other_club):
    add(database, club, ledger(*(("", {"Ada": total}) for total in (70, 71))))
    old, new = (play(start([name])) for name in ("Bae", "Bea"))
    old_id = store(database, other_club, old)
    past(database, other_club)
    with Staging(database, other_club) as staging:
        staging.allow_undo(NOW_MS + 1)
        staging.add([(Result.of("n" * 22, new), new)], lambda done: None)
        staging.reveal(lambda ours: ours, [old_id])
    with Staging(database, club := united(database)) as staging:
        staging.undo(NOW_MS + 1)
    assert set(players(database, club)) == {"Ada", "Bae"}
