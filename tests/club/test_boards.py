import pytest

from tests.club.playing import SIMPLE, add, boards, ledger, many_games, past, play, players, start, store
from yam.cli.board_text import figure
from yam.club import reviewing, upkeep
from yam.club.roster import load_roster
from yam.club.stats.boards import read_boards
from yam.club.stats.players import Duel
from yam.i18n import language
from yam.rules import rules_from_dict
from yam.store import schema
from yam.store.reviews import save_review
from yam.table import Command, events

SEASON = [
    ("2024-01-01", {"Ada": 200, "Bea": 150, "Cléo": 100}),
    ("2024-01-02", {"Ada": 180, "Bea": 180, "Cléo": 120}),
    ("2024-01-03", {"Ada": 130, "Bea": 190}),
]


def records(board):
    return {feat.kind: (feat.value, *feat.players) for feat in board.records}


def test_figures_ranking_and_records(database, club):
    add(database, club, ledger(*SEASON))
    (board,) = boards(database, club)
    ada = players(database, club)["Ada"]
    assert (ada.games, ada.wins, ada.mean, ada.best, ada.worst) == (3, 2, 170, 200, 130)
    assert ada.head_to_head == (Duel("Bea", 1, 1, 1), Duel("Cléo", 2, 0, 0))
    assert ada.chart == (200, 180, 130)
    assert (ada.sheets, ada.bonus_rates, ada.seconds_a_turn, ada.luck) == (0, {}, None, None)
    assert records(board) == {
        "best": (200, "Ada"),
        "worst": (100, "Cléo"),
        "streak": (2, "Ada"),
        "margin": (60, "Bea"),
    }


def test_who_wins_her_duels_is_champion(local):
    totals = [(747, 692, 660), (641, 695, 771), (755, 725, 607)]
    add(*local, ledger(*(("", dict(zip("ABC", one, strict=True))) for one in totals), rules="reines"))
    (board,) = boards(*local)
    assert [(one.name, one.rating) for one in board.players] == [("A", 1024), ("B", 1000), ("C", 976)]
    assert [queen.name for queen in board.queens] == ["A"]


def test_each_year_has_its_own_board(database, club):
    add(
        database,
        club,
        ledger(*SEASON, *many_games(24), ("2023-12-31", {"Cléo": 210, "Ada": 90}), ("", {"Ada": 9})),
    )
    by_year = {year: read_boards(database, club, year) for year in (None, 2000, 2023, 1999)}
    assert [[board.games for board in found] for found in by_year.values()] == [[29], [24], [1], []]
    (board,) = by_year[2023]
    assert (board.queens[0].name, records(board)["best"]) == ("Cléo", (210, "Cléo"))


@pytest.mark.parametrize(
    ("regulars_games", "guests_games", "queen"),
    [(60, 1, "Ada"), (60, 9, "Ada"), (60, 10, "Guest"), (6, 2, "Guest"), (7, 2, "Ada")],
)
def test_the_crown_takes_a_quarter_of_the_most_games_or_ten(local, regulars_games, guests_games, queen):
    regulars = [("", {"Ada": 100 + n, "Bea": 100 + n - (n == 0)}) for n in range(regulars_games)]
    visits = [("2019-05-01", {"Guest": 200 + n, "Bea": 90}) for n in range(guests_games)]
    add(*local, ledger(*regulars, *visits))
    (board,) = boards(*local)
    assert max(board.players, key=lambda player: player.rating).name == "Guest"
    assert [player.name for player in board.queens] == [queen]


def test_a_half_is_rounded_up():
    french = language("fr")
    assert (figure(french, 692.5), figure(french, 692.25, 1)) == ("693", "692,3")


def test_equal_totals_share_a_rank_and_the_crown(local):
    add(*local, ledger(("", {"Ada": 600, "Bea": 600, "Cléo": 500}), rules="reines"))
    assert [score.rank for score in past(*local)[0].scores] == [1, 1, 3]
    assert [(one.rank, one.wins) for one in players(*local).values()] == [(1, 1), (1, 1), (3, 0)]


def test_a_played_game_gives_pace_and_the_fastest_game(database, club):
    store(database, club, play(start(["Ada", "Bea"]), turn_ms=5000))
    quick = store(database, club, play(start(["Ada", "Bea"]), turn_ms=3000))
    store(database, club, play(start(["Ada"]), turn_ms=1000))
    store(database, club, play(start(["Bea"], bots=["novice"]), turn_ms=100))
    fastest = [feat for feat in boards(database, club)[0].records if feat.kind == "fastest"]
    assert [(len(feat.players), feat.value) for feat in fastest] == [(2, 24 * 3000), (1, 12 * 1000)]
    assert fastest[0].game_id == quick
    assert players(database, club)["Ada"].seconds_a_turn == 3


def test_yams_bonuses_and_skips(local):
    game = start(["Ada", "Bea"], dice="real").play(Command("skip", 0))
    for box, points in {"libre.yam": 50, "libre.6": 30, "libre.5": 25, "libre.4": 8}.items():
        game = game.play(Command("write", 0, box=box, points=points))
    store(*local, play(game))
    store(*local, play(start(["Ada", "Bea"], dice="real")))
    ada, bea = (players(*local)[name] for name in ("Ada", "Bea"))
    assert (ada.yams, ada.bonus_rates, ada.skips) == (1, {"libre": 0.5}, 1)
    assert (bea.yams, bea.bonus_rates, bea.skips) == (0, {"libre": 0}, 0)
    assert records(boards(*local)[0])["yams"] == (1, "Ada")


def test_abandoned_hinted_and_running_games_move_nothing(database, club):
    add(database, club, ledger(*SEASON))
    before = boards(database, club)
    store(database, club, play(start(["Ada", "Bea"]), turns=23).play(Command("abandon")))
    store(database, club, start(["Ada", "Bea"]).play(Command("abandon")))
    store(database, club, play(start(["Ada", "Bea"]), turns=5))
    hinted = start(["Ada", "Bea"], hints=True).play(Command("throw", 0)).after([events.Hint(0)])
    store(database, club, play(hinted))
    assert boards(database, club) == before
    shown = [(result.hinted, result.abandoned) for result in past(database, club)]
    assert shown == [(True, False), (False, True), *[(False, False)] * 3]


def test_bots_solo_games_and_players_who_left(local):
    store(*local, play(start(["Ada"])))
    store(*local, play(start(["Bea"], bots=["novice"])))
    store(*local, play(play(start(["Cléo", "Dora"]), turns=4).play(Command("leave", 1))))
    found = players(*local)
    assert set(found) == {"Ada", "Bea", "Cléo"}
    assert {(one.games, one.rating, one.head_to_head) for one in found.values()} == {(1, None, ())}
    assert (found["Ada"].wins, found["Cléo"].wins) == (0, 1)
    assert boards(*local)[0].queens == []


def test_rule_sets_are_counted_apart_unless_they_play_alike(local):
    renamed = rules_from_dict({"name": "Chez nous", "base": "simple"})
    richer = rules_from_dict(
        {"name": "Chez nous", "base": "simple", "bonus": {"points": 50, "threshold": 60}}
    )
    for rules in (SIMPLE, renamed, richer):
        store(*local, play(start(["Ada"], rules)))
    assert [(board.rules, board.games) for board in boards(*local)] == [(renamed, 2), (richer, 1)]


def test_a_real_dice_game_is_followed_after_its_end(database, club):
    ended = play(start(["Ada"], dice="real"))
    game_id = store(database, club, ended)
    assert players(database, club)["Ada"].best == 0
    corrected = ended.play(Command("correct", 0, box="libre.yam", points=50))
    store(database, club, corrected, game_id, since=ended.table.seq)
    assert players(database, club)["Ada"].best == 50
    reopened = corrected.play(Command("undo", 0))
    store(database, club, reopened, game_id, since=corrected.table.seq)
    assert [(one.scores[0].total, one.since_end) for one in past(database, club)] == [(50, 1)]
    store(database, club, play(reopened), game_id, since=reopened.table.seq)
    assert [(one.scores[0].total, one.since_end) for one in past(database, club)] == [(0, 0)]


def test_one_club_never_sees_another(database, club, other_club):
    add(database, club, ledger(*SEASON))
    store(database, other_club, play(start(["Zoé", "Ada"])))
    assert {name: one.games for name, one in players(database, other_club).items()} == {"Zoé": 1, "Ada": 1}
    assert load_roster(database, club).names() == ["Ada", "Bea", "Cléo"]
    assert add(database, other_club, ledger(*SEASON)) == (3, 0)


def test_a_long_history_is_charted_in_periods(local):
    add(*local, ledger(*many_games(52)))
    (board,) = boards(*local)
    assert len(board.dates) == 26
    assert sum(board.players[0].chart) / 26 == pytest.approx(board.players[0].mean)


def test_summaries_can_be_rebuilt_from_events(database, club):
    add(database, club, ledger(*SEASON, ("", {"Ada": 99}), ("1965-03-01", {"Bea": 98})))
    store(database, club, play(start(["Ada", "Bea"])))
    before = boards(database, club), past(database, club)
    assert [result.date for result in before[1][-2:]] == [None, "1965-03-01"]
    with database.write() as connection:
        connection.execute(schema.results.delete())
    assert (boards(database, club), past(database, club)) == before


def test_luck_and_points_lost_are_means_of_the_reviews(database, club):
    for luck, mistakes, skips in ((10, -4, 0), (-30, -5, -3)):
        game_id = store(database, club, play(start(["Ada"])))
        save_review(database, game_id, {"seats": [{"luck": luck, "mistakes": mistakes, "skips": skips}]})
    store(database, club, play(start(["Ada"])))
    store(database, club, play(start(["Ada"], dice="real")))
    upkeep.catch_up(database, club)
    ada = players(database, club)["Ada"]
    assert (ada.games, ada.reviewed, ada.luck, ada.points_lost) == (4, 2, -10, 6)
    assert reviewing.count_unreviewed(database, club) == 1
