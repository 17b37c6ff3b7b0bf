import pytest

from yam import Solitaire, YamError, load_rules
from yam.solver import Announce, Keep, Write

THROWN = Solitaire.start(load_rules("cinq")).throw([1, 2, 2, 5, 4])


def test_each_kind_of_option_is_applied():
    kept = THROWN.play(Announce("annonce.2")).play(Keep((2, 2)), [6, 6, 6, 2, 6])
    assert (kept.dice, kept.announced) == ((6, 2, 2, 2, 6), "annonce.2")
    assert kept.play(Write("annonce.2", 6)).sheet == {"annonce.2": 6}
    assert THROWN.play(Keep((2, 2))).dice[1:3] == (2, 2)
    assert Solitaire.start(THROWN.rules).play(Keep(())).throws == 1


@pytest.mark.parametrize(
    ("option", "code"),
    [
        (Keep((3,)), "face_not_thrown"),
        (Keep((1, 2, 2, 4, 5)), "all_held"),
        (Keep(2), "not_an_option"),
        (Write("libre.2", 10), "wrong_points"),
        (Write("montee.2", 4), "out_of_order"),
        (Write(None, 4), "not_an_option"),
        (Announce("libre.2"), "not_announceable"),
        ("libre.2", "not_an_option"),
        (Keep, "not_an_option"),
    ],
)
def test_an_option_that_does_not_fit_is_refused(option, code):
    with pytest.raises(YamError) as refusal:
        THROWN.play(option)
    assert refusal.value.code == code
