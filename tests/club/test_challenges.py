"""Challenges in a club, the records that a game breaks, and a player's progress."""

import datetime

from tests.club.playing import NOW_MS, add, backup, boards, past, play, start, store
from tests.table.playing import do, finish
from yam import Challenge
from yam.club import history, upkeep
from yam.club.exporting import export
from yam.club.roster import edit_roster
from yam.club.stats.challenges import read_day
from yam.i18n import language
from yam.store.history import read_history
from yam.store.reviews import note_luck

DAY = datetime.date(2024, 10, 4)


def attempt(club, name, how=play, days=0, lost=None, at_ms=0, retry=False):
    """A try at a day's short challenge, and its total."""
    challenge = Challenge.of_day(DAY + datetime.timedelta(days), short=True)
    game = how(challenge.game(name, retry=retry, at_ms=NOW_MS + days * 1000 + at_ms))
    game_id = store(*club, game)
    upkeep.catch_up(*club)
    if lost is not None:
        note_luck(club[0], game_id, [{"luck": 0, "mistakes": -lost, "skips": 0}])
    return game_id, game.table.seats[0].total


def test_a_day_is_ranked_twice_on_each_players_first_try(database, club):
    ours = database, club
    (_, high), (_, low) = attempt(ours, "Ada", lost=30), attempt(ours, "Bea", finish, lost=12.01, at_ms=1)
    attempt(ours, "Cléo", lost=12.04, at_ms=2)
    attempt(ours, "Didi", at_ms=3)
    attempt(ours, "Béa 2", lost=1, at_ms=4)  # Her other phone.
    attempt(ours, "Eva", retry=True, lost=0)
    attempt(ours, "Ada", days=-3)
    attempt(ours, "Ada", days=400)  # A wrong clock.
    edit_roster(*ours, lambda roster: roster.merged("Béa 2", "Bea"))
    day = read_day(*ours, DAY, DAY)
    full, short = day.boards
    assert low < high
    assert [(rank, one.name, one.total) for rank, one in short.by_score] == [
        (1, "Ada", high), (1, "Cléo", high), (1, "Didi", high), (4, "Bea", low),
    ]  # fmt: skip
    assert [(rank, one.name) for rank, one in short.by_points_lost] == [(1, "Bea"), (1, "Cléo"), (3, "Ada")]
    assert (full.by_score, day.earlier, day.later) == ([], DAY - datetime.timedelta(3), None)
    assert read_day(database, "another club", DAY, DAY).boards[1].by_score == []


def test_challenges_leave_the_ordinary_figures_alone(local):
    game_id = store(*local, play(start(["Ada", "Bea"])))
    upkeep.catch_up(*local)
    note_luck(local[0], game_id, [{"luck": 1, "mistakes": -5, "skips": 0}] * 2)
    before = boards(*local)
    attempt(local, "Ada", lost=80)
    assert boards(*local) == before
    assert (len(past(*local)), export(*local, "csv", language("en")).games) == (2, 1)


def test_a_challenge_comes_from_a_phone_once_and_its_name_may_follow(local):
    game = play(Challenge.of_day(DAY, short=True).game("Ada", at_ms=NOW_MS))
    assert add(*local, backup(game), "backup.json") == (1, 0)
    assert add(*local, export(*local, "zip", language("en")).content, "club.zip") == (0, 1)
    assert add(*local, backup(do(game, "rename", 0, name="Adèle")), "backup.json") == (0, 0)
    found = history.find_game(*local, NOW_MS, game.table.seats[0].player)
    assert [result.scores[0].name for result in past(*local)] == ["Adèle"]
    with read_history(*local) as seen:
        assert (found.challenge_day, seen.latest_unreviewed([])) == (DAY, found.id)
