import pytest

from tests.table.playing import do, finish
from yam import Command, Game, load_rules
from yam.table import ForbiddenError, authorize

LOBBY = (
    Game.new(load_rules())
    .join("H", player="host", host=True)
    .join("G", player="guest")
    .join("O", player="other")
)
GAME = do(LOBBY, "start")


def may(game, player, action, seat=None, at_ms=0):
    try:
        authorize(game.table, Command(action, seat), {player}, at_ms)
    except ForbiddenError:
        return False
    return True


@pytest.mark.parametrize("action", ["throw", "write", "move", "correct", "undo", "salt", "back"])
def test_not_even_the_host_plays_for_another(action):
    assert may(GAME, "guest", action, 1)
    assert not may(GAME, "host", action, 1)


@pytest.mark.parametrize(
    "action", ["start", "reorder", "pause", "resume", "abandon", "break", "leave", "remove"]
)
def test_the_hosts_powers_pass_to_everyone_while_she_is_away_or_gone(action):
    assert may(GAME, "host", action, 2)
    assert not may(GAME, "guest", action, 2)
    assert may(do(GAME, "break", 0), "guest", action, 2)
    assert may(do(GAME, "leave", 0), "guest", action, 2)
    assert not may(do(GAME, "leave", 0), "host", action, 2)
    assert not may(do(GAME, "break", 0), "stranger", action, 2)


def test_a_silent_host_can_be_sent_on_a_break_and_nothing_more():
    assert not may(GAME, "guest", "break", 0, at_ms=59_000)
    assert may(GAME, "guest", "break", 0, at_ms=60_000)
    assert not may(GAME, "guest", "leave", 0, at_ms=60_000)
    assert not may(GAME, "guest", "break", 2, at_ms=60_000)


def test_a_host_who_has_finished_and_gone_home_does_not_block_the_others():
    game = finish(do(GAME, "break", 1))
    assert not may(game, "other", "leave", 1)
    assert may(game, "other", "break", 0, at_ms=60_000)
    assert may(do(game, "break", 0), "other", "leave", 1)
