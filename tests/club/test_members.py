"""Stored clubs as they become keepers and members, and the bin over time."""

import json
import shutil
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic import command
from alembic.config import Config

from tests.club.playing import NOW_MS, add, backup, find_club, past, play, start
from yam.club.members import deleting, devices, links
from yam.club.members.devices import Device
from yam.live.keys import hashed
from yam.rules import YamError
from yam.store import bin, members, open_database, schema
from yam.store.clubs import list_clubs
from yam.store.database import database_url as url_of
from yam.store.results import DAY_MS
from yam.store.upgrade import MIGRATIONS

FORMATS = Path(__file__).parent.parent / "formats"
CAME_BY_PLAYING = "UPDATE club_keys SET rank = joined_ms WHERE joined_ms = 1798281035865"


def restore_released(release, address, tmp_path, *statements):
    """A released database, still at its own revision, on either kind of server. Returns what it holds."""
    copy = shutil.copy(FORMATS / release / "yam.db", tmp_path / "released.db")
    source, url, tables = sa.create_engine(f"sqlite:///{copy}"), url_of(address), sa.MetaData()
    with source.begin() as reading:
        for statement in statements:
            reading.exec_driver_sql(statement)
    if url.get_backend_name() == "postgresql":
        target = sa.create_engine(url.set(drivername="postgresql+psycopg"))
        with source.connect() as reading, target.begin() as writing:
            config = Config(attributes={"connection": writing})
            config.set_main_option("script_location", str(MIGRATIONS))
            command.upgrade(config, reading.scalar(sa.text("SELECT version_num FROM alembic_version")))
            tables.reflect(reading)
            writing.execute(schema.server_values.delete())
            for table in tables.sorted_tables:
                if table.name != "alembic_version" and (
                    rows := reading.execute(table.select()).mappings().all()
                ):
                    writing.execute(table.insert(), list(map(dict, rows)))
        target.dispose()
    source.dispose()
    if url.get_backend_name() == "sqlite":
        shutil.copy(copy, url.database)
    return json.loads((FORMATS / release / "expected.json").read_text("utf-8"))


def member(database, key):
    with members.reading(database) as rows:
        return rows.of_device(hashed(key))[0]


def test_founders_become_keepers_and_a_link_works_until_the_next_removal(database_url, tmp_path):
    link = f"INSERT INTO club_keys (key_hash, club_id) SELECT '{hashed('in use')}', id FROM clubs LIMIT 1"
    expected = restore_released("2", database_url, tmp_path, link, CAME_BY_PLAYING)
    with open_database(database_url) as database:
        keeper = member(database, expected["club_key"])
        roles = [member(database, key).role for key in expected["members"]]
        assert (keeper.role, roles) == ("keeper", ["keeper", "member", "removed"])
        assert list_clubs(database)[0].members_unchecked
        with members.reading(database) as rows:
            assert rows.game(expected["games"][0]["id"]).added_by == keeper.device
        assert keeper.played_ms

        links.open_link(database, Device("new"), "in use", None, NOW_MS)
        assert member(database, "new").role == "member"
        devices.remove(database, keeper, hashed("new"))
        with pytest.raises(YamError, match="bad_club_link"):
            links.open_link(database, Device("new"), "in use", None, NOW_MS)


def test_a_club_with_no_founder_left_is_kept_by_its_most_senior_device(tmp_path):
    address = str(tmp_path / "yam.db")
    expected = restore_released(
        "2", address, tmp_path, CAME_BY_PLAYING, "UPDATE club_keys SET ended = 1 WHERE rank = 0"
    )
    with open_database(address) as database:
        assert [member(database, key).role for key in expected["members"]] == ["removed", "keeper", "removed"]


def test_the_first_browser_of_a_club_that_had_only_a_link_keeps_it(database_url, tmp_path):
    key = restore_released("1", database_url, tmp_path)["club_key"]
    with open_database(database_url) as database:
        browsers = [links.identify(database, key, Device(own), NOW_MS) for own in ("first", "second")]
        assert [browser.member.role for browser in browsers] == ["keeper", "member"]
        assert past(database, browsers[1].member.club_id)


def test_the_clubs_that_a_browser_had_under_other_keys_stay_its_own(database, club, other_club):
    links.adopt_former_keys(database, Device("our key"), ["their key", "unknown"])
    assert (find_club(database, "our key"), find_club(database, "their key")) == (club, None)
    assert devices.open_club(database, Device("our key"), other_club, NOW_MS, as_keeper=False).is_keeper


def test_the_bin_keeps_a_game_for_30_days_and_its_copies_stay_out_for_good(database, club):
    keeper, copy = member(database, "our key"), backup(play(start(["Ada"])))
    add(database, club, copy, "yam.txt")
    (result,) = past(database, club)
    deleting.delete_game(database, keeper, result.id, NOW_MS)
    deleting.restore_game(database, keeper, result.id, NOW_MS + 30 * DAY_MS)
    assert past(database, club) == [result]

    deleting.delete_game(database, keeper, result.id, NOW_MS)
    with pytest.raises(YamError, match="game_not_found"):
        deleting.restore_game(database, keeper, result.id, NOW_MS + 30 * DAY_MS + 1)
    assert (bin.contents(database, club), database.scalar(schema.events.select())) == ([], None)
    add(database, club, copy, "yam.txt")
    assert past(database, club) == []
