"""Short ways to play at a pure table."""

import pytest

from yam import Command, Game, Settings, YamError, load_rules

SECRET = "5eed" * 16


def started(players=3, rules="reines", **settings):
    names = ["Zoé", "Hélène", "Inès", "Maud"][:players]
    game = Game.new(load_rules(rules), names, Settings(**settings), secret=SECRET).play(Command("start"))
    return game.end_countdown() if game.table.counting_down else game


def do(game, action, seat=None, *, at_ms=0, left_ms=None, **more):
    return game.play(Command(action, seat, **more), at_ms=at_ms, left_ms=left_ms)


def turn(game, seat=None, at_ms=0):
    """Play one seat's turn: the first box that it may write."""
    seat = game.table.active[0] if seat is None else seat
    box = game.table.seats[seat].sheet.next_boxes[0]
    if game.table.settings.dice == "real":
        return do(game, "write", seat, box=box.name, points=box.row.possible_points[1], at_ms=at_ms)
    if not game.table.seats[seat].position.throws:
        game = do(game, "throw", seat, at_ms=at_ms)
    return do(game, "write", seat, box=next(iter(game.table.seats[seat].position.legal)), at_ms=at_ms)


def finish(game):
    while game.table.active:
        game = turn(game)
    return game


def refusal(move, *arguments, **more):
    with pytest.raises(YamError) as error:
        move(*arguments, **more)
    return error.value.code
