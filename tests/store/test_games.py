from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
import sqlalchemy as sa

from tests.store.loading import load_game
from tests.table.playing import do, finish, started, turn
from yam.live.keys import new_id, watch_id
from yam.live.ports import Append, GameIds, Receipt, Stored
from yam.store import NotFoundError, game_lookup, games, open_database, schema
from yam.table.game import Draft


def store(database, *appends):
    with database.write() as connection:
        return games.append(connection, appends)


def made(database, game=None, **ids):
    """A stored game, as its ids and a draft of what follows."""
    game, ids = game or started(), GameIds(new_id(), **ids)
    assert store(database, Append(ids, game, {"player": "hash"})) == [True]
    return ids, Draft(game.table, game.secret)


def test_a_game_comes_back_whole(database):
    game = finish(started(2, "yatzy"))
    ids, draft = made(database, game)
    assert load_game(database, ids.id) == Stored(ids, draft, {"player": "hash"})
    assert games.load_record(database, ids.id) == game.record
    assert game_lookup.find_watched(database, watch_id(ids.id)) == ids.id


def test_a_running_games_record_has_no_secret(database):
    ids, _ = made(database)
    assert games.load_record(database, ids.id).secret is None


def test_catching_up_reads_only_what_is_new(database):
    ids, game = made(database)
    known = load_game(database, ids.id)
    assert load_game(database, ids.id, known) is known
    store(database, Append(ids, turn(game)))
    assert load_game(database, ids.id, known).game.table == turn(game).table


def test_the_loser_of_a_race_stores_nothing_and_does_not_spoil_its_batch(database):
    (ids, game), (other_ids, other) = made(database), made(database)
    batch = [
        Append(ids, do(game, "throw", 0)),
        Append(ids, do(game, "break", 0), {}, Receipt("lost", "x")),
        Append(other_ids, turn(other)),
    ]
    assert store(database, *batch) == [True, False, True]
    stored = load_game(database, ids.id)
    assert (stored.game.table, stored.grants) == (batch[0].game.table, {"player": "hash"})
    assert games.receipt_digest(database, ids.id, "lost") is None


def test_of_many_connections_that_race_exactly_one_wins(database, database_url):
    ids, game = made(database)

    def race(_):
        with open_database(database_url) as own:
            return store(own, Append(ids, turn(game)))[0]

    with ThreadPoolExecutor(6) as threads:
        assert sum(threads.map(race, range(6))) == 1


def test_a_receipt_is_used_once(database):
    ids, game = made(database)
    first = turn(game)
    assert store(database, Append(ids, first, receipt=Receipt("key", "a"))) == [True]
    assert store(database, Append(ids, turn(replace(first, added=())), receipt=Receipt("key", "b"))) == [
        False
    ]
    assert games.receipt_digest(database, ids.id, "key") == "a"


def test_a_short_code_is_forgiving_and_lasts_a_day(database):
    ids, _ = made(database, code="ABCDE")
    assert game_lookup.find_lobby(database, "ab cde\0", 1000) == ids.id
    with pytest.raises(NotFoundError):
        game_lookup.find_lobby(database, "ABCDE", game_lookup.CODE_LIFE_MS)
    game_lookup.renew_code(database, ids.id, game_lookup.CODE_LIFE_MS)
    assert game_lookup.find_lobby(database, "ABCDE", game_lookup.CODE_LIFE_MS + 1) == ids.id


def test_a_deleted_game_leaves_no_row(database):
    ids, _ = made(database)
    games.delete(database, ids.id)
    with pytest.raises(NotFoundError):
        load_game(database, ids.id)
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
