from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
import sqlalchemy as sa

from tests.table.playing import do, finish, started, turn
from yam.store import NotFoundError, games, open_database, schema
from yam.store.games import Append, Header, Receipt
from yam.store.keys import new_id


def store(database, *appends):
    with database.write() as connection:
        return games.append(connection, appends)


def made(database, game=None, **header):
    """A stored game, and its header. The game has no entries, so what follows from it can be appended."""
    game, header = game or started(), Header(new_id(), **header)
    assert store(database, Append(header, game, {"player": "hash"})) == [True]
    return header, replace(game, entries=())


def test_a_game_comes_back_whole(database):
    game = finish(started(2, "yatzy"))
    header, _ = made(database, game)
    assert games.load(database, header.id) == games.Stored(header, game, {"player": "hash"})
    assert games.load_record(database, header.id) == game.record
    assert games.find_watched(database, games.watch_id(header.id)) == header.id


def test_a_running_games_record_has_no_secret(database):
    header, _ = made(database)
    assert games.load_record(database, header.id).secret is None


def test_catching_up_reads_only_what_is_new(database):
    header, game = made(database)
    known = games.load(database, header.id)
    assert games.load(database, header.id, known) is known
    store(database, Append(header, turn(game)))
    assert games.load(database, header.id, known).game == turn(game)


def test_the_loser_of_a_race_stores_nothing_and_does_not_spoil_its_batch(database):
    (header, game), (other_header, other) = made(database), made(database)
    batch = [
        Append(header, do(game, "throw", 0)),
        Append(header, do(game, "break", 0), {}, Receipt("lost", "x")),
        Append(other_header, turn(other)),
    ]
    assert store(database, *batch) == [True, False, True]
    stored = games.load(database, header.id)
    assert (stored.game.table, stored.grants) == (batch[0].game.table, {"player": "hash"})
    assert games.receipt_digest(database, header.id, "lost") is None


def test_of_many_connections_that_race_exactly_one_wins(database, database_url):
    header, game = made(database)

    def race(_):
        with open_database(database_url) as own:
            return store(own, Append(header, turn(game)))[0]

    with ThreadPoolExecutor(6) as threads:
        assert sum(threads.map(race, range(6))) == 1


def test_a_receipt_is_used_once(database):
    header, game = made(database)
    first = turn(game)
    assert store(database, Append(header, first, receipt=Receipt("key", "a"))) == [True]
    assert store(database, Append(header, turn(replace(first, entries=())), receipt=Receipt("key", "b"))) == [
        False
    ]
    assert games.receipt_digest(database, header.id, "key") == "a"


def test_a_short_code_is_forgiving_and_lasts_a_day(database):
    header, _ = made(database, code="ABCDE")
    assert games.find_lobby(database, "ab cde\0", 1000) == header.id
    with pytest.raises(NotFoundError):
        games.find_lobby(database, "ABCDE", games.CODE_LIFE_MS)


def test_a_deleted_game_leaves_no_row(database):
    header, _ = made(database)
    games.delete(database, header.id)
    with pytest.raises(NotFoundError):
        games.load(database, header.id)
    with database.read() as connection:
        assert not any(connection.execute(sa.select(table)).all() for table in (schema.events, schema.grants))


def test_an_outline_and_the_latest_seqs_need_no_replay(database):
    over, under_way = finish(started(2, "yatzy")), started(dice="real")
    ids = [made(database, game)[0].id for game in (over, under_way)]
    for game_id, table in zip(ids, (over.table, under_way.table), strict=True):
        assert games.load_outline(database, game_id) == (table.rules, table.settings, table.status)
    gone = [new_id() for _ in range(1100)]
    seqs = {**dict.fromkeys(gone, 0), ids[0]: over.table.seq, ids[1]: under_way.table.seq}
    assert games.latest_seqs(database, [ids[0], *gone, ids[1]]) == seqs
    with pytest.raises(NotFoundError):
        games.load_outline(database, gone[0])
