"""Challenges in a club, the records that a game breaks, and a player's progress."""

import datetime

import pytest

from tests.club.playing import NOW_MS, SIMPLE, add, backup, boards, ledger, past, play, players, start, store
from tests.table.playing import do, finish
from yam import Challenge
from yam.club import history, upkeep
from yam.club.challenges import read_day
from yam.club.exporting import export
from yam.club.feats import broken_in_challenges, broken_on
from yam.club.progress import points_lost_over_time, rating_over_time
from yam.club.roster import edit_roster, load_roster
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
        assert (found.challenge_day, seen.to_review()) == (DAY, [found.id])


def test_the_records_that_a_game_broke(local):
    totals = [{"Ada": 100, "Bea": 90}, {"Ada": 100, "Bea": 95}, {"Ada": 120, "Bea": 110, "Cléo": 115}]
    said = []
    for day, game in enumerate(totals, 1):
        add(*local, ledger((f"2024-01-0{day}", game)))
        broken = broken_on(boards(*local)[0], past(*local)[0].id)
        said.append(
            [[(*one.players, one.value, one.beaten) for one in feats] for feats in vars(broken).values()]
        )
    assert said == [
        [[], []],
        [[], [("Bea", 95, 90)]],
        [[("Ada", 120, 100), ("Ada", 3, 2)], [("Bea", 110, 95)]],
    ]
    assert broken_on(boards(*local)[0], past(*local)[1].id).personal == []  # Since beaten.


def test_the_records_of_challenges_are_apart(local):
    (_, low), (game_id, high) = attempt(local, "Ada", finish), attempt(local, "Bea", at_ms=1)
    broken = broken_in_challenges(*local, history.read_game(*local, game_id))
    assert [(*one.players, one.value, one.beaten) for one in broken.club] == [("Bea", high, low)]
    assert broken.personal == []


def test_her_rating_over_time_is_what_the_ranking_said_at_the_time(local):
    said = []
    for day, game in enumerate([(100, 90), (100, 90), (80, 90), (90, 90)], 1):
        add(*local, ledger((f"2024-01-0{day}", dict(zip(("Ada", "Bea"), game, strict=True)))))
        said.append(players(*local)["Ada"].rating)
    assert rating_over_time(boards(*local)[0], "ada") == said
    assert said[2] < said[1] > said[0] > 1000
    assert rating_over_time(boards(*local)[0], "nobody") == []


@pytest.mark.slow
def test_her_rating_ends_at_todays_when_games_are_grouped(local):
    add(*local, ledger(*(("", {"Ada": 100 + n, "Bea": 130 + n % 7, "Cléo": 140}) for n in range(70))))
    line = rating_over_time(boards(*local)[0], "ada")
    assert (len(line), line[-1]) == (35, players(*local)["Ada"].rating)


def test_her_points_lost_and_her_record_against_each_bot(local):
    outcomes = [0, 0, 0]
    for lost in (40, 20):
        game = play(start(["Ada"], bots=["queen"]))
        game_id, (hers, queens) = store(*local, game), (seat.total for seat in game.table.seats)
        outcomes[(hers <= queens) + (hers < queens)] += 1
        upkeep.catch_up(*local)
        note_luck(local[0], game_id, [{"luck": 0, "mistakes": -lost, "skips": 0}] * 2)
    attempt(local, "ada", lost=10, days=60)
    (duel,) = players(*local)["Ada"].against_bots
    assert list(vars(duel).values()) == ["queen", *outcomes]
    found = points_lost_over_time(*local, load_roster(*local), "Ada", SIMPLE.fingerprint, None)
    assert (found.in_games, found.in_challenges) == ([40, 20, None], [None, None, 10])
