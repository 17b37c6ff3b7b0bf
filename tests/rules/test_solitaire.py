import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from yam import BUILT_IN_RULES, IllegalError, Sheet, Solitaire, load_rules, roll

DICE = (1, 2, 2, 5, 4)


def with_open(name, *open_boxes):
    rules = load_rules(name)
    return Solitaire(
        Sheet(rules, {b.name: b.row.worst_points for b in rules.boxes if b.name not in open_boxes})
    )


def refusal(move, *arguments):
    with pytest.raises(IllegalError) as error:
        move(*arguments)
    return error.value.code


def test_a_turn_has_three_throws_and_held_dice_may_be_released():
    game = Solitaire.start(load_rules())
    assert refusal(game.write, "libre.1") == "throw_first"
    assert refusal(game.throw, DICE, [0]) == "nothing_to_hold"
    game = game.throw(DICE)
    assert refusal(game.throw, DICE, range(5)) == "all_held"
    game = game.throw([6] * 5, hold=[1, 2])
    assert game.dice == (6, 2, 2, 6, 6)
    game = game.throw([3] * 5, hold=[0])
    assert game.dice == (6, 3, 3, 3, 3)
    assert refusal(game.throw, DICE) == "no_throws_left"
    assert game.write("libre.carre") == Solitaire(Sheet(game.rules, {"libre.carre": 40}))


@pytest.mark.parametrize(("name", "still_open"), [("reines", {"sec.moins", "sec.plus"}), ("complexe", set())])
def test_a_rethrow_closes_sec_but_for_the_cheat(name, still_open):
    game = Solitaire.start(load_rules(name)).throw(DICE)
    assert game.legal["sec.yam"] == 0
    game = game.throw(DICE)
    assert {box for box in game.legal if box.startswith("sec.")} == still_open
    assert refusal(game.write, "sec.yam") == "not_sec"


def test_with_only_sec_left_there_is_one_throw():
    game = with_open("reines", "sec.1").throw(DICE)
    assert not game.can_throw
    assert refusal(game.throw, DICE) == "only_sec_left"


def test_a_free_box_keeps_rethrows_legal_and_never_takes_zero():
    game = with_open("reines", "sec.moins").throw(DICE).throw(DICE, [0])
    assert game.write("sec.moins").sheet["sec.moins"] == 14


def test_in_sommes_any_throw_of_all_five_is_sec():
    game = Solitaire.start(load_rules("sommes")).throw(DICE).throw(DICE, [0])
    assert "sec.1" not in game.legal
    assert "sec.1" in game.throw(DICE).legal
    last = with_open("sommes", "sec.1").throw(DICE)
    assert refusal(last.throw, DICE, [0]) == "only_sec_no_hold"
    assert last.throw(DICE).throw(DICE).legal == {"sec.1": 1}


def test_a_position_that_cannot_arise_is_refused():
    assert refusal(Solitaire.at, with_open("reines", "sec.1").sheet, DICE, 2) == "unreachable_throw"
    assert refusal(Solitaire.at, with_open("reines").sheet, DICE, 1) == "sheet_full"


@pytest.mark.parametrize(
    ("name", "open_boxes", "throws", "struck"),
    [
        ("reines", ["libre.1", "montee.1", "sec.1"], 0, ("libre.1", 0)),
        ("reines", ["libre.yam", "sec.2"], 0, ("sec.2", 0)),
        ("reines", ["libre.yam", "sec.2"], 2, ("libre.yam", 0)),
        ("reines", ["libre.5", "libre.moins"], 1, ("libre.5", 0)),
        ("reines", ["libre.6", "libre.moins", "libre.plus"], 1, ("libre.moins", 30)),
        ("reines", ["libre.6", "sec.plus"], 3, ("sec.plus", 5)),
        ("classique", ["libre.yam", "libre.chance"], 1, ("libre.chance", 5)),
    ],
)
def test_a_lost_turn_strikes_the_box_with_least_at_stake(name, open_boxes, throws, struck):
    game = with_open(name, *open_boxes)
    for _ in range(throws):
        game = game.throw(DICE)
    assert game.forfeit() == struck


@settings(max_examples=60)
@given(st.sampled_from(BUILT_IN_RULES[:7]), st.integers(0, 2**32))
def test_any_random_game_ends_with_a_full_legal_sheet_and_the_right_total(name, seed):
    rules, chance = load_rules(name), random.Random(seed)
    game = Solitaire.start(rules)
    for _ in rules.boxes:
        game = game.throw(roll(chance))
        while game.can_throw and chance.random() < 0.6:
            game = game.throw(
                roll(chance), chance.sample(range(5), chance.randrange(5)) if game.can_hold else ()
            )
        struck, points = game.forfeit()
        assert rules.box(struck).row.sign * (game.legal[struck] - points) >= 0
        game = game.write(chance.choice(list(game.legal)))
        assert Sheet(rules, game.sheet) == game.sheet
    assert game.finished
    total = sum(-points if box.endswith(".moins") else points for box, points in game.sheet.items())
    for column in rules.columns:
        upper = sum(game.sheet[f"{column.name}.{face}"] for face in range(1, 7))
        total += rules.bonus.points * (upper >= rules.bonus.threshold)
    assert game.sheet.total == total
