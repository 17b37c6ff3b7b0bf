import random
from collections import Counter

import pytest

from tests.families import family_file, lucky_positions
from tests.rules import plain
from tests.table.playing import refusal
from yam import Sheet, Solitaire, YamError, load_rules
from yam.i18n import language
from yam.i18n.rules_text import describe_rules
from yam.rules import rules_from_dict, rules_from_toml, rules_to_dict, rules_to_toml
from yam.rules.order import pinned

DICE = (1, 2, 2, 5, 4)


def house(text, base="simple"):
    return rules_from_toml(f'base = "{base}"\n{text}', "Maison")


@pytest.mark.slow
def test_random_rule_sets_play_like_the_plain_twin():
    source, met = random.Random(1), Counter()
    for _ in range(120):
        file = family_file(source, most_columns=3, most_faces=6)
        rules = rules_from_dict(file)
        assert rules_from_toml(rules_to_toml(rules)) == rules
        for position in lucky_positions(source, rules):
            sheet, dice = position.sheet, position.dice
            offered = plain.legal(file, sheet, dice, position.throws, position.sec, position.announced)
            assert position.legal == offered, file
            box = source.choice(list(offered))
            extras = sheet.extra_yams + plain.is_extra(file, sheet, dice)
            after = position.write(box).sheet
            assert after.total == plain.total(file, {**sheet, box: offered[box]}, extras), file
            assert Sheet(rules, after.to_dict()) == after
            struck, points = position.forfeit()
            assert sheet.write(struck, points).total <= position.write(struck).sheet.total, file
            met.update([*position.closed_by_reason, *["extra"] * bool(extras)])
    assert min(met[code] for code in ("joker_forced", "not_announced", "other_announced", "extra")) > 10


@pytest.mark.parametrize(("moins", "points"), [(10, 0), (20, 0), (25, 5)])
def test_a_lost_turn_does_not_cancel_a_negative_difference(moins, points):
    sheet = Sheet(house('difference = { times = "1" }'), {"libre.plus": 20, "libre.moins": moins})
    assert Solitaire(sheet).forfeit() == ("libre.1", points)


def test_the_perfect_american_game_scores_1575():
    position = Solitaire.start(load_rules("americain"))
    lower = ("brelan", "carre", "full", "petite_suite", "grande_suite", "chance")
    for row, face in [("yam", 6), *((str(face), face) for face in range(1, 7)), *((row, 6) for row in lower)]:
        position = position.throw([face] * 5).write(f"libre.{row}")
    assert (position.finished, position.sheet.extra_yams, position.sheet.total) == (True, 12, 1575)


def test_an_announcement_binds_the_turn():
    first = Solitaire.start(load_rules("cinq")).throw(DICE)
    assert first.legal["annonce.2"] == 4
    assert refusal(first.throw(DICE).write, "annonce.2") == "not_announced"
    assert refusal(first.throw(DICE).announce, "annonce.2") == "announce_too_late"
    assert refusal(first.announce, "libre.2") == "not_announceable"
    bound = first.announce("annonce.yam").throw(DICE, [0]).throw(DICE)
    assert (bound.legal, bound.forfeit()) == ({"annonce.yam": 0}, ("annonce.yam", 0))
    assert refusal(bound.write, "libre.2") == refusal(bound.announce, "annonce.2") == "other_announced"
    assert bound.write("annonce.yam").announced is None


def test_with_only_annonce_left_she_announces_before_rethrowing():
    first = Solitaire.start(house('columns = ["Annonce"]')).throw(DICE)
    assert refusal(first.throw, DICE) == "announce_first"
    assert first.announce("annonce.2").can_hold
    assert refusal(Solitaire.at, first.sheet, DICE, 2) == "unannounced_throw"


def test_a_middle_column_has_no_gap_and_keeps_its_start():
    rules = house('columns = ["milieu"]')
    assert [box.name for box in Sheet(rules).next_boxes] == ["milieu.moins", "milieu.plus"]
    for rows in (["6"], ["6", "plus"], ["moins", "carre"]):
        assert (
            refusal(Sheet, rules, {f"milieu.{row}": 0 if row == "carre" else 12 for row in rows})
            == "out_of_order"
        )
    sheet = Sheet(rules, {"milieu.6": 12, "milieu.moins": 12})
    assert pinned(rules, sheet) == {"milieu.moins": "milieu.6"}
    assert pinned(rules, sheet.erase("milieu.6").write("milieu.plus", 20)) == {}


def test_a_sheet_holds_only_the_extra_yams_that_it_could_have_earned():
    rules = load_rules("americain")
    points = {"libre.yam": 50, "libre.full": 25, "libre.chance": 22}
    assert Sheet(rules, points | {"extra_yams": 1}).total == 197
    for wrong in (
        {"extra_yams": 2},
        {"extra_yams": -1},
        {"extra_yams": "1"},
        {"extra_yams": 1, "libre.yam": 0},
    ):
        assert refusal(Sheet, rules, points | wrong) == "impossible_extra_yams"


def test_a_change_alters_its_rows_alone_and_needs_no_new_format():
    rules = house("change = { yam = { points = 100 }, carre = { pattern = 'two_pairs' } }")
    assert [rules.score(row, [3, 3, 3, 3, 3]) for row in ("yam", "carre", "3")] == [100, 0, 15]
    assert rules.score("carre", [1, 1, 2, 2, 3]) == 40
    assert rules_to_dict(rules)["format"] == 1


def test_each_key_gives_format_2_a_fingerprint_and_sentences_of_its_own():
    texts = [
        'columns = [{ name = "libre", announce = true }]',
        'columns = [{ name = "libre", order = "middle" }]',
        'columns = [{ name = "libre", weight = 2 }]',
        "change.suite.scores = { 12345 = 35, 65432 = 45 }",
        'change.carre.pattern = "rigole"',
        "change.full.at_most = 8",
        "bonus.steps = [{ threshold = 70, points = 40 }]",
        "bonus.per_point = 1",
        "difference = { times = 1 }",
        "difference = { floor = 0 }",
        'joker = "forced"',
        'joker = "free"',
        "extra_yam = 100",
    ]
    sets = [house(""), *map(house, texts)]
    assert [rules_to_dict(rules)["format"] for rules in sets] == [1] + [2] * len(texts)
    assert len({rules.fingerprint for rules in sets}) == len(sets)
    for code in ("en", "fr"):
        assert len({describe_rules(rules, language(code)) for rules in sets}) == len(sets)
    without = house("joker = false\nextra_yam = false", "americain")
    assert without.fingerprint == load_rules("classique").fingerprint


@pytest.mark.parametrize(
    ("base", "text", "code", "key"),
    [
        ("reines", 'joker = "free"', "needs_one_column", "joker"),
        ("reines", "extra_yam = 100", "needs_one_column", "extra_yam"),
        ("americain", "change.yam.count = 4", "needs_yam_row", "joker"),
        ("americain", 'columns = ["montee"]', "keys_conflict", "columns[1].order"),
        ("yamb", 'columns = ["libre"]\njoker = "free"', "key_needs", "rows[10].points"),
        ("simple", 'columns = [{ name = "a", sec = true, announce = true }]', "keys_conflict", "announce"),
        ("simple", 'columns = [{ name = "a", weight = 4 }]', "bad_number", "columns[1].weight"),
        ("classique", "difference = { floor = 0 }", "lone_difference", "difference"),
        ("simple", 'difference = { times = "plus" }', "bad_choice", "difference.times"),
        ("simple", "change.moins.at_most = 9", "keys_conflict", "change.moins.at_most"),
        ("simple", "change.suite.at_most = 9", "row_out_of_reach", "change.suite.at_most"),
        ("simple", "change.1.scores = { 11111 = 9 }", "unknown_key", "change.1.scores"),
        ("simple", "change.suite.scores = { 1234 = 9 }", "bad_throw_key", "change.suite.scores.1234"),
        ("simple", "change.suite.scores = { 12345 = 9, 54321 = 8 }", "duplicate_value", "scores.54321"),
        ("simple", "change.chance.points = 9", "unknown_key", "change.chance"),
        ("simple", "change.yam = 100", "not_a_table", "change.yam"),
        ("simple", "change.yam.points = 9\nrows = []", "keys_conflict", "rows"),
        (
            "simple",
            "bonus.steps = [{ threshold = 60, points = 40 }]",
            "step_not_higher",
            "steps[1].threshold",
        ),
        ("simple", "bonus.steps = [{ threshold = 70, points = 20 }]", "step_not_higher", "steps[1].points"),
    ],
)
def test_keys_that_make_no_sense_together_are_refused_by_name(base, text, code, key):
    with pytest.raises(YamError) as error:
        house(text, base)
    assert error.value.code == code
    assert key in language("fr").explain(error.value)


def test_a_position_prints_as_a_sheet_and_its_html_escapes_the_title():
    rules = rules_from_dict({"name": "<b>", "base": "yamb"})
    position = Solitaire(Sheet(rules, {"libre.1": 3})).throw(DICE).announce("annonce.2")
    lines = str(position).splitlines()
    assert [line.split() for line in lines[:3]] == [
        ["<b>:", "3", "descente", "montee", "libre", "annonce"],
        ["1", ".", ".", "3", "."],
        ["2", ".", ".", ".", "(4)"],
    ]
    assert lines[-1] == "throw 1: 1 2 2 5 4, annonce.2 announced"
    assert "<th>&lt;b&gt;: 3</th>" in position._repr_html_()
