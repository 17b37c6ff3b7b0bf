"""Challenges in a club."""

import datetime

from tests.club.playing import NOW_MS, add, backup, boards, past, play, start, store
from tests.table.playing import do
from yam import Challenge
from yam.club import upkeep
from yam.club.exporting import export
from yam.i18n import language
from yam.store.history import read_history
from yam.store.reviews import note_luck

DAY = datetime.date(2024, 10, 4)


def test_challenges_leave_the_ordinary_figures_alone(local):
    game_id = store(*local, play(start(["Ada", "Bea"])))
    upkeep.catch_up(*local)
    note_luck(local[0], game_id, [{"luck": 1, "mistakes": -5, "skips": 0}] * 2)
    before = boards(*local)
    tried = store(*local, play(Challenge.of_day(DAY, short=True).game("Ada", at_ms=NOW_MS)))
    upkeep.catch_up(*local)
    note_luck(local[0], tried, [{"luck": 0, "mistakes": -80, "skips": 0}])
    assert boards(*local) == before
    assert (len(past(*local)), export(*local, "csv", language("en")).games) == (2, 1)


def test_a_challenge_comes_from_a_phone_once_and_its_name_may_follow(local):
    game = play(Challenge.of_day(DAY, short=True).game("Ada", at_ms=NOW_MS))
    assert add(*local, backup(game), "backup.json") == (1, 0)
    assert add(*local, export(*local, "zip", language("en")).content, "club.zip") == (0, 1)
    assert add(*local, backup(do(game, "rename", 0, name="Adèle")), "backup.json") == (0, 0)
    (found,) = past(*local)
    assert (found.scores[0].name, found.challenge_day) == ("Adèle", DAY)
    with read_history(*local) as seen:
        assert seen.count_unreviewed() == 1
