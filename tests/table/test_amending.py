"""Mending what was mistyped: a box of real dice, or a name."""

import random
from contextlib import suppress

from tests.table.playing import do, finish, refusal, started
from yam import Clocks, Record, YamError
from yam.table.evening import standings
from yam.table.view import state_of


def written(game, **points):
    for box, value in points.items():
        game = do(game, "write", 0, box=box.replace("_", "."), points=value)
    return game


def test_an_old_entry_is_moved_or_erased_where_its_column_allows():
    game = written(started(2, dice="real"), libre_full=30, descente_1=2, descente_2=4, sec_6=12)
    moved = do(game, "relocate", 0, origin="libre.full", box="sec.full", points=30)
    assert (moved.table.seats[0].sheet["sec.full"], "libre.full" in moved.table.seats[0].sheet) == (30, False)
    assert len(do(game, "erase", 0, box="descente.2").table.seats[0].sheet) == 3
    assert refusal(do, game, "erase", 0, box="descente.1") == "box_pinned"
    assert refusal(do, game, "relocate", 0, origin="descente.2", box="descente.3", points=3) == "out_of_order"
    assert refusal(do, game, "relocate", 0, origin="sec.6", box="libre.1", points=12) == "impossible_points"
    assert refusal(do, started(1), "erase", 0, box="libre.1") == "needs_real_dice"


def test_take_back_undoes_a_correction_where_undo_erases_the_last_box():
    game = do(written(started(2, dice="real"), libre_1=1, libre_2=4), "correct", 0, box="libre.1", points=3)
    action = state_of(game.table, Clocks(), 0, game_id="", watch="")["seats"][0]["last_action"]
    assert (action["type"], action["box"], action["seq"]) == ("correct", "libre.1", game.table.seq)
    assert do(game, "take_back", 0).table.seats[0].sheet == {"libre.1": 1, "libre.2": 4}
    assert do(game, "undo", 0).table.seats[0].sheet == {"libre.1": 3}


def test_take_back_retraces_any_actions():
    source, game, sheets = random.Random(1), started(1, dice="real"), []
    while len(sheets) < 80:
        sheet = game.table.seats[0].sheet
        box, origin = source.choice(game.table.rules.boxes), source.choice([*sheet, "libre.1"])
        fields = {"box": box.name, "points": source.choice(box.row.possible_points), "origin": origin}
        with suppress(YamError):
            game = do(game, source.choice(["write", "write", "correct", "erase", "relocate"]), 0, **fields)
            sheets.append(sheet)
    for sheet in reversed(sheets):
        game = do(game, "take_back", 0)
        assert game.table.seats[0].sheet == sheet
    assert refusal(do, game, "take_back", 0) == "nothing_to_undo"
    assert Record.from_dict(game.record.to_dict()).table == game.table


def test_a_mended_name_takes_its_evening_along():
    first = finish(started(2, "simple"))
    second = do(first.next_game({first.table.seats[0].player}), "start")
    assert refusal(do, second, "rename", 0, name="zoe") == "name_taken"
    second = finish(do(second, "rename", 0, name=" Elena "))
    assert {row.name: row.games for row in standings(second.table)} == {"Zoé": 2, "Elena": 2}
    assert Record.from_dict(second.record.to_dict()).verify() > 0
