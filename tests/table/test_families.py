import json

from tests.table.playing import do, finish, refusal, started, turn
from yam import Record


def announced(**settings):
    return do(do(started(2, "cinq", **settings), "throw", 0), "announce", 0, box="annonce.full")


def test_an_announced_write_cannot_be_moved_and_an_unannounced_one_can():
    game = do(announced(), "write", 0, box="annonce.full")
    assert refusal(do, game, "move", 0, box="libre.1") == "nothing_to_move"
    game = do(do(game, "throw", 1), "write", 1, box="annonce.full")
    assert list(do(game, "move", 1, box="libre.1").table.seats[1].sheet) == ["libre.1"]


def test_only_the_player_on_turn_announces_and_only_with_the_apps_dice():
    assert refusal(do, announced(), "announce", 1, box="annonce.1") == "not_your_turn"
    assert refusal(do, started(1, "cinq", dice="real"), "announce", 0, box="annonce.1") == "needs_app_dice"
    assert (
        do(started(1, "cinq", dice="real"), "write", 0, box="annonce.1", points=3).table.seats[0].total == 3
    )


def test_a_skip_strikes_the_announced_box_or_keeps_the_announcement_for_her_next_turn():
    assert announced(clock_s=5, on_timeout="strike").time_out(0).table.seats[0].sheet == {"annonce.full": 0}
    back = turn(announced(clock_s=5).time_out(0))
    assert refusal(do, back, "write", 0, box="libre.1") == "other_announced"


def test_a_record_has_its_rules_format_and_verifies():
    data = json.loads(do(turn(announced()), "abandon").record.to_json())
    assert (data["format"], Record.from_dict(data).verify()) == (2, 1)
    assert finish(started(1, "simple")).record.to_dict()["format"] == 1
    next(event for event in data["events"] if event["type"] == "announce")["box"] = "annonce.1"
    assert refusal(Record.from_dict, data) == "bad_event"


def test_an_extra_yam_of_real_dice_follows_its_entry():
    game = started(1, "americain", dice="real")
    assert refusal(do, game, "write", 0, box="libre.3", points=15, extra_yam=True) == "extra_needs_yam"
    game = do(game, "write", 0, box="libre.yam", points=50)
    assert refusal(do, game, "write", 0, box="libre.3", points=12, extra_yam=True) == "not_five_alike"
    game = do(game, "write", 0, box="libre.3", points=15, extra_yam=True)
    assert refusal(do, game, "correct", 0, box="libre.yam", points=0) == "extra_needs_yam"
    assert refusal(do, game, "erase", 0, box="libre.yam") == "extra_needs_yam"
    changes = [
        (do(game, "correct", 0, box="libre.3", points=15), 65),
        (do(game, "erase", 0, box="libre.3"), 50),
        (do(game, "relocate", 0, origin="libre.3", box="libre.full", points=25, extra_yam=True), 175),
    ]
    for changed, total in changes:
        back = do(changed, "take_back", 0)
        assert (changed.table.seats[0].total, back.table.seats[0].total) == (total, 165)
        assert Record.from_dict(back.record.to_dict()).table == back.table
