import numpy as np
import pytest

from benchmarks.spread import samples
from tests.solver.samples import play_turn, started
from tests.solver.winning.test_targets import REINES, SIMPLE, simple_sheet
from yam.rules import Sheet, load_rules
from yam.solver import winning_chances
from yam.solver.reviews.table_chances import table_chances
from yam.solver.winning.spread import spread_of
from yam.table import Command

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("name", ["reines", "yatzy"])
def test_the_spread_is_that_of_the_queens_games(name):
    for rules, points, variances, _ in samples(load_rules(name), 200):
        assert spread_of(rules).of(points)[0].mean() ** 0.5 == pytest.approx(
            variances.mean() ** 0.5, rel=0.15
        )


def test_a_table_starts_even_and_ends_decided():
    assert winning_chances([Sheet(REINES)] * 3, [0, 0, None]) == pytest.approx([1 / 3] * 3, abs=1e-6)
    sheets = [simple_sheet(yam=50), simple_sheet(), simple_sheet(full=30, suite=20)]
    assert winning_chances(sheets, [9, 0, None]) == [0.5, 0, 0.5]
    assert winning_chances([Sheet(SIMPLE)], [0]) == [1]


def test_of_two_equal_sheets_the_one_that_was_played_well_is_ahead():
    sheet = Sheet(REINES, {f"libre.{face}": 3 * face for face in range(1, 7)} | {"libre.yam": 0, "sec.1": 1})
    careful, careless = winning_chances([sheet, sheet], [0, 35])
    assert careful > 0.7
    assert careful + careless == pytest.approx(1)
    first = Sheet(REINES, {"libre.3": 9})
    assert winning_chances([first, first], [1, 52])[1] > 0.15


def test_a_tables_chances_give_no_hint_and_leave_out_whoever_left():
    game = play_turn(started(SIMPLE, ["Zoé", "Léa", "Max"]))
    game = play_turn(play_turn(game, "novice"))
    seen = table_chances(game.record)
    other = next(iter(game.table.seats[2].before_write.legal.keys() - game.table.seats[2].sheet.keys()))
    game = game.play(Command("move", 2, box=other)).play(Command("throw", 0))
    assert table_chances(game.record) == seen

    for _ in range(2):
        game = play_turn(game)
    settled = game.play(Command("throw", 2))
    assert table_chances(settled.record)[2] < table_chances(game.record)[2]
    chances = table_chances(settled.play(Command("leave", 1)).record)
    assert (chances[1], np.sum(chances)) == (0, pytest.approx(1))
