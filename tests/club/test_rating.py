import random
from itertools import combinations

import pytest

from yam.club.stats.rating import AVERAGE, PRIOR_TIES, ratings


def duels_of(scores):
    duels = {name: {} for pair in scores for name in pair}
    for (one, other), outcomes in scores.items():
        duels[one][other], duels[other][one] = outcomes, outcomes[::-1]
    return duels


@pytest.mark.parametrize("seed", range(20))
def test_each_player_is_expected_to_win_as_many_duels_as_she_did(seed):
    draw = random.Random(seed)
    most = draw.choice([3, 50, 5000])
    pairs = draw.sample(list(combinations("ABCDEFG", 2)), draw.randint(1, 21))
    duels = duels_of(
        {pair: [draw.randint(0, most), draw.randint(0, 2), draw.randint(1, most)] for pair in pairs}
    )
    rated = ratings(duels)
    for player, hers in duels.items():
        met = [(AVERAGE, 0, PRIOR_TIES, 0), *((rated[other], *outcomes) for other, outcomes in hers.items())]
        won = sum(ahead + level / 2 for _, ahead, level, _ in met)
        low, high = (
            sum(
                sum(outcomes) / (1 + 10 ** ((theirs - rated[player] - rounding) / 400))
                for theirs, *outcomes in met
            )
            for rounding in (-1, 1)
        )
        assert low < won < high


def test_one_lucky_game_does_not_take_the_crown_and_nobody_is_rated_alone():
    newcomer = {("New", name): [1, 0, 0] for name in ("Ada", "Bea")}
    rated = ratings({**duels_of({("Ada", "Bea"): [65, 0, 35], **newcomer}), "Solo": {}})
    assert sorted(rated, key=rated.get, reverse=True) == ["Ada", "New", "Bea"]
