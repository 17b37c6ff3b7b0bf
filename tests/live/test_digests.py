"""Receipts are stored, so these values, which the first release wrote, must never change."""

from dataclasses import dataclass

from yam import Command, Settings, load_rules
from yam.live.digests import of_command, of_new_game


def test_the_released_digests():
    assert of_command(Command("start")) == "s1CG7c5_L_7HYSJCjlAYRc"
    assert (
        of_command(Command("throw", 0, 0, "p", (1,), "l'é.1", 0, "s", (1, 0), True))
        == "2ufntEI-q0VtKS6mVfXU4B"
    )
    assert of_new_game(load_rules(), ("Zoé",), Settings(), (), False) == "qZkOn0isrbeKjw_cEKq3Xv"
    race = Settings("real", "race", 5)
    assert of_new_game(load_rules("yatzy"), ("A", "B"), race, ("queen",), True) == "U7XXftMTdWmUQLTsGE_kXE"


def test_a_new_field_counts_only_when_it_is_used():
    @dataclass(frozen=True)
    class Wider(Command):
        loud: bool = False

    assert of_command(Wider("start")) == of_command(Command("start")) != of_command(Wider("start", loud=True))
