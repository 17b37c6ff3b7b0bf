"""The board's figures under Node: a phone's, a club's pages' and those of `yam stats` are the same."""

import datetime
import json
import random
from dataclasses import asdict
from pathlib import Path

import pytest

from tests.club.playing import (
    NOW_MS,
    REINES,
    SIMPLE,
    add,
    backup,
    boards,
    found_club,
    ledger,
    play,
    start,
    store,
)
from tests.engine.node import run_node
from tests.table.playing import finish
from yam import Challenge
from yam.club import upkeep
from yam.club.roster import edit_roster
from yam.club.stats import plain_results
from yam.store import open_database
from yam.store.results import DAY_MS
from yam.store.reviews import note_luck
from yam.table import Command, events
from yam.web.kits import kit_of

DAY = datetime.date(2024, 10, 4)
NAMES = [
    "Hélène",
    "helene",
    "Zoé",
    "ZOE",
    "Inès",
    "Léa",
    "Odile",
    "Margot",
    "Lou",
    "Anne",
    "Ada",
    "Bea",
    "Cléo",
    "Dora",
]
ON_THE_BOARD = ("name", "rank", "rating", "games", "wins", "mean", "best", "worst")


@pytest.fixture
def club(tmp_path):
    with open_database(str(tmp_path / "yam.db")) as database:
        yield database, found_club(database, "our key", 1)


def ask(*questions):
    return json.loads(run_node(Path(__file__).with_name("board.ts"), questions))


def results_of(club, player=None):
    upkeep.catch_up(*club)
    return plain_results.of_club(*club, player)["results"]


def in_the_terminal(club):
    return {
        board.rules.fingerprint: {
            "games": board.games,
            "records": [[one.kind, one.value, one.players, one.date, one.beaten] for one in board.records],
            "players": [
                {
                    **{key: getattr(player, key) for key in ON_THE_BOARD},
                    "duels": list(map(asdict, player.head_to_head)),
                    "againstBots": list(map(asdict, player.against_bots)),
                    "yams": player.yams if player.sheets else None,
                }
                for player in board.players
            ],
        }
        for board in boards(*club)
    }


def without_details(figures):
    kept = (*ON_THE_BOARD, "duels", "againstBots", "yams")
    return {
        rules: {**board, "players": [{key: player[key] for key in kept} for player in board["players"]]}
        for rules, board in figures.items()
    }


def varied_games():
    draw, played = random.Random(1), []

    def begin(names, rules=SIMPLE, **settings):
        return start(names, rules, at_ms=NOW_MS + len(played) * DAY_MS, **settings)

    for number in range(14):
        names = [draw.choice(NAMES[:2]), draw.choice(NAMES[2:4]), *draw.sample(NAMES[4:7], number % 3)]
        game = begin(names, REINES if number % 7 == 0 else SIMPLE, bots=["novice"] * (number % 5 == 1))
        played.append(play(game, turn_ms=draw.randrange(2000, 9000)))
    played.append(play(begin(NAMES[1:3] + NAMES[4:])))
    played.append(play(begin(["Zoé"])))
    played.append(play(begin(["Zoé", "Inès"], dice="real")))
    played.append(play(play(begin(["Zoé", "Lou", "Inès"]), turns=4).play(Command("leave", 1))))
    played.append(play(begin(["Zoé", "Lou"], hints=True).play(Command("throw", 0)).after([events.Hint(0)])))
    played.append(play(begin(["Zoé", "Lou"]), turns=5).play(Command("abandon")))
    played.append(play(Challenge.of_day(DAY, short=True).game("Zoé", at_ms=NOW_MS + 1)))
    return played


def test_the_same_games_give_the_same_figures_on_a_phone_and_in_a_club(club):
    file = json.dumps({**json.loads(backup(*varied_games())), "rule_sets": [kit_of(SIMPLE), kit_of(REINES)]})
    add(*club, file.encode(), "backup.json")
    on_a_phone, in_the_club, her_page = ask(
        ["phoneBoards", file], ["boards", results_of(club)], ["boards", results_of(club, "zoe")]
    )
    assert without_details(on_a_phone) == without_details(in_the_club) == in_the_terminal(club)
    assert {rules: board["games"] for rules, board in on_a_phone.items()} == {
        SIMPLE.fingerprint: 16,
        REINES.fingerprint: 2,
    }
    kinds = {record[0] for board in on_a_phone.values() for record in board["records"]}
    assert kinds >= {"best", "fastest", "streak", "margin", "column", "worst"}

    def hers(figures):
        return next(one for one in figures[SIMPLE.fingerprint]["players"] if one["name"] == "Zoé")

    assert hers(on_a_phone) == hers(her_page)
    printed = next(player for player in boards(*club)[0].players if player.name == "Zoé")
    assert hers(her_page)["secondsATurn"] == pytest.approx(printed.seconds_a_turn)
    assert hers(her_page)["bonusRates"] == list(printed.bonus_rates.values())


@pytest.mark.parametrize("seed", range(3))
def test_a_page_and_the_terminal_rank_any_club_alike(club, seed):
    draw = random.Random(seed)
    tables = (
        draw.sample(NAMES[4 : draw.choice([9, 9, 14])], draw.randint(1, 5)) for _ in range(8 + 30 * seed)
    )
    games = [
        (f"2024-01-{draw.randint(1, 28):02}", {name: draw.randrange(100, 112) for name in names})
        for names in tables
    ]
    add(*club, ledger(*games, ("", {"Inès": 90, "Lou": 120})))
    edit_roster(*club, lambda roster: roster.merged("Lou", "Inès"))
    (figures,) = ask(["boards", results_of(club)])
    assert without_details(figures) == in_the_terminal(club)


def test_periods_follow_the_players_days_and_an_evening_runs_past_midnight():
    def game(name, moment, day, **more):
        at_ms = datetime.datetime.fromisoformat(f"{moment}+01:00").timestamp() * 1000
        return {"id": name, "at": at_ms, "day": day, **more}

    results = [
        game("undated", "1970-01-01T01:00", None, paper=True),
        game("the night before", "2025-12-31T02:00", "2025-12-31"),
        game("paper", "2025-12-31T01:00", "2025-12-31", paper=True),
        game("evening", "2025-12-31T22:00", "2025-12-31"),
        game("past midnight", "2026-01-01T00:30", "2026-01-01"),
    ]

    def within(period, now="2026-01-01T01:00", first="", last=""):
        return ["within", results, {"period": period, "from": first, "to": last}, now]

    last_year = ["the night before", "paper", "evening"]
    assert ask(
        within("tonight"),
        within("tonight", now="2026-01-01T09:00"),
        within("month"),
        within("year", now="2025-12-31T23:00"),
        within("dates", first="2025-12-31", last="2025-12-31"),
        within("dates", first="2025-12-31", last="2025-01-01"),
        within("dates", first="2026-01-01"),
    ) == [["paper", "evening", "past midnight"], [], ["past midnight"], *[last_year] * 3, ["past midnight"]]


def test_the_records_that_a_game_broke_and_her_rating_at_the_time(club):
    totals = [{"Ada": 100, "Bea": 90}, {"Ada": 100, "Bea": 95}, {"Ada": 120, "Bea": 110, "Cléo": 115}]
    rated = []
    for day, game in enumerate(totals, 1):
        add(*club, ledger((f"2024-01-0{day}", game)))
        rated.append(boards(*club)[0].players[0].rating)
    results = results_of(club)
    *broken, since_beaten, line = ask(
        *(["broken", results[: at + 1], result["id"]] for at, result in enumerate(results)),
        ["broken", results, results[1]["id"]],
        ["ratingOverTime", results, "Ada"],
    )
    assert broken == [
        [[], []],
        [[], [["Bea", 95, 90]]],
        [[["Ada", 120, 100], ["Ada", 3, 2]], [["Bea", 110, 95]]],
    ]
    assert (since_beaten, line) == ([[], []], rated)


def attempt(club, name, how=play, days=0, lost=None, at_ms=0, retry=False):
    """A try at a day's short challenge: its id and its total."""
    challenge = Challenge.of_day(DAY + datetime.timedelta(days), short=True)
    game = how(challenge.game(name, retry=retry, at_ms=NOW_MS + days * 1000 + at_ms))
    game_id = store(*club, game)
    upkeep.catch_up(*club)
    if lost is not None:
        note_luck(club[0], game_id, [{"luck": 0, "mistakes": -lost, "skips": 0}])
    return game_id, game.table.seats[0].total


def test_a_days_challenge_is_ranked_twice_on_each_players_first_try(club):
    _, low = attempt(club, "Bea", finish, lost=12.01)
    record_id, high = attempt(club, "Ada", lost=30, at_ms=1)
    attempt(club, "Cléo", lost=12.04, at_ms=2)
    attempt(club, "Didi", at_ms=3)
    attempt(club, "Béa 2", lost=1, at_ms=4)  # Her other phone.
    attempt(club, "Eva", retry=True, lost=0)
    attempt(club, "Ada", finish, days=-3)
    attempt(club, "Ada", days=400)  # A wrong clock.
    edit_roster(*club, lambda roster: roster.merged("Béa 2", "Bea"))
    results = plain_results.of_challenges(*club)["results"]
    of_the_day = [result for result in results if result["challenge_day"] == str(DAY)]
    day, broken, board = ask(
        ["day", results, str(DAY)], ["broken", of_the_day, record_id], ["boards", results]
    )
    full, short = day.pop("boards")
    assert [tuple(line.values()) for line in short["byScore"]] == [
        (1, "Ada", high), (1, "Cléo", high), (1, "Didi", high), (4, "Bea", low),
    ]  # fmt: skip
    assert [(one["rank"], one["name"]) for one in short["byPointsLost"]] == [
        (1, "Bea"),
        (1, "Cléo"),
        (3, "Ada"),
    ]
    assert (full["byScore"], day) == ([], {"earlier": "2024-10-01"})
    assert (broken, board) == ([[["Ada", high, low]], []], {})
