import json
import random
from pathlib import Path

import numpy as np
import pytest

from tests.families import family_rules
from tests.solver.samples import choice_of, house, positions_of, random_sheet
from yam.rules import Sheet, Solitaire, YamError, load_rules
from yam.solver import Keep, Write, advise, choose
from yam.solver.options import move_of
from yam.solver.values.valuers import ValuedSheet, turn_of, valuer_for
from yam.solver.winning import advice as winning
from yam.solver.winning.finals import Curve, share_against
from yam.solver.winning.gambles import Deviation, Matchup, right_gambles
from yam.solver.winning.situation import MOVE_EFFORT, Effort, Situation

pytestmark = pytest.mark.slow

REINES, SIMPLE = load_rules("reines"), load_rules("simple")
CASES = list(map(json.loads, Path(__file__).with_name("target-positions.jsonl").read_text().splitlines()))


def simple_sheet(*open_rows, **points):
    """Of 5 points in Moins and in Plus, and zeros, but for the rows given."""
    written = {row.name: row.possible_points[0] for row in SIMPLE.rows} | points
    return Sheet(SIMPLE, {f"libre.{row}": value for row, value in written.items() if row not in open_rows})


def test_every_option_of_the_reference_positions_has_its_exact_chance():
    for case in CASES:
        position = Solitaire.at(Sheet(REINES, case["sheet"]), case["dice"], case["throw"])
        advice = advise(position, target=case["target"])
        wanted = case["write"] | {tuple(map(int, faces)): chance for faces, chance in case["keep"].items()}
        assert advice.exact
        assert {choice_of(o): o.chance for o in advice.options} == pytest.approx(wanted, abs=1e-5)
        ranks = [(option.chance, option.expected) for option in advice.options]
        assert ranks == sorted(ranks, reverse=True)
        means = {choice_of(option): option.expected for option in advise(position).options}
        assert {choice_of(option): option.expected for option in advice.options} == means


@pytest.mark.parametrize("seed", range(12))
def test_under_any_rules_the_chances_agree_with_the_sheet_and_with_the_mean(seed):
    source = random.Random(seed)
    rules = family_rules(source)
    last = random_sheet(source, rules, 1)
    for position in positions_of(source, last):
        for box in position.legal:
            total = position.write(box).sheet.total
            for target, chance in ((total, 1), (total + 1, 0)):
                options = advise(position, target=target).options
                assert [option.chance for option in options if isinstance(option, Write)] == [chance]

    sheet = random_sheet(source, rules, 3)
    finals = Situation.of(sheet).exact_finals(Effort(3, 10**6))
    mean = np.diff(finals.figures[0], prepend=0) @ finals.totals
    assert mean == pytest.approx(turn_of(sheet)[0].expected, abs=0.05)
    middle = int(finals.totals[finals.figures[0].searchsorted(0.5)])
    turn, exact = winning.turn_to_win(sheet, middle, (), patient=False)
    assert exact
    assert turn.expected >= 1 - finals.at(np.array([middle - 1])).item() - 0.002


def right_gamble(position, rivals, played):
    hers, *others = (ValuedSheet(sheet, valuer_for(position.rules)) for sheet in (position.sheet, *rivals))
    steady = move_of(choose(position, "queen", 0))
    return right_gambles([Deviation(Matchup(hers, tuple(others)), position, move_of(played), steady)])[0]


def test_the_queen_throws_again_when_only_one_more_point_wins():
    position = Solitaire.at(simple_sheet("plus"), (4, 5, 5, 5, 5), 2)
    rival = simple_sheet(plus=25)
    steady, bold = choose(position, "queen", 0), choose(position, "queen", 0, [rival])
    assert (choice_of(steady), choice_of(bold)) == ("libre.plus", (5, 5, 5, 5))
    advice = advise(position, rivals=[rival])
    assert advice.exact
    assert advice.options[0].chance == pytest.approx(1 / 6 + 1 / 12, abs=1e-5)
    assert advise(position, rivals=[rival, rival]).options[0].chance >= 1 / 6 + 1 / 18 - 1e-5
    assert right_gamble(position, [rival], Keep((5, 5, 5, 5)))
    assert not right_gamble(position, [rival], Keep((4,)))


@pytest.mark.parametrize("rival", [simple_sheet(moins=30), simple_sheet(yam=50, carre=40)])
def test_in_a_game_that_is_decided_she_plays_for_points_and_no_gamble_is_right(rival):
    position = Solitaire.at(simple_sheet("plus"), (1, 2, 6, 6, 6), 1)
    assert choose(position, "queen", 0, [rival]) == choose(position, "queen", 0)
    assert not right_gamble(position, [rival], Keep((1,)))


def test_a_rival_with_a_box_left_is_taken_at_her_true_odds():
    position = Solitaire.at(simple_sheet("plus"), (1, 1, 1, 1, 2), 3)
    advice = advise(position, rivals=[simple_sheet("yam")])
    assert advice.options[0].chance == pytest.approx(1 - 0.046029, abs=5e-4)
    assert not advice.exact


def test_ties_split_the_win():
    coin = Curve(9, np.array([[0, 0.5, 1]]))
    shares = share_against([coin, coin]).at(np.arange(8, 14))[0]
    assert shares == pytest.approx([0, 0, 1 / 12, 1 / 4 + 1 / 4 + 1 / 12, 1, 1])


@pytest.mark.parametrize("rules", [REINES, house("simple", columns=[{"name": "libre", "weight": 3}])])
def test_early_chances_are_estimates_that_fall_as_the_target_rises(rules):
    position = Solitaire.start(rules).throw((1, 2, 2, 5, 4))
    mean = round(advise(position).options[0].expected)
    advices = [advise(position, target=target) for target in (0, mean - 70, mean, mean + 70, 5000)]
    chances = [advice.options[0].chance for advice in advices]
    assert chances == sorted(chances, reverse=True)
    assert [chances[0], chances[2], chances[4]] == pytest.approx([1, 0.5, 0], abs=0.03)
    assert not any(advice.exact or advice.approximate for advice in advices)


def test_an_endgame_that_is_too_large_is_estimated_and_says_so(monkeypatch):
    case = CASES[5]
    position = Solitaire.at(Sheet(REINES, case["sheet"]), case["dice"], case["throw"])
    exact = advise(position, target=case["target"])
    monkeypatch.setattr(winning, "_QUICK", MOVE_EFFORT._replace(positions=10))
    estimate = advise(position, target=case["target"])
    assert (exact.exact, estimate.exact) == (True, False)
    assert estimate.options[0].chance == pytest.approx(exact.options[0].chance, abs=0.12)


@pytest.mark.parametrize(
    ("goal", "code"),
    [
        ({"target": 200, "rivals": [Sheet(SIMPLE)]}, "options_clash"),
        ({"target": 10**30}, "bad_number"),
        ({"target": "200"}, "bad_number"),
        ({"rivals": [Sheet(REINES)]}, "bad_rivals"),
        ({"rivals": simple_sheet()}, "bad_rivals"),
        ({"rivals": [Sheet(SIMPLE)] * 12}, "too_many_rivals"),
    ],
)
def test_a_goal_that_makes_no_sense_is_refused(goal, code):
    with pytest.raises(YamError) as refusal:
        advise(Solitaire.start(SIMPLE).throw((1, 2, 2, 5, 4)), **goal)
    assert refusal.value.code == code
