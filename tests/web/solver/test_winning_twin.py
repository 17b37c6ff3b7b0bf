"""The browser's chances, against the reference positions and against Python's."""

import random

import pytest

from tests.families import family_rules
from tests.solver.samples import positions_of, random_sheet
from tests.solver.winning.test_targets import CASES, REINES, SIMPLE, simple_sheet
from tests.web.solver.test_twin import ask, name_of, plain  # noqa: F401
from yam.rules import Sheet, Solitaire, load_rules
from yam.solver import advise, winning_chances

pytestmark = pytest.mark.slow


def chances(advice):
    return {name_of(option): option["chance"] for option in advice["options"]}


def assert_same_chances(ask, position, within, target=None, rivals=()):  # noqa: F811
    goal = {"target": target, "rivals": [rival.to_dict() for rival in rivals]}
    twin = ask(position.rules, "advise", plain(position) | goal, rough=True)
    python = advise(position, target=target, rivals=rivals).to_dict()
    assert chances(twin) == pytest.approx(chances(python), abs=within)
    assert list(chances(twin).values()) == sorted(chances(twin).values(), reverse=True)
    assert twin["exact"] == python["exact"]


def test_the_reference_positions(ask):  # noqa: F811
    for case in CASES[:6]:
        position = Solitaire.at(Sheet(REINES, case["sheet"]), case["dice"], case["throw"])
        assert_same_chances(ask, position, 1e-5, case["target"])


@pytest.mark.parametrize("seed", range(6))
def test_endgames_of_any_rules(ask, seed):  # noqa: F811
    source = random.Random(seed)
    rules = family_rules(source, most_columns=2, most_faces=2, most_figures=2)
    sheet = random_sheet(source, rules, 2)
    position = source.choice(positions_of(source, sheet))
    assert_same_chances(ask, position, 1e-5, round(advise(position).options[0].expected))
    assert_same_chances(ask, position, 0.005, rivals=[sheet, random_sheet(source, rules, 0)])


@pytest.mark.parametrize("name", ["reines", "yamb", "americain"])
def test_estimates_and_a_tables_chances(ask, name):  # noqa: F811
    source, rules = random.Random(1), load_rules(name)
    sheets = [random_sheet(source, rules, len(rules.boxes) - written) for written in (3, 4, 4)]
    position = positions_of(source, sheets[0])[0]
    assert_same_chances(ask, position, 0.01, round(advise(position).options[0].expected) + 30)
    # The twin takes a rival's mean straight from the network, which is rough on such random sheets.
    assert_same_chances(ask, position, 0.03, rivals=sheets[1:])
    lost = [2, None, 11.5]
    twin = ask(rules, "winningChances", [sheet.to_dict() for sheet in sheets], lost, rough=True)
    assert twin == pytest.approx(winning_chances(sheets, lost), abs=0.03)


def test_the_queen_gambles_and_bad_goals_are_refused(ask):  # noqa: F811
    position = plain(Solitaire.at(simple_sheet("plus"), (4, 5, 5, 5, 5), 2))
    facing = position | {"rivals": [simple_sheet(plus=25).to_dict()]}
    assert ask(SIMPLE, "choose", position, "queen", 0) == {"write": "libre.plus", "points": 24}
    assert ask(SIMPLE, "choose", facing, "queen", 0) == {"keep": [5, 5, 5, 5]}
    gambles = [ask(SIMPLE, "rightGamble", facing, {"keep": keep}) for keep in ([5, 5, 5, 5], [4])]
    assert gambles == [True, False]
    goals = [
        {"target": 2.5},
        {"target": 9, "rivals": [{}]},
        {"rivals": [{"libre.1": 9}]},
        {"rivals": [{}] * 12},
    ]
    codes = [ask(SIMPLE, "advise", position | goal)["code"] for goal in goals]
    assert codes == ["bad_number", "options_clash", "impossible_points", "too_many_rivals"]
