from collections import Counter

from tests.table.playing import SECRET, do, refusal, started
from yam.table.fair import fair_dice, first_face


def test_every_face_has_the_same_number_of_bytes():
    assert Counter(first_face([byte]) for byte in range(252)) == dict.fromkeys(range(1, 7), 42)


def test_the_highest_bytes_are_passed_over():
    assert first_face([255, 254, 253, 252] * 10 + [251]) == 6
    assert first_face([0]) == 1


def test_faces_come_evenly():
    counts = Counter(face for turn in range(6000) for face in fair_dice(SECRET, "", 0, turn, 1))
    chi_squared = sum((count - 5000) ** 2 / 5000 for count in counts.values())
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert chi_squared < 20.5  # Exceeded by one fair run in a thousand.


def test_each_ingredient_changes_the_dice():
    base = (SECRET, "salt", 0, 1, 1)
    others = [(*base[:at], value, *base[at + 1 :]) for at, value in enumerate(("other", "pepper", 1, 2, 2))]
    assert len({fair_dice(*inputs) for inputs in (base, *others)}) == 6


def test_a_salt_comes_once_and_at_the_latest_with_the_first_throw():
    game = do(started(), "throw", 0, salt="mine")
    assert game.table.seats[0].position.dice == fair_dice(SECRET, "mine", 0, 1, 1)
    assert refusal(do, do(started(), "throw", 0), "salt", 0, salt="late") == "salt_too_late"
    assert refusal(do, do(game, "salt", 1, salt="a"), "salt", 1, salt="b") == "salt_too_late"
    assert refusal(do, game, "salt", 1, salt="a:b") == "bad_salt"
