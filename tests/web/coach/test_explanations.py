import random
import re

import pytest

from tests.solver.samples import house, positions_of, random_sheet
from yam.rules import BUILT_IN_RULES, Sheet, load_rules
from yam.solver.values.valuers import turn_of

REINES = load_rules("reines")
PRAISE = re.compile(
    r"you gain \d|you lose only|you lose nothing|wins the bonus|It opens|Going for:|on course"
)


def at(dice, throws, sheet=None):
    return {"sheet": sheet or {}, "dice": list(map(int, dice)), "throws": throws, "sec": throws == 1}


def all_written_but(rules, *open_boxes):
    return {box.name: box.row.worst_points for box in rules.boxes if box.name not in open_boxes}


def plain(text):
    return text.replace("\xa0", " ")


def random_positions(rules):
    source = random.Random(rules.name)
    for left in (len(rules.boxes), len(rules.boxes) * 3 // 4, 2):
        for position in positions_of(source, random_sheet(source, rules, left)):
            seen = {"sheet": position.sheet.to_dict(), "dice": position.dice, "throws": position.throws}
            yield seen | {"sec": position.sec, "announced": position.announced}


def test_two_holds_have_one_goal_and_useless_dice_are_named(french):
    rules = load_rules("complexe")
    position = at("34456", 1, all_written_but(rules, "montee.3", "montee.2", "montee.1"))
    told = french(rules, "compare", position, {"keep": [4, 4]})
    assert round(1 - (5 / 6) ** 8, 2) == 0.77  # One more 3, from four dice that are thrown twice.
    assert plain(told["better"]) == "Pour tenter : au moins deux 3 en Montée (77 %)."
    useless, chances, *_ = plain(told["played"]).split(". ")
    assert useless == "Les 4 ne servent à rien : ce tour ne peut finir que dans la case Trois en Montée"
    assert re.fullmatch(r"Chances de faire au moins deux 3 en Montée : \d\d % au lieu de 77 %", chances)


def test_a_wasted_box_is_told_what_it_cost_and_what_was_better(french):
    told = french(REINES, "compare", at("34566", 3), {"write": "libre.6"})
    played = r"En Libre, il faut au moins quatre 6\. Avec deux 6, vous perdez (\d+) points, bonus compris\."
    lost = int(re.fullmatch(played, told["played"])[1])
    worth = int(
        re.match(r"La case Yam en Montée ne vaut plus que (\d+) points\. Cela débloque", told["better"])[1]
    )
    assert lost - worth == pytest.approx(told["cost"], abs=1)


def test_a_struck_box_is_worth_what_it_added_to_her_expected_total(english):
    rules = load_rules("simple")
    sheet = all_written_but(rules, "libre.yam", "libre.carre")
    before, after = (turn_of(Sheet(rules, each))[0].expected for each in (sheet, sheet | {"libre.carre": 0}))
    told = english(rules, "compare", at("12356", 3, sheet), {"write": "libre.carre"})
    assert told["played"] == f"4 of a kind is still worth {before - after:.0f} points."


@pytest.mark.parametrize("name", BUILT_IN_RULES)
def test_each_moves_endings_add_up_to_its_worth(english, name):
    rules = load_rules(name)
    for position in random_positions(rules):
        options = english(rules, "analyse", position)["options"]
        before = {
            round(each["expected"] - sum(end["chance"] * end["gain"] for end in each["endings"]), 6)
            for each in options
        }
        assert max(before) - min(before) < 0.001
        assert [sum(end["chance"] for end in each["endings"]) for each in options] == pytest.approx(
            [1] * len(options)
        )


@pytest.mark.parametrize("name", BUILT_IN_RULES)
def test_every_mistake_is_explained_and_none_is_praised(english, french, name):
    rules = load_rules(name)
    for position in random_positions(rules):
        told = english(rules, "everyText", position)["others"]
        assert [each["played"] for each in told if not each["played"] or PRAISE.search(each["played"])] == []
        assert not re.search(r"undefined|NaN|·|\{\w+\}", str([told, french(rules, "everyText", position)]))


def test_rules_with_no_network_get_no_explanation(english):
    rules = house(bonus={"points": 100, "threshold": 70})
    told = english(rules, "everyText", at("34566", 1))
    assert told["others"] and {
        told["best"],
        *(text for each in told["others"] for text in each.values()),
    } == {""}
