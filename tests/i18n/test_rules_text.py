import pytest

from yam.i18n import language
from yam.i18n.rules_text import describe_rules
from yam.rules import BUILT_IN_RULES, built_in_rules, rules_from_dict

ENGLISH, FRENCH = language("en"), language("fr")


def lines(rules, lang=ENGLISH):
    return [line for section in describe_rules(rules, lang) for line in section.lines]


@pytest.mark.parametrize(
    ("name", "subject", "sentence"),
    [
        ("reines", "Montée", "From bottom to top: Yam first, 1 last."),
        ("reines", "Sec", "In any order. Only straight after the first throw, even to strike a box."),
        ("reines", "The official cheat", "These boxes take any throw: Minus in Sec, Plus in Sec."),
        ("reines", "Straight", "1-2-3-4-5 or 2-3-4-5-6. 20 points."),
        (
            "reines",
            "Difference",
            "Plus − Minus, once both are written: aim high in Plus and low in Minus. It may be negative.",
        ),
        (
            "sommes",
            "Sec",
            "In any order. Only straight after a throw of all five dice, even to strike a box.",
        ),
        ("sommes", "4 of a kind", "At least 4 dice alike. 40 plus the sum of those dice."),
        ("sommes", "Yam", "Five dice alike. 50 plus the sum of the five dice."),
        ("classique", "Small straight", "1-2-3-4, 2-3-4-5 or 3-4-5-6. 30 points."),
        ("classique", "3 of a kind", "At least 3 dice alike. The sum of the five dice."),
        ("yatzy", "Small straight", "1-2-3-4-5. 15 points."),
        ("yatzy", "Pair", "At least 2 dice alike. The sum of those dice. The highest such dice count."),
        ("yatzy", "Bonus", "50 points when a column's rows of faces reach 63."),
    ],
)
def test_each_sentence_comes_from_the_rule_set(name, subject, sentence):
    assert dict(lines(built_in_rules(name)))[subject] == sentence


def test_what_a_house_rule_drops_is_not_described():
    rows = [{"name": "tout", "pattern": "any", "add": "sum", "label": "{Tout}"}]
    said = dict(lines(rules_from_dict({"name": "Mini", "columns": ["descente"], "rows": rows})))
    assert said.keys() == {"", "{Tout}"}
    assert said[""].startswith("After 1 turn,")


@pytest.mark.parametrize("name", BUILT_IN_RULES)
def test_every_sentence_has_its_french(name):
    english, french = ({text for _, text in lines(built_in_rules(name), lang)} for lang in (ENGLISH, FRENCH))
    assert all(text[0].isdigit() for text in english & french)
