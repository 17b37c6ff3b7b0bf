import pytest

from tests.table.playing import do, refusal, started, turn
from yam import Clocks, Game, Settings, load_rules


class Watch:
    """A game and its clocks, on a time that the test moves."""

    def __init__(self, game):
        self.game, self.now_ms = game, 0
        self.clocks = Clocks().following(game.table, 0)

    def at(self, now_ms, action, seat=None):
        self.now_ms = now_ms
        self.game = do(self.game, action, seat, left_ms=self.left(seat))
        self.clocks = self.clocks.following(self.game.table, now_ms)
        return self

    def left(self, seat=0):
        return self.clocks.left_ms(seat, self.now_ms)


def test_play_opens_with_a_countdown_of_at_most_three_seconds():
    game = do(Game.new(load_rules(), ["A"], Settings(clock_s=5)), "start")
    assert (game.table.status, game.table.active) == ("playing", ())
    assert 0 < Clocks().following(game.table, 0).countdown_at_ms <= 3000
    assert refusal(do, game, "throw", 0) == "not_started"


def test_each_throw_restarts_the_clock_and_a_second_of_lag_is_forgiven():
    watch = Watch(started(clock_s=5)).at(4000, "throw", 0).at(5000, "break", 2)
    assert watch.left() == 4000
    assert watch.clocks.next_skip(watch.game.table) == (10_000, 0)


@pytest.mark.parametrize(("break_ms", "kept_ms"), [(1500, 3500), (4900, 2000)])
def test_a_break_keeps_the_time_left_but_two_seconds_at_least(break_ms, kept_ms):
    watch = Watch(started(1, clock_s=5)).at(0, "throw", 0).at(break_ms, "break", 0)
    assert watch.clocks.next_skip(watch.game.table) is None
    assert watch.at(60_000, "back", 0).left() == kept_ms
    assert Clocks().following(watch.game.table, 0).left_ms(0, 0) == 5000, "A restart arms it in full."
    assert watch.at(61_000, "throw", 0).left() == 5000


def test_a_pause_restarts_the_clock():
    watch = Watch(started(clock_s=5)).at(4000, "pause")
    assert watch.left() is None
    assert watch.at(9000, "resume").left() == 5000


def test_in_a_race_each_has_her_own_clock():
    watch = Watch(started(2, clock_s=5, order="race")).at(3000, "throw", 1)
    assert (watch.left(0), watch.left(1)) == (2000, 5000)


def test_with_real_dice_the_clock_is_four_times_as_long_and_only_rings():
    watch = Watch(turn(started(clock_s=5, dice="real")))
    assert watch.left(1) == 20_000
    assert watch.clocks.next_skip(watch.game.table) is None


@pytest.mark.parametrize("clock_s", [1, 601, 2.5, True])
def test_a_clock_is_from_2_to_600_seconds(clock_s):
    assert refusal(Settings, clock_s=clock_s) == "bad_number"
