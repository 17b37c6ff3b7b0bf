from collections import Counter
from itertools import product

import pytest

from yam import BUILT_IN_RULES, MalformedError, load_rules

ALL_THROWS = list(product(range(1, 7), repeat=5))


def plain_scores(name, dice):
    """Every row's points, written out with none of the library's machinery."""
    total, text = sum(dice), "".join(map(str, sorted(set(dice))))
    shape = sorted(Counter(dice).values())
    alike = {n: max((face for face in dice if dice.count(face) >= n), default=0) for n in (2, 3, 4, 5)}
    pairs = [face for face in set(dice) if dice.count(face) >= 2]
    straight, full = text in ("12345", "23456"), shape == [2, 3]
    scores = {str(face): face * dice.count(face) for face in range(1, 7)}
    scores["yam"] = 50 if alike[5] else 0
    if name in ("sommes", "cinq"):
        return scores | {
            "plus": total,
            "moins": total,
            "full": 20 + total if full or alike[5] else 0,
            "suite": 30 + total if straight else 0,
            "carre": 40 + 4 * alike[4] if alike[4] else 0,
            "yam": 50 + total if alike[5] else 0,
        }
    if name == "yamb":
        return plain_scores("sommes", dice) | {
            "brelan": 10 + 3 * alike[3] if alike[3] else 0,
            "suite": {"12345": 35, "23456": 45}.get(text, 0),
            "full": 30 + total if full else 0,
        }
    if name in ("classique", "americain"):
        return scores | {
            "brelan": total if alike[3] else 0,
            "carre": total if alike[4] else 0,
            "full": 25 if full else 0,
            "petite_suite": 30 if any(run in text for run in ("1234", "2345", "3456")) else 0,
            "grande_suite": 40 if straight else 0,
            "chance": total,
        }
    if name == "yatzy":
        return scores | {
            "paire": 2 * alike[2],
            "deux_paires": 2 * sum(pairs) if len(pairs) == 2 else 0,
            "brelan": 3 * alike[3],
            "carre": 4 * alike[4],
            "petite_suite": 15 if text == "12345" else 0,
            "grande_suite": 20 if text == "23456" else 0,
            "full": total if full else 0,
            "chance": total,
        }
    figures = {"carre": 40 if alike[4] else 0, "full": 30 if full else 0, "suite": 20 if straight else 0}
    return scores | {"moins": total, "plus": total} | figures


@pytest.mark.slow
@pytest.mark.parametrize("name", BUILT_IN_RULES)
def test_every_throw_scores_like_the_plain_twin(name):
    rows = load_rules(name).rows
    for dice in ALL_THROWS:
        assert {row.name: row.score(dice) for row in rows} == plain_scores(name, dice), dice


@pytest.mark.parametrize(("row", "count"), [("yam", 6), ("carre", 156), ("full", 300), ("suite", 240)])
def test_how_many_throws_make_each_figure(row, count):
    assert sum(load_rules().score(row, dice) > 0 for dice in ALL_THROWS) == count


@pytest.mark.parametrize(
    ("rules", "row", "dice", "points"),
    [
        ("reines", "1", "12254", 1),
        ("reines", "2", "12254", 4),
        ("reines", "6", "12254", 0),
        ("reines", "moins", "14456", 20),
        ("reines", "plus", "14456", 20),
        ("reines", "carre", "33336", 40),
        ("reines", "carre", "33333", 40),
        ("reines", "full", "22233", 30),
        ("reines", "full", "14444", 0),
        ("reines", "full", "33333", 0),
        ("reines", "suite", "21543", 20),
        ("reines", "suite", "12334", 0),
        ("reines", "montee.yam", "33333", 50),
        ("classique", "petite_suite", "12334", 30),
        ("classique", "petite_suite", "13456", 30),
        ("classique", "brelan", "33345", 18),
        ("yatzy", "brelan", "33345", 9),
        ("yatzy", "deux_paires", "12245", 0),
    ],
)
def test_examples(rules, row, dice, points):
    assert load_rules(rules).score(row, map(int, dice)) == points


@pytest.mark.parametrize("dice", [[1, 2, 3, 4], [1, 2, 3, 4, 7], [0] * 5, [True] * 5, [1.0] * 5, "12345"])
def test_only_five_real_dice_are_scored(dice):
    with pytest.raises(MalformedError, match="bad_dice"):
        load_rules().score("plus", dice)
