from functools import cache
from itertools import product
from math import comb

import pytest

from yam.rules import Bonus
from yam.solver.networks.outlook import HOPEFUL_PLAYER, PLAYERS, bonus_outlook

BONUS = Bonus(points=30, threshold=20)


def binomial(chance):
    return [comb(5, count) * chance**count * (1 - chance) ** (5 - count) for count in range(6)]


def plain_player(chance, price, ordered):
    @cache
    def worth(faces, missing):
        if not faces:
            return BONUS.points * (missing == 0)
        draws = [draw(face, faces, missing) for face in (faces[:1] if ordered else faces)]
        return sum(draws) / len(draws)

    def draw(face, faces, missing):
        rest = tuple(other for other in faces if other != face)
        offers = [face * count + worth(rest, max(0, missing - face * count)) for count in range(6)]
        value, before = 0, -1
        while value - before > 1e-9:  # Draw again whenever that is worth its price, until the value settles.
            before, again = value, value - price * BONUS.points
            value = sum(odds * max(offer, again) for odds, offer in zip(chances, offers, strict=True))
        return value

    chances = binomial(chance)
    return worth


@pytest.mark.parametrize("order", [None, (5, 2, 3)])
@pytest.mark.parametrize("player", [0, 6, 9, 13])
def test_players_match_a_plain_recursion(order, player):
    worth = plain_player(*PLAYERS[player], ordered=order is not None)
    expected = 1 + (worth((5, 2, 3), 20) - worth((5, 2, 3), 0)) / BONUS.points
    assert bonus_outlook(BONUS, order)[0b10110, 20, 2 + player] == pytest.approx(expected, abs=1e-4)


def test_the_hopeful_player_gives_the_chance_of_the_bonus():
    odds = binomial(0.64)
    chance = sum(odds[a] * odds[b] for a, b in product(range(6), repeat=2) if a + 4 * b >= 17)
    assert bonus_outlook(BONUS, None)[0b1001, 17, HOPEFUL_PLAYER] == pytest.approx(chance)


def test_nothing_is_at_stake_once_won_out_of_reach_or_without_a_bonus():
    outlook = bonus_outlook(BONUS, None)
    assert outlook[0b11, 15].any()
    assert not outlook[0b11, 16:].any()
    assert not outlook[:, 0].any()
    assert not bonus_outlook(None, None).any()
