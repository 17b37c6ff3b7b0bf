"""Trained networks and rankings are stored under these values, which release 1.0 gave."""

import pytest

from yam.rules import load_rules, rules_from_dict

BUILT_IN = {
    "reines": "f9e24831985df165",
    "complexe": "13dbefe51e8f921b",
    "simple": "d86f3482868f1338",
    "sommes": "48be1aa988c9e501",
    "classique": "0fb11eccc315aa7c",
    "yatzy": "624b30de34b77740",
}
HOUSE = [
    [{"name": "a", "base": "reines", "bonus": {"points": 35, "threshold": 63}}, "84d09d9b5f463cbb"],
    [{"name": "b", "base": "reines", "bonus": False}, "a6987a2b99ebdfae"],
    [{"name": "c", "base": "sommes", "columns": ["libre"]}, "b3d02f1aabfa0f37"],
    [
        {
            "name": "d",
            "base": "complexe",
            "columns": [{"name": "haut", "order": "up", "sec": True, "label": "Là-haut"}, "libre"],
            "free_boxes": ["haut.yam"],
            "sec": "all_five",
        },
        "11d69da90c6f9721",
    ],
    [
        {"name": "e", "columns": ["descente"], "rows": [{"name": "tout", "pattern": "any", "add": "sum"}]},
        "5aea39bdbadf70a3",
    ],
]


@pytest.mark.parametrize(("name", "fingerprint"), BUILT_IN.items())
def test_built_in_rules_keep_their_fingerprint(name, fingerprint):
    assert load_rules(name).fingerprint == fingerprint


@pytest.mark.parametrize(("keys", "fingerprint"), HOUSE)
def test_house_rules_keep_their_fingerprint(keys, fingerprint):
    assert rules_from_dict(keys).fingerprint == fingerprint
