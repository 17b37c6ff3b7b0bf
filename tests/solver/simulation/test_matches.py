import pytest

from tests.solver.samples import house
from yam import Record, YamError, load_rules
from yam.i18n import language
from yam.solver import Keep, Write, choose, match, simulate

pytestmark = pytest.mark.slow

SIMPLE = load_rules("simple")
SHORT = house(
    "simple",
    columns=["libre", "annonce"],
    rows=[{"name": "6", "pattern": "face", "face": 6}, {"name": "full", "pattern": "full", "points": 30}],
    bonus=False,
)


def greedy(position):
    return Write(*max(position.legal.items(), key=lambda item: item[1]))


def test_a_function_that_plays_like_the_queen_gets_her_results_and_her_records(tmp_path):
    own = simulate(SHORT, 12, 3, bot=lambda position: choose(position, "queen", 0), records=tmp_path / "own")
    queens = simulate(SHORT, 12, 3, records=tmp_path / "queen")
    assert (own.adjusted_mean, own.adjusted_stderr) == pytest.approx((queens.adjusted_mean, 0), abs=1e-3)
    records = [Record.load(path) for path in (tmp_path / "own").iterdir()]
    assert own.mean == sum(record.table.seats[0].total for record in records) / 12
    assert any('"announce"' in record.to_json().partition('"events"')[2] for record in records)


def test_the_queen_beats_the_best_mean_and_luck_is_taken_off():
    result = match(SHORT, ["steady", "queen"], 401, 1)
    assert result.adjusted_shares[1] - 2 * result.adjusted_stderr[1] > 0.5
    assert result.adjusted_stderr[1] < 0.2 * 0.5 / 401**0.5
    assert result.shares[1] == pytest.approx(result.adjusted_shares[1], abs=0.07)
    assert (sum(result.shares), sum(result.adjusted_shares)) == pytest.approx((1, 1))


def test_the_first_seat_rotates_and_each_figure_stays_with_its_bot():
    calls = []

    def named(name):
        return lambda position: calls.append(name) or greedy(position)

    match(SHORT, [named("a"), named("b"), named("c")], 3)
    assert "".join(calls) == "abc" * 4 + "bca" * 4 + "cab" * 4
    result = match(SHORT, [f"{__name__}:greedy", "novice", "steady"], 60, 2)
    assert result.means[0] == min(result.means)
    assert result.adjusted_shares[2] == max(result.adjusted_shares)


def test_threads_change_no_result():
    assert match(SHORT, ["queen", "regular"], 9, 5, threads=1) == match(
        SHORT, ["queen", "regular"], 9, 5, threads=2
    )


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        (lambda position: 1 / 0, "ZeroDivisionError: division by zero (test_matches.py:"),
        (lambda position: exit(), "SystemExit"),
        (lambda position: Keep(()), "illegal move on turn 1"),
        (lambda position: Write("libre.yam", 51), "not 51"),
        (lambda position: None, "is expected, not None"),
        ("king", "module:function"),
        ("no_such_module:bot", "No module named 'no_such_module'"),
        ("math:pi", "pi is not a function"),
    ],
)
def test_a_faulty_bot_is_named_with_its_fault(bot, words):
    with pytest.raises(YamError) as refusal:
        simulate(SIMPLE, 2, bot=bot)
    assert words in language("en").explain(refusal.value)
