import random
from collections import Counter

import pytest

from tests.solver.plain import outcomes
from tests.solver.samples import house
from yam.i18n import language
from yam.i18n.advice_text import describe_reason
from yam.rules import Sheet, Solitaire, hold_for, load_rules, roll
from yam.solver import Aim, Announce, Keep, advise
from yam.solver.values.valuers import turn_of

pytestmark = pytest.mark.slow

SIMPLE = load_rules("simple")


def only(*open_boxes, rules=SIMPLE, **points):
    """A sheet whose other boxes have their worst points, or the `points` given for their row."""
    closed = (box for box in rules.boxes if box.name not in open_boxes)
    return Sheet(rules, {box.name: points.get(box.row.name, box.row.worst_points) for box in closed})


def best(sheet, dice, throws=1):
    return advise(Solitaire.at(sheet, map(int, dice), throws)).options[0]


@pytest.mark.parametrize(
    ("row", "dice", "throws", "chance"),
    [
        ("yam", "66661", 2, 1 / 6),
        ("yam", "66661", 1, 11 / 36),
        ("yam", "66612", 1, (11 / 36) ** 2),
        ("full", "22551", 2, 1 / 3),
        ("full", "22551", 1, 5 / 9),
        ("suite", "23455", 1, 5 / 9),
        ("suite", "12455", 2, 1 / 6),
        ("carre", "44412", 1, 1 - (5 / 6) ** 4),
    ],
)
def test_the_odds_are_the_textbook_ones(row, dice, throws, chance):
    (aim,) = best(only(f"libre.{row}"), dice, throws).aims
    assert (aim.row, aim.points, aim.chance) == (row, None, pytest.approx(chance, abs=1e-4))


def test_a_whole_turn_makes_a_yam_4_6_times_in_100():
    sheet = only("libre.yam")
    options = ((best(sheet, dice), chance) for dice, chance in outcomes(()))
    made = sum(
        chance * (option.aims[0].chance if isinstance(option, Keep) else 1) for option, chance in options
    )
    assert made == pytest.approx(0.046029, abs=5e-5)


def test_an_announcement_goes_for_its_box_alone():
    sheet = only("annonce.yam", "libre.carre", rules=load_rules("yamb"))
    position = Solitaire.at(sheet, (6, 6, 6, 6, 1), 1)
    announcement = next(option for option in advise(position).options if isinstance(option, Announce))
    assert announcement.aims == advise(position.announce("annonce.yam")).options[0].aims
    assert announcement.aims == (Aim("yam", None, round(11 / 36, 4)),)


def test_a_further_yam_is_an_aim():
    sheet = only("libre.1", rules=load_rules("americain"), yam=50)
    assert best(sheet, "66661", 2).aims == (Aim("yam", None, 0.1667),)


def test_a_face_and_a_sum_have_a_score_to_reach():
    (sixes,) = best(only("libre.6"), "66123").aims
    assert (sixes.points, sixes.chance) == (18, pytest.approx(1 - (5 / 6) ** 6, abs=1e-4))
    (low,) = best(only("libre.moins"), "11116", 2).aims
    assert (low.points, low.chance) == (7, 0.5)


@pytest.mark.parametrize(("name", "dice"), [("reines", (2, 2, 5, 5, 6)), ("sommes", (1, 2, 3, 6, 6))])
def test_the_odds_are_what_playing_on_gives(name, dice):
    start = Solitaire.at(Sheet(load_rules(name)), dice, 1)
    turn, _ = turn_of(start.sheet)
    keep = next(option for option in advise(start).options if isinstance(option, Keep))
    source, endings, turns = random.Random(0), Counter(), 800
    for _ in range(turns):
        position, option = start, keep
        while isinstance(option, Keep):
            position = position.throw(roll(source), hold_for(position.dice, option.faces))
            option = turn.options(position)[0]
        endings[start.rules.box(option.box).row, option.points] += 1
    assert len(keep.aims) > 1
    for aim in keep.aims:
        there = (
            (row.sign * (points - (aim.points or 1)), n)
            for (row, points), n in endings.items()
            if row.name == aim.row
        )
        assert sum(n for margin, n in there if margin >= 0) / turns == pytest.approx(aim.chance, abs=0.04)


@pytest.mark.parametrize(
    ("upper", "dice", "reason"),
    [
        ({"4": 20, "3": 15, "2": 10}, "66612", "bonus_won"),
        ({"4": 12, "3": 9, "2": 6, "1": 3}, "66612", "bonus_ahead"),
        ({"4": 12, "3": 9, "2": 6, "1": 3}, "66112", "bonus_behind"),
        ({"4": 12, "3": 9, "2": 6, "1": 3}, "11122", "bonus_lost"),
        ({}, "66612", None),
        ({}, "11122", "sacrifice"),
    ],
)
def test_a_write_says_what_it_does_for_the_bonus(upper, dice, reason):
    position = Solitaire.at(only("libre.5", "libre.6", **upper), map(int, dice), 3)
    assert next(option for option in advise(position).options if option.box == "libre.6").reason == reason


def test_two_holds_are_measured_by_the_same_score():
    rules = load_rules("complexe")
    position = Solitaire.at(only("montee.3", "montee.2", "montee.1", rules=rules), (3, 4, 4, 5, 6), 1)
    holds = [option for option in advise(position).options if isinstance(option, Keep) and option.aims]
    aims = [hold.aims[0] for hold in holds]
    assert len(aims) == 4 and len({(aim.row, aim.points) for aim in aims}) == 1
    assert [aim.chance for aim in aims] == sorted((aim.chance for aim in aims), reverse=True)
    assert describe_reason(holds[0], rules, language("fr")) == "Pour tenter\xa0: au moins trois 3 (36\xa0%)."


def test_a_wasted_box_gets_no_praise():
    rules = load_rules("reines")
    best, *others = advise(Solitaire.at(Sheet(rules), (6, 6, 6, 6, 6), 1)).options
    wasteful = [each for each in others if getattr(each, "reason", None) in ("bonus_ahead", "sec")]
    assert wasteful and describe_reason(best, rules, language("en"))
    assert {describe_reason(each, rules, language("en"), is_best=False) for each in wasteful} == {""}


def test_advice_prints_and_shows_itself():
    rules = house(
        "simple", rows=[{"name": "f", "label": "<b>", "pattern": "full", "points": 30}], bonus=False
    )
    advice = advise(Solitaire.at(Sheet(rules), (2, 2, 5, 5, 1), 2))
    assert " ".join(str(advice).splitlines()[1].split()) == "keep 2 2 5 5 10.00 0.00 f (33%)"
    assert "<th>keep 2 2 5 5</th><td>10.00</td>" in advice._repr_html_()
    assert describe_reason(advice.options[0], rules, language("fr")) == "Pour tenter\xa0: <b> (33\xa0%)."
