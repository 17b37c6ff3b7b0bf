"""Rule files as people type them."""

import random

import pytest

from tests.families import family_rules
from yam.rules import MalformedError, rules_from_dict, rules_from_toml, rules_to_dict, rules_to_toml

MEANT = rules_from_dict(
    {
        "name": "Chez Mamie",
        "base": "sommes",
        "columns": ["libre", "montee", {"name": "sec", "sec": True, "weight": 2}],
        "bonus": {"points": 35, "threshold": 60},
        "change": {"carre": {"points": 45}},
        "difference": {"times": "1", "floor": -5},
        "sec": "first_throw",
    }
)
TYPED = [
    """
    name = "Chez Mamie"
    base = "Sommes"
    columns = ["Libre", "Montée", { name = "Sec", sec = "Oui", weight = "2" }]
    bonus = { points = "35", threshold = 60.0 }
    change = { "Carré" = { points = "45 points" } }
    difference = { times = 1, floor = "−5" }
    sec = "First throw"
    """,
    """
    Name = “Chez Mamie”  # l'été, on dit "chez elle"
    Base = « SOMMES »
    Columns = [‘libre’, “montée", { name = sec, sec = True, weight = 2 }]
    Sec = first-throw
    Difference = { Times = "1", Floor = -5 }
    [Bonus]
    Points = " 35 "
    [Change.Carré]
    points = "45,0"
    """,
]


@pytest.mark.parametrize("text", TYPED)
def test_what_people_type_is_read_as_they_meant(text):
    assert rules_from_toml(text) == MEANT


def test_titles_and_labels_stay_as_they_are_and_a_new_name_becomes_its_label():
    rules = rules_from_toml(
        """
        name = "Les “reines” # 35"
        columns = [{ name = "Non", label = 2024 }]
        rows = [{ name = "Misère noire", pattern = "Any", add = "Sum" }]
        """
    )
    (column,), (row,) = rules.columns, rules.rows
    assert (rules.name, column.name, column.label) == ("Les “reines” # 35", "non", "2024")
    assert (row.name, row.label) == ("misere_noire", "Misère noire")


@pytest.mark.parametrize(
    ("line", "code", "key"),
    [
        ('bonus.points = "35,5"', "bad_number", "bonus.points"),
        ('bonus.points = "1.000"', "bad_number", "bonus.points"),
        ("bonus.points = 35.5", "bad_number", "bonus.points"),
        ('bonus.points = "trente"', "bad_number", "bonus.points"),
        ('bonus.points = "oui"', "bad_number", "bonus.points"),
        ('Base = "simple"', "duplicate_value", "base"),
    ],
)
def test_what_is_in_doubt_is_refused(line, code, key):
    with pytest.raises(MalformedError, match=code) as refusal:
        rules_from_toml(f'base = "sommes"\n{line}', "x")
    assert refusal.value.details["key"] == key


@pytest.mark.parametrize("seed", range(20))
def test_a_file_in_plain_form_is_left_as_it_is(seed):
    rules = rules_from_dict(rules_to_dict(family_rules(random.Random(seed), 3)) | {"name": 'Oui "35" \\'})
    assert rules_from_toml(rules_to_toml(rules)) == rules
