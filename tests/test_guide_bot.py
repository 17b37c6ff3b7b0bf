import json

import pytest

from examples import guide_bot
from tests.documents import ROOT
from yam import load_rules
from yam.solver import simulate

FIGURES = json.loads((ROOT / "ui/pages/guide/figures.json").read_text("utf-8"))


def test_each_rule_of_the_bot_has_been_measured_and_gains_points():
    assert list(FIGURES["worths"]) == [rule.__name__ for rule in guide_bot.RULES]
    assert min(FIGURES["worths"].values()) > 0


@pytest.mark.slow
def test_the_bot_scores_what_the_page_says_which_is_more_than_the_regular():
    played = simulate(load_rules("reines"), 64, seed=2, bot=guide_bot.bot)
    assert played.adjusted_mean == pytest.approx(FIGURES["means"]["guide"], abs=3 * played.adjusted_stderr)
    assert played.adjusted_mean > FIGURES["means"]["regular"]


@pytest.mark.slow
def test_it_plays_without_the_cheat_too():
    rules = load_rules("complexe")
    ours, novice = (simulate(rules, 16, bot=bot).adjusted_mean for bot in (guide_bot.bot, "novice"))
    assert ours > novice + 50
