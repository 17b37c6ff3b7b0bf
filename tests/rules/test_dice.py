import random

import pytest

from yam.rules import MalformedError, hold_for, parse_dice, roll


@pytest.mark.parametrize("text", ["12254", "1 2 2 5 4", "1,2,2,5,4", " 1-2-2-5-4 "])
def test_dice_are_read_as_typed(text):
    assert parse_dice(text) == (1, 2, 2, 5, 4)


@pytest.mark.parametrize("text", ["", "1225", "122546", "12257", "1225²"])
def test_other_text_is_refused(text):
    with pytest.raises(MalformedError, match="bad_dice"):
        parse_dice(text)


def test_faces_to_keep_become_positions():
    assert hold_for((2, 5, 2, 2, 1), [1, 2, 2]) == (0, 2, 4)
    with pytest.raises(MalformedError, match="face_not_thrown"):
        hold_for((2, 5, 2, 2, 1), [5, 5])


def test_a_seeded_roll_repeats_and_shows_every_face():
    assert roll(random.Random(1)) == roll(random.Random(1))
    assert {face for _ in range(200) for face in roll()} == {1, 2, 3, 4, 5, 6}
