"""Games of which only the names and the totals were typed."""

import pytest

from tests.paper.samples import REINES, SIMPLE, codes, read, refusal, totals_of, turned
from yam.paper import total_range

FIRST, SECOND = {"Zoé": 591, "Inès": 685}, {"Zoé": 1024, "Max": 602}
WIDE = [["Date", "Zoé", "Inès", "Max", "Gagnante"], ["13/01/2024", 591, 685, "-", "Inès"]]
WIDE += [["14/01/2024", "1 024", None, 602, "Zoé"]]
LONG = [["Date", "Joueuse", "Score"], ["13/01/2024", "Zoé", 591], ["13/01/2024", "Inès", 685]]
LONG += [["14/01/2024", "Zoé", 1024], [None, "Max", 602]]

PAIRS = [["Date", "Joueur 1", "Score 1", "Joueur 2", "Score 2", "Joueur 3", "Score 3"]]
PAIRS += [["13/01/2024", "Zoé", 591, "Inès", 685], ["14/01/2024", "Zoé", 1024, "Max", 602]]


@pytest.mark.parametrize("rows", [WIDE, [["Nos parties"], [], *WIDE], turned(WIDE), LONG, PAIRS])
def test_a_list_of_dated_games(rows):
    reading = read(rows, REINES)
    assert (totals_of(reading), codes(reading)) == ([FIRST, SECOND], [])
    assert [game.date.day for game in reading.games] == [13, 14]
    assert not any(one.sheet for game in reading.games for one in game.players)


@pytest.mark.parametrize(
    "rows",
    [
        [["Zoé", "Inès"], [591, 685]],
        [["", "Zoé", "Inès"], ["Total", 591, 685]],
        [["Joueur", "Zoé", "Inès"], [], ["Score", 591, 685]],
        [["Rang", 1, 2], ["Nom", "Zoé", "Inès"], ["Score", 591, 685]],
        [["Zoé", 591], ["Inès", 685]],
        [["Nom", "Total"], ["Zoé", 591], ["Inès", 685]],
        [["Partie", "Zoé", "Inès"], [1, 591, 685]],
        [["", "Partie 1"], ["Zoé", 591], ["Inès", 685]],
    ],
)
def test_one_game_whose_rules_are_assumed_aloud(rows):
    reading = read(rows)
    assert (totals_of(reading), codes(reading)) == ([FIRST], ["rules_needed"])


def test_sums_and_means_under_a_list_are_not_games():
    reading = read(
        [*WIDE, ["Total", 1615, 685, 602], ["Moyenne", 807, 685, 602], ["Meilleur", 1024, 685, 602]], REINES
    )
    assert (totals_of(reading), codes(reading)) == ([FIRST, SECOND], ["line_left_out"] * 3)


def test_a_total_that_no_sheet_can_reach_is_refused():
    assert total_range(SIMPLE) == range(-25, 301)
    error = refusal(WIDE, SIMPLE)
    assert (error.code, error.details["cell"], error.details["value"]) == ("impossible_total", "B2", "591")


def test_other_tables_are_not_taken_for_games():
    assert (
        refusal([["", "Zoé", "Inès"], ["Pommes", 3, 4], ["Poires", 8, 6], ["Total", 11, 10]]).code
        == "no_games"
    )
    assert (
        refusal([["Commune", "Habitants", "Code"], ["Brest", 139, 290], ["Metz", 120, 570]]).code
        == "no_games"
    )


def test_boxes_that_lost_their_labels_are_not_taken_for_totals():
    assert refusal([["Zoé", *[3, 4, 9, 12, 15, 18, 10, 20, 40, 30, 20, 50]]] * 2).code == "no_games"


def test_a_tie_or_a_column_of_places_is_no_cause_for_doubt():
    reading = read([["Date", "Zoé", "Inès", "Léa"], ["13/01/2024", 591, 685, 685]], REINES)
    assert (totals_of(reading), codes(reading)) == ([{**FIRST, "Léa": 685}], [])
    reading = read([["Date", "Ville", "Zoé"], ["13/01/2024", "Brest", 591], ["14/01/2024", "Metz", 600]])
    assert totals_of(reading) == [{"Zoé": 591}, {"Zoé": 600}]


def test_a_players_sum_of_games_is_not_a_game():
    across = [["Joueur", "Partie 1", "Partie 2", "Total"], ["Zoé", 591, 1024, 1615], ["Inès", 685, None, 685]]
    files = {"column": [*across, ["Max", None, 602, 602]], "line": [*LONG, ["", "Total", 2902]]}
    for way, rows in files.items():
        reading = read(rows, REINES)
        assert (totals_of(reading), codes(reading)) == ([FIRST, SECOND], [f"{way}_left_out"])


def test_a_date_that_lost_its_format_and_a_line_of_units():
    reading = read([WIDE[0], ["", "pts", "pts"], [45304, 591, 685]], REINES)
    assert (totals_of(reading), str(reading.games[0].date)) == ([FIRST], "2024-01-13")


def test_a_list_may_name_each_games_rules():
    rows = [["Date", "Règles", "Zoé"], ["2024-01-13", "Yatzy", 251], ["2024-01-14", "sommes", 900]]
    assert [game.rules.name for game in read(rows).games] == ["yatzy", "sommes"]
    assert refusal([*rows, ["2024-01-15", "de mamie", 600]]).code == "rules_not_defined"
