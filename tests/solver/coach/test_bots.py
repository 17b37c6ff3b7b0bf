import random
from dataclasses import asdict

import pytest

from tests.families import family_rules
from tests.solver.samples import bot_decisions, random_rules
from yam.rules import IllegalError, MalformedError, Sheet, Solitaire, load_rules
from yam.solver import Announce, Keep, Write, advise, choose, simulate
from yam.solver.coach import bots
from yam.table import BOT_LEVELS

pytestmark = pytest.mark.slow

REINES = load_rules()


def test_the_levels_are_those_of_the_table():
    assert (*bots.LAPSES, bots.BEST_LEVEL) == BOT_LEVELS


@pytest.mark.parametrize(
    ("level", "mean"), [("novice", 520), ("regular", 610), ("expert", 640), ("queen", 690)]
)
def test_each_level_scores_near_its_mean(level, mean):
    assert simulate(REINES, 256, bot=level).adjusted_mean == pytest.approx(mean, abs=6)


@pytest.mark.parametrize("level", BOT_LEVELS)
def test_every_level_plays_any_rules_to_the_end(level):
    for seed in range(8):
        rules = (family_rules if seed % 2 else random_rules)(random.Random(seed))
        writes = [option for _, option in bot_decisions(rules, level, seed) if isinstance(option, Write)]
        assert sorted(write.box for write in writes) == sorted(box.name for box in rules.boxes)


@pytest.mark.parametrize("level", BOT_LEVELS)
def test_every_level_announces(level):
    options = [option for _, option in bot_decisions(load_rules("yamb"), level, 1)]
    assert sum(isinstance(option, Announce) for option in options) >= 5


def test_a_choice_depends_on_the_position_and_the_seed_alone():
    decisions = list(bot_decisions(REINES, "novice", 5))[::-1]
    assert all(choose(position, "novice", 5) == option for position, option in decisions)
    for other in (6, -1, 2**200):
        assert any(choose(position, "novice", other) != option for position, option in decisions)


def test_the_queen_follows_the_advice():
    assert all(
        option == advise(position).options[0] for position, option in bot_decisions(REINES, "queen", 0)
    )


NEAR_THE_BONUS = {"libre.1": 3, "libre.2": 6, "libre.4": 16, "libre.5": 20}


@pytest.mark.parametrize(
    ("failing", "rules", "sheet", "dice", "throws", "sound", "lapse"),
    [
        ("greed", "simple", {}, (1, 1, 1, 5, 6), 3, "libre.1", "libre.plus"),
        ("bonus", "simple", NEAR_THE_BONUS, (3, 3, 5, 5, 6), 3, "libre.plus", "libre.3"),
        ("sec", "reines", {}, (4, 4, 4, 4, 1), 1, "sec.carre", (4, 4, 4, 4)),
        ("yam", "simple", {}, (2, 2, 2, 3, 3), 2, "libre.full", (2, 2, 2)),
    ],
)
def test_each_failing_makes_its_own_human_mistake(
    monkeypatch, failing, rules, sheet, dice, throws, sound, lapse
):
    position = Solitaire.at(Sheet(load_rules(rules), sheet), dice, throws)
    never = dict.fromkeys(asdict(bots.LAPSES["novice"]), 0)
    for lapses, wanted in ((never, sound), ({**never, failing: 1}, lapse)):
        monkeypatch.setitem(bots.LAPSES, "novice", bots.Lapses(**lapses))
        option = choose(position, "novice", 0)
        assert (option.faces if isinstance(option, Keep) else option.box) == wanted


def test_refusals():
    with pytest.raises(MalformedError, match="level"):
        choose(Solitaire.at(Sheet(REINES), (1, 2, 3, 4, 5), 1), "king", 0)
    with pytest.raises(IllegalError, match="throw_first"):
        choose(Solitaire.start(REINES), "novice", 0)
