import random

import pytest

from tests.web.coach.test_explanations import REINES, at
from yam.rules import load_rules
from yam.solver import simulate

LEVELS = ("novice", "regular", "expert", "queen")


def lessons(**costs):
    """The latest game first."""
    return [{"costs": dict(zip(costs, game, strict=True))} for game in zip(*costs.values(), strict=True)]


@pytest.mark.parametrize(
    ("dice", "throws", "sheet", "move", "habit"),
    [
        ("22555", 1, {}, {"keep": [5, 5, 5]}, "sec"),
        ("34566", 3, {}, {"write": "libre.6"}, "unblock"),
        ("11123", 1, {}, {"keep": [2, 3]}, "hold"),
        ("12466", 1, {}, {"write": "libre.6"}, "early"),
        ("66666", 2, {}, {"keep": [6, 6]}, "greedy"),
        ("11116", 3, {}, {"write": "libre.6"}, "bonus"),
        ("11116", 3, {}, {"write": "libre.full"}, "strike"),
        ("12345", 3, {"montee.yam": 0}, {"write": "libre.suite"}, "order"),
    ],
)
def test_a_mistake_has_its_habit(english, dice, throws, sheet, move, habit):
    assert english(REINES, "compare", at(dice, throws, sheet), move)["habit"] == habit


def test_the_costliest_habit_is_that_of_the_last_ten_games(english):
    games = lessons(sec=[10, 30] * 5 + [0] * 10, hold=[15] * 10 + [90] * 10)
    assert english(REINES, "progress", games) == {
        "costliest": {"habit": "sec", "cost": 20},
        "shrunk": {"habit": "hold", "games": 10, "before": 90, "now": 15},
    }
    assert english(REINES, "progress", lessons(sec=[0.5] * 20)) == {}
    assert "shrunk" not in english(REINES, "progress", lessons(sec=[2] * 4 + [90] * 5))


def test_chance_alone_is_seldom_called_progress(english):
    source = random.Random(1)

    def share_praised(recent_mean):
        def costs(recent):
            return [source.gammavariate(4, mean / 4) for mean in [recent] * 10 + [40] * 10]

        players = [
            lessons(sec=costs(recent_mean), hold=costs(recent_mean), bonus=costs(recent_mean))
            for _ in range(300)
        ]
        return sum("shrunk" in english(REINES, "progress", games) for games in players) / len(players)

    assert share_praised(40) < 0.06
    assert share_praised(15) > 0.9


@pytest.mark.slow
@pytest.mark.parametrize("name", ["reines", "classique"])
def test_the_bots_are_marked_where_they_play(english, name):
    rules = load_rules(name)
    means = [simulate(rules, 150, 1, bot=level).adjusted_mean for level in LEVELS]
    marks = english(
        rules, "botLevels", {"rules": name, "columns": ["any"] * len(rules.columns), "expected": means[-1]}
    )
    assert {mark["level"]: mark["lost"] for mark in marks} == pytest.approx(
        {level: means[-1] - mean for level, mean in zip(LEVELS, means, strict=True)}, rel=0.1, abs=1
    )
