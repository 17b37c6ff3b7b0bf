"""What the state and `may` say is what the table then does."""

import random
from contextlib import suppress

import pytest

from tests.table.playing import SECRET, do, finish, started
from yam import Clocks, Command, Game, Settings, YamError, load_rules
from yam.rules import rules_from_dict, rules_to_dict
from yam.table import authorize
from yam.table.verbs import COMMANDS, VERBS, may
from yam.table.view import state_of

ROWS = [row for row in rules_to_dict(load_rules())["rows"] if row["name"] in ("6", "moins", "plus")]
SHORT = {"name": "short", "base": "reines", "rows": ROWS, "bonus": {"points": 30, "threshold": 12}}


def seats_of(game):
    return state_of(game.table, Clocks(), 0, game_id="id", watch="watch")["seats"]


def refused(game, command):
    try:
        game.play(command)
    except YamError as error:
        return {"code": error.code, **error.details}
    return None


def random_games(seed):
    """Each moment of a game in which anything is tried."""
    rng = random.Random(seed)
    rules = rules_from_dict(SHORT | {"sec": ["first_throw", "all_five"][seed // 2 % 2]})
    settings = Settings(["app", "real"][seed % 2], rng.choice(["turns", "race"]))
    game = Game.new(rules, (), settings, secret=SECRET)
    for name in "ABC":
        game = game.join(name, player=name, host=name == "A")
    yield game
    for _ in range(500):
        verb, box = (
            rng.choice([*COMMANDS, *["throw", "write"] * 12, "back", "resume"]),
            rng.choice(rules.boxes),
        )
        if verb in ("abandon", "leave", "remove") and rng.random() < 0.9:
            continue
        hold = tuple(range(rng.randrange(3)))
        with suppress(YamError):
            game = do(game, verb, rng.randrange(3), box=box.name, points=box.row.worst_points, hold=hold)
            yield game


@pytest.mark.parametrize("seed", range(4))
def test_barred_closed_and_closing_are_the_refusals_to_come(seed):
    for game in random_games(seed):
        boxes = game.table.rules.boxes
        for number, shown in enumerate(seats_of(game)):
            closed = {index: group for group in shown["closed"] for index in group["boxes"]}
            if game.table.over or shown["left"]:
                assert not closed
            for box in (box for box in boxes if box.name not in shown["sheet"]):
                got = refused(game, Command("write", number, box=box.name, points=box.row.worst_points))
                if shown["barred"]:
                    assert got == shown["barred"]
                elif got != {"code": "throw_first"}:
                    group = closed.get(box.index)
                    assert (got and got | {"boxes": group["boxes"]}) == (group and group | {"box": box.name})
            for key, hold in (("all_five", ()), ("holding", (0,))) if not shown["barred"] else ():
                lost = set()
                with suppress(YamError):
                    after = do(game, "throw", number, hold=hold).table.seats[number].position
                    lost = shown["legal"].keys() - after.legal.keys()
                assert {boxes[index].name for index in shown["closing"][key]} == lost


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_a_command_is_offered_when_it_would_be_accepted(seed):
    for game in random_games(seed):
        table, player = game.table, "ABC"[game.table.seq % 3]
        offers = may(table, {player}, 0)
        for number, seat in enumerate(table.seats):
            for verb in (verb for verb in COMMANDS if VERBS[verb].at_table or VERBS[verb].at_seat):
                box, order = seat.last_box, tuple(range(len(table.seats)))
                if verb == "relocate":  # It needs a second box: test_amending.py has it.
                    continue
                command, accepted = (
                    Command(verb, number, box=box, points=seat.sheet.get(box), order=order, name="Neuf"),
                    False,
                )
                with suppress(YamError):
                    authorize(table, command, {player}, 0)
                    accepted = refused(game, command) is None
                offered = verb in offers["table"] + offers["seats"][seat.player]
                pointless = (verb == "break" and seat.finished) or (
                    verb in ("skip", "reorder", "draw") and len(order) == 1
                )
                assert offered == accepted or (accepted and pointless), verb


def test_what_a_host_a_guest_and_a_stranger_may_do():
    lobby = (
        Game.new(load_rules(), (), Settings(hints=True))
        .join("H", player="h", host=True)
        .join("G", player="g")
    )
    assert may(lobby.table, {"h"}, 0) == {
        "table": ["start", "reorder", "draw", "configure", "abandon", "add_bot"],
        "seats": {
            "h": ["play", "remove", "rename", "handover", "change_phone"],
            "g": ["remove", "rename", "handover"],
        },
    }
    table = do(lobby, "start").table
    guest = ["play", "break", "leave", "rename", "change_phone", "hint", "charm"]
    assert may(table, {"g"}, 59_999) == {"table": [], "seats": {"h": [], "g": guest}}
    assert may(table, {"g"}, 60_000)["seats"]["h"] == ["break"]
    assert may(table, (), 60_000) == {"table": [], "seats": {"h": [], "g": []}}


def test_a_first_throw_shows_why_boxes_are_closed():
    game = do(started(2), "throw", 0)
    mine, other = seats_of(game)
    assert (mine["barred"], other["barred"]) == (None, {"code": "not_your_turn", "name": "Zoé"})
    assert [(group["code"], len(group["boxes"])) for group in mine["closed"]] == [("out_of_order", 11)] * 2
    assert seats_of(do(game, "throw", 0, hold=(0,)))[0]["closed"][-1] == {
        "code": "not_sec",
        "boxes": mine["closing"]["holding"],
    }
    assert seats_of(finish(started(1, "simple")))[0]["barred"] == {"code": "game_over"}
