import pytest

from tests.table.playing import do, finish, refusal, started, turn
from yam import Game, Settings, load_rules
from yam.table.evening import standings


def lobby(*names, **settings):
    return Game.new(load_rules("simple"), names, Settings(**settings))


def names(game):
    return [seat.name for seat in game.table.seats]


def test_the_lobby_is_reordered_and_thinned_until_the_start():
    game = do(do(lobby("A", "B", "C"), "reorder", order=(2, 0, 1)), "remove", 1)
    assert names(game) == ["C", "B"]
    assert refusal(do, game, "reorder", order=(0, 0)) == "bad_order"
    assert refusal(do, game, "remove", 0, player=game.table.seats[1].player) == "seats_changed"
    assert refusal(do, game, "throw", 0) == "not_started"
    assert refusal(do, do(game, "remove", 0), "remove", 0) == "last_player"
    assert refusal(do(game, "start").join, "D") == "already_started"


@pytest.mark.parametrize(
    ("name", "code"),
    [("HELENE", "name_taken"), (" \n", "bad_name"), ("\u200b", "bad_name"), ("x" * 41, "bad_name")],
)
def test_a_name_must_be_visible_short_and_free(name, code):
    assert refusal(lobby("Hélène").join, name) == code


def test_a_table_has_eight_seats_and_bots_need_the_apps_dice():
    assert refusal(lobby(*"ABCDEFGHIJKL").join, "M") == "table_full"
    assert refusal(lobby("A", dice="real").join, "Bot", bot="queen") == "needs_app_dice"


def test_a_break_is_caught_up_at_the_end():
    game = do(started(rules="simple"), "break", 1)
    for _ in range(6):
        game = turn(game)
    assert [game.table.turns_behind(seat) for seat in range(3)] == [0, 3, 0]
    assert [turn(game).table.turns_behind(seat) for seat in range(3)] == [0, 4, 0]
    game, order = do(game, "back", 1), []
    while game.table.active:
        order += game.table.active
        game = turn(game)
    assert order == [0, 1, 2] * 9 + [1, 1, 1]


def test_when_everyone_is_away_the_game_waits_for_the_first_back():
    game = do(do(started(2), "break", 0), "break", 1)
    assert (game.table.status, game.table.active) == ("playing", ())
    assert refusal(do, game, "throw", 0) == "on_break"
    assert do(do(game, "back", 0), "back", 1).table.active == (0,)


def test_after_someone_leaves_the_others_finish_and_are_ranked():
    game = finish(do(turn(started(rules="simple")), "leave", 0))
    assert game.table.status == "finished"
    assert game.table.ranks[0] is None
    assert 1 in game.table.ranks
    assert do(started(1), "leave", 0).table.status == "abandoned"


def test_a_pause_stops_play_and_is_not_counted_in_the_pace():
    game = do(do(started(2), "throw", 0, at_ms=1000), "pause", at_ms=2000)
    assert refusal(do, game, "write", 0, box="libre.1") == "paused"
    table = turn(turn(do(game, "resume", at_ms=50_000), at_ms=53_000), at_ms=57_000).table
    assert (table.elapsed_ms, [seat.played_ms for seat in table.seats]) == (9000, [5000, 4000])


def test_a_rematch_rotates_the_first_player_and_adds_up_the_evening():
    first = finish(started(rules="simple", clock_s=15))
    second = first.next_game({first.table.seats[2].player})
    assert names(second) == ["Hélène", "Inès", "Zoé"]
    assert [seat.host for seat in second.table.seats] == [False, True, False]
    assert (second.table.round, second.table.settings) == (2, first.table.settings)
    assert second.table.commitment != first.table.commitment
    second = finish(do(second.join("Maud"), "start").end_countdown())
    tally = {row.name: row for row in standings(second.table)}
    assert tally["Zoé"].points == first.table.seats[0].total + second.table.seats[2].total
    assert (tally["Zoé"].games, tally["Maud"].games) == (2, 1)
    assert sum(row.wins for row in tally.values()) == (first.table.ranks + second.table.ranks).count(1)


def test_an_abandoned_game_counts_for_nothing_in_the_evening():
    assert standings(do(turn(started()), "abandon").table) == ()
