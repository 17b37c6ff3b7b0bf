import pytest

from tests.table.playing import do, finish, refusal, started, turn
from yam.rules import rules_from_dict
from yam.table import Game, events


def test_play_goes_round_and_only_the_active_seat_throws():
    game = started()
    assert refusal(do, game, "throw", 1) == "not_your_turn"
    order = []
    while game.table.active:
        order += game.table.active
        game = turn(game)
    assert order == [0, 1, 2] * 48
    assert game.table.status == "finished"
    assert refusal(do, game, "throw", 0) == "game_over"


def test_in_a_race_everyone_plays_at_once_and_a_skip_strikes():
    game = started(order="race", clock_s=5, on_timeout="pass")
    game = turn(turn(game, 2), 2).time_out(1)
    assert game.table.active == (0, 1, 2)
    assert game.table.seats[1].sheet == {"libre.1": 0}


def test_a_double_tap_spends_one_throw():
    game = do(started(), "throw", 0, step=0)
    assert refusal(do, game, "throw", 0, step=0) == "stale_step"
    assert game.table.seats[0].position.sec


def test_a_passed_turn_keeps_its_dice_and_its_throw_count():
    game = do(do(started(2, clock_s=5), "throw", 0), "throw", 0, hold=(1,))
    before = game.table.seats[0].position
    game = game.time_out(0)
    assert game.table.active == (1,)
    assert refusal(do, game, "write", 0, box="libre.1") == "not_your_turn"
    assert turn(game).table.seats[0].position == before


def test_stalling_or_a_break_never_redraws():
    game = started(1, clock_s=5)
    stalled = do(do(game.time_out(0), "break", 0), "back", 0)
    assert do(stalled, "throw", 0).table.seats[0].position == do(game, "throw", 0).table.seats[0].position


@pytest.mark.parametrize("on_timeout", ["pass", "strike"])
def test_two_skips_with_no_write_between_them_start_a_break(on_timeout):
    game = started(1, clock_s=5, on_timeout=on_timeout).time_out(0)
    assert not turn(game).time_out(0).table.seats[0].away
    game = do(game, "throw", 0).time_out(0)
    assert (game.table.seats[0].away, game.table.active, game.table.status) == (True, (), "playing")


def test_a_write_can_move_until_her_own_next_throw_and_nobody_waits():
    game = turn(started(2, clock_s=5))
    dice = game.table.seats[0].before_write.dice
    game = do(game, "throw", 1)
    moved = do(do(game, "move", 0, box="sec.plus"), "move", 0, box="sec.moins")
    assert moved.table.seats[0].sheet == {"sec.moins": sum(dice)}
    assert moved.entries[-1].event == events.Move(0, "sec.plus", "sec.moins", sum(dice))
    assert moved.table.active == (1,)
    assert moved.table.seats[1].clock_seq == game.table.seats[1].clock_seq
    assert refusal(do, do(turn(moved), "throw", 0), "move", 0, box="libre.2") == "nothing_to_move"


def test_a_move_goes_only_where_the_same_dice_could_have_gone():
    game = do(do(started(2), "throw", 0), "throw", 0)
    assert refusal(do, game, "move", 0, box="libre.1") == "nothing_to_move"
    game = do(game, "write", 0, box="descente.1")
    assert refusal(do, game, "move", 0, box="sec.1") == "not_sec"
    assert refusal(do, game, "move", 0, box="descente.2") == "out_of_order"
    assert refusal(do, game, "move", 0, box="descente.1") == "box_written"


def test_moving_the_write_that_won_the_bonus_takes_the_bonus_back():
    rules = rules_from_dict({"name": "easy", "base": "simple", "bonus": {"points": 30, "threshold": 1}})
    game = do(do(Game.new(rules, ["Zoé"]), "start"), "throw", 0)
    dice = game.table.seats[0].position.dice
    game = do(game, "write", 0, box=f"libre.{dice[0]}")
    assert game.table.seats[0].total == 30 + dice[0] * dice.count(dice[0])
    assert do(game, "move", 0, box="libre.plus").table.seats[0].total == 0


def test_a_strike_and_the_end_are_final():
    struck = turn(started(1, clock_s=5, on_timeout="strike")).time_out(0)
    assert refusal(do, struck, "move", 0, box="libre.yam") == "nothing_to_move"
    assert refusal(do, finish(started(1, "simple")), "move", 0, box="libre.1") == "game_over"


def test_the_first_throw_can_be_automatic_once_a_device_has_added_its_salt():
    game = started(2, auto_throw=True)
    assert game.table.seats[0].position.throws == 0
    game = do(do(game, "salt", 1, salt="b"), "salt", 0, salt="a")
    assert [seat.position.throws for seat in game.table.seats] == [1, 0]
    assert [seat.position.throws for seat in turn(game).table.seats] == [0, 1]


def test_a_hint_marks_the_game_where_it_is_allowed():
    assert do(started(hints=True), "throw", 0).after([events.Hint(0)]).table.hinted
    assert refusal(do(started(), "throw", 0).after, [events.Hint(0)]) == "hints_off"


def test_real_dice_keep_the_order_and_possible_points_but_not_the_turn():
    game = started(dice="real")
    assert refusal(do, game, "throw", 0) == "needs_app_dice"
    assert refusal(do, game, "write", 0, box="libre.4", points=13) == "impossible_points"
    assert refusal(do, game, "write", 0, box="montee.1", points=1) == "out_of_order"
    assert refusal(do, game, "write", 0, box="libre.1") == "missing_key"
    game = do(game, "write", 2, box="sec.yam", points=50)
    assert (game.table.active, game.table.seats[2].total) == ((0,), 50)


def test_with_real_dice_turn_3_is_corrected_at_turn_20_and_the_bonus_follows():
    game = started(1, dice="real")
    for face, points in ((6, 30), (5, 25), (4, 4)):
        game = do(game, "write", 0, box=f"libre.{face}", points=points)
    for box in [box for box in game.table.rules.boxes if box.column.name in ("descente", "sec")][:17]:
        game = do(game, "write", 0, box=box.name, points=box.row.worst_points)
    assert (
        do(game, "correct", 0, box="libre.4", points=8).table.seats[0].total == game.table.seats[0].total + 34
    )
    assert refusal(do, game, "correct", 0, box="libre.1", points=1) == "box_empty"


def test_a_real_entry_is_taken_back_even_after_the_end():
    game = started(dice="real", rules="simple")
    assert refusal(do, game, "undo", 0) == "nothing_to_undo"
    assert do(turn(game), "undo", 0).table.active == (0,)
    assert do(turn(turn(game)), "undo", 0).table.active == (2,)
    reopened = do(finish(game), "undo", 1)
    assert (reopened.table.status, reopened.table.active) == ("playing", (1,))
    assert turn(reopened).table.status == "finished"


def test_only_real_dice_are_skipped_by_a_person():
    assert do(started(dice="real"), "skip", 0).table.active == (1,)
    assert refusal(do, started(dice="real"), "skip", 1) == "not_your_turn"
    assert refusal(do, started(clock_s=5), "skip", 0) == "needs_real_dice"
