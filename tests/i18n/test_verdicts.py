import pytest

from yam.i18n import language
from yam.i18n.advice_text import describe_option
from yam.i18n.verdicts import shown_parts, verdict
from yam.rules import load_rules
from yam.solver import Keep, Review, SeatReview, Write

ENGLISH, FRENCH = language("en"), language("fr")


def seat(name, judged, luck=0, mistakes=0, skips=0):
    return SeatReview(
        name, 690 + luck + mistakes + skips, 690, luck, mistakes, skips, 0, 0, 70, (), (), judged
    )


def table(*seats):
    return Review(seats, "exact")


def test_the_unluckiest_and_the_most_at_fault_are_named():
    review = table(
        seat("Zoé", "unlucky", -40),
        seat("{Léa}", "unlucky", -90),
        seat("Max", "bad_faith", 12, -50, -30),
        seat("Lou", "bad_faith", 0, -60),
        seat("Eva", "lucky", 200),
    )
    assert verdict(review, ENGLISH) == (
        "{Léa} really was unlucky (−90). If Max blames the dice, that is bad faith: luck +12, own fault −80."
    )
    assert verdict(review, FRENCH).startswith(
        "{Léa} a vraiment manqué de chance (−90). Si Max accuse les dés"
    )


@pytest.mark.parametrize(
    ("judged", "line"),
    [
        ("lucky", "Zoé can thank the dice (+50). Nobody is in bad faith."),
        ("ordinary", "Nobody was unlucky, and nobody is in bad faith."),
        ("left", "Nobody finished, so there is no verdict."),
    ],
)
def test_quieter_verdicts(judged, line):
    assert verdict(table(seat("Zoé", judged, 50)), ENGLISH) == line


def test_a_part_that_is_nothing_for_everyone_is_left_out():
    assert shown_parts(table(seat("Zoé", "ordinary"))) == ["expected", "luck", "mistakes"]
    assert shown_parts(table(seat("Zoé", "ordinary"), seat("Léa", "ordinary", skips=-9)))[-1] == "skips"


@pytest.mark.parametrize(
    ("option", "words"),
    [
        (Keep((2, 2), 0), "Garder 2 2"),
        (Keep((), 0), "Relancer les cinq dés"),
        (Write("montee.carre", 40, 0), "Inscrire 40 en Montée · Carré"),
        (Write("sec.yam", 0, 0), "Barrer Sec · Yam"),
    ],
)
def test_options_in_words(option, words):
    assert describe_option(option, load_rules(), FRENCH) == words
