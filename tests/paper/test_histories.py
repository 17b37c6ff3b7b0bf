"""Families' files: one of each kind of fault, others of the same kinds, and a whole workbook."""

import datetime
import json

import pytest

from tests.paper.family import YATZY
from tests.paper.samples import (
    HISTORIES,
    REINES,
    SIMPLE,
    as_xlsx,
    boxes,
    codes,
    player,
    proposal,
    read,
    said,
    sums,
    totals_of,
    turned,
)
from yam.paper import read_games
from yam.rules import built_in_rules

EXPECTED = json.loads((HISTORIES / "expected.json").read_text())


def rows(text):
    return [line.split(";") for line in text.split("|")]


@pytest.mark.parametrize("given", [True, False], ids=["rules given", "rules found"])
@pytest.mark.parametrize("name", [name for name in EXPECTED if "totals" in EXPECTED[name]])
def test_each_history_gives_its_games(name, given):
    case = EXPECTED[name]
    reading = read_games(
        (HISTORIES / name).read_bytes(), name, built_in_rules(case["rules"]) if given else None
    )
    assert [list(game.values()) for game in totals_of(reading)] == case["totals"]
    assert {game.rules.name for game in reading.games} == {case["rules"]}
    found = {
        "names": [list(game) for game in totals_of(reading)],
        "dates": [str(game.date) for game in reading.games],
        "no_warning": not codes(reading),
    }
    assert all(found[key] == case[key] for key in found if key in case)


def test_one_run_names_both_bad_tabs_and_keeps_the_good_one():
    found = proposal((HISTORIES / "09-two-bad-tabs.xlsx").read_bytes())
    (faults,) = found.grouped("fault")
    assert [note.error.details["value"] for note in faults] == EXPECTED["09-two-bad-tabs.xlsx"]["or_names"]
    assert [game.title for game in found.good_games] == ["Lundi"]


def test_a_further_yam_is_never_lost_in_silence():
    found = proposal(
        (HISTORIES / "06-extra-yahtzee-tick.csv").read_bytes(), rules=built_in_rules("classique")
    )
    assert said(found, "fault") == [("row_not_in_rules", "A15")]


D1, D2, D3 = "13/04/2024", "20/04/2024", "27/04/2024"
TWO = [{"Zoé": 612, "Léa": 655}, {"Zoé": 701, "Léa": 648}]
WIDE = f"Date;Zoé;Léa{{}}|{D1};612;655{{}}|{D2};701;648{{}}"
LONG = f"|{D1};Zoé;{{}}612|{D1};Léa;{{}}655|{D2};Zoé;{{}}701|{D2};Léa;{{}}648"
LIKE_TWO = {
    "a mean with a name": WIDE.format(";Bilan", ";633", ";674"),
    "a mean with decimals": WIDE.format(";Niveau", ";633,5", ";674,5"),
    "the best, the worst, the sum and the gap": WIDE.format(
        ";Top;Flop;Somme;Marge", ";655;612;1267;43", ";701;648;1349;53"
    ),
    "stakes and years": WIDE.format(";Mise;Saison", ";5;2024", ";10;2024"),
    "large stakes": WIDE.format(";Cagnotte", ";60", ";120"),
    "a winner": WIDE.format(";Reine", ";Léa", ";Zoé"),
    "always absent": WIDE.format(";Max;Ada", ";0;abs", ";0;-"),
    "ranks beside each": f"Date;Zoé;;Léa;|;Score;Rang;Score;Rang|{D1};612;2;655;1|{D2};701;1;648;2",
    "a running number": f"Ordre;Date;Zoé;Léa|1;{D1};612;655|2;{D2};701;648",
    "a Max line": "Partie;Zoé;Léa|1;612;655|2;701;648|Max;701;655",
    "a day with no game": f"Date;Zoé;Léa|{D1};612;655|15/04/2024;malade;malade|{D2};701;648",
    "a second table, no gap": f"Date;Zoé;Léa|{D1};612;655|Date;Léa;Zoé|{D2};648;701",
    "occasions": ";Zoé;Léa|Chez mamie;612;655|Noël;701;648",
    "occasions with a heading of their own": "Fête;Zoé;Léa|Été 2019;612;655|Mariage de Paul;701;648",
    "occasions across": "Nom;Noël 2019;Pâques|Zoé;612;701|Léa;655;648",
    "short headings": ";G1;G2;Moy|Zoé;612;701;656|Léa;655;648;651",
    "numbers as headings": "Joueur;1;2|Zoé;612;701|Léa;655;648",
    "years as headings": "Joueur;2019;2020|Zoé;612;701|Léa;655;648",
    "points before the score": "Date;Nom;Points;Total" + LONG.format("0;", "3;", "3;", "0;"),
    "a result in words": "Date;Nom;Résultat;Score" + LONG.format("perdu;", "gagné;", "gagné;", "perdu;"),
    "headings that nobody knows": "Soir;Participante;Marque" + LONG.format("", "", "", ""),
    "an absent friend in a long list": f"Date;Nom;Score|{D1};Max;0" + LONG.format("", "", "", ""),
    "a dated game whose title is a label": f"Date;Où;Zoé;Léa|{D1};Max;612;655|{D2};Chance;701;648",
    "a sum with a date": f"Date;Zoé;Léa|{D1};612;655|Total du {D1};612;655|{D2};701;648",
    "a statistic with a name in it": WIDE.format(";Zoé (moy);Running avg", ";612;633", ";656;654"),
    "an anecdote": WIDE.format(";Anecdote", ";record à 700 raté", ";"),
    "a target": WIDE.format(";Objectif", ";650", ";650"),
    "games called #1 and #2": "Name;#1;#2|Zoé;612;701|Léa;655;648",
    "a winner and a loser": f"Date;Gagnante;Score;Perdante;Score|{D1};Léa;655;Zoé;612|{D2};Zoé;701;Léa;648",
    "other marks of absence": WIDE.format(";Max;Ada", ";n/a;-", ";pas là;X"),
}


@pytest.mark.parametrize("text", LIKE_TWO.values(), ids=LIKE_TWO)
def test_other_lists_of_the_same_kinds_read_with_no_question(text):
    found = proposal(rows(text), rules=REINES)
    assert [{one.name: one.total for one in game.players} for game in found.good_games] == TWO
    assert said(found, "fault", "question") == []


@pytest.mark.parametrize("heading", ["Game ID", "GameId", "N° de partie", "Réf", "Match"])
def test_games_are_told_apart_by_their_number_whatever_it_is_called(heading):
    reading = read(rows(f"{heading};Joueur;Score|7;Zoé;640|7;Léa;587|8;Max;702|8;Ada;615"))
    assert totals_of(reading) == [{"Zoé": 640, "Léa": 587}, {"Max": 702, "Ada": 615}]


@pytest.mark.parametrize("ids", [(4, 7, 12), (3, 2, 1), (101, 105, 230), "abc", ("20:00", "21:00", "22:00")])
@pytest.mark.parametrize("place", [0, 2])
def test_games_are_told_apart_by_any_column_that_seats_their_players(ids, place):
    games = [{"Zoé": 640, "Léa": 587}, {"Max": 702, "Ada": 615}, {"Zoé": 598, "Max": 633}]
    lines = [["Joueur", "Score"], *([*seat] for game in games for seat in game.items())]
    for line, mark in zip(lines, ["Séance", *(one for one in ids for _ in range(2))], strict=True):
        line.insert(place, mark)
    assert totals_of(read(lines)) == games


THREE = "Date;Zoé;Léa{};Ada" + f"|{D1};612;655{{}};590|{D2};701;648{{}};664|{D3};577;603{{}};620"


def test_the_day_of_an_export_is_not_that_of_its_games():
    reading = read(rows("# Exported: 2021-08-27|Partie;Nom;Score|1;Zoé;612|１;Léa;655"))
    assert (totals_of(reading), reading.games[0].date) == (TWO[:1], None)


@pytest.mark.parametrize("typed", ["env. 712", "🏆 712", "712 (2 yams)"])
def test_a_guests_total_among_words_is_a_question(typed):
    found = proposal(rows(WIDE.format(";Ada", ";", f";{typed}")), rules=REINES)
    assert (found.games[1].players[2].total, said(found, "question")) == (712, [("total_with_remark", "D3")])


@pytest.mark.parametrize("place", [0, 1, -1])
def test_sheets_of_one_line_each_follow_their_games_number_wherever_it_stands(place):
    seats = [(number, player(name, YATZY, number)) for name in ("Zoé", "Léa") for number in (4, 7)]
    lines = turned([["Joueur", *(one.name for _, one in seats)], *boxes(*(one for _, one in seats))])
    for line, mark in zip(lines, ["GameID", *(number for number, _ in seats)], strict=True):
        line.insert(place % (len(line) + 1), mark)
    reading = read(lines)
    assert [list(game.players) for game in reading.games] == [
        [one for n, one in seats if n == game] for game in (4, 7)
    ]
    assert codes(reading) == []


def test_max_is_a_player_when_his_numbers_are_his_own():
    games = [{"Zoé": 612, "Léa": 655, "Max": 700}, {"Zoé": 701, "Léa": 648, "Max": 590}]
    lines = rows(WIDE.format(";Max", ";700", ";590"))
    assert totals_of(read(lines)) == totals_of(read(turned(lines))) == games


@pytest.mark.parametrize("label", ["Bonus", "Avec la prime", "Haut", "Report"])
def test_a_line_that_carries_the_top_down_is_known_by_its_numbers(label):
    players = [player(name, YATZY, seed=6) for name in ("Zoé", "Léa", "Max")]
    scores = [one.sheet.columns["libre"] for one in players]
    assert any(score.bonus for score in scores)
    lines = boxes(*players)
    lines.insert(6, [label, *(score.upper + score.bonus for score in scores)])
    reading = read([["", "Zoé", "Léa", "Max"], *lines, sums("Total", "total", *players)])
    assert (list(reading.games[0].players), codes(reading)) == (players, [])


@pytest.mark.parametrize("spell", [str.lower, str.upper, str, lambda label: label.replace("Of", "_of_")])
def test_labels_with_no_spaces(spell):
    lines = [line.split(",") for line in (HISTORIES / "10-joined-labels.csv").read_text().splitlines()]
    assert totals_of(read([[spell(line[0]), *line[1:]] for line in lines])) == [{"Marlow": 221, "Edith": 201}]


def test_a_date_in_a_tabs_name_needs_no_separator():
    names = ("20230621", "Yam_21062023", "21 06 2023")
    tabs = {name: [["", "Zoé"], *boxes(player("Zoé", SIMPLE, name))] for name in names}
    assert {game.date for game in read_games(as_xlsx(tabs), "yam.xlsx").games} == {datetime.date(2023, 6, 21)}


def test_titles_are_kept():
    reading = read_games((HISTORIES / "12-second-table.csv").read_bytes(), "yam.csv")
    assert [game.title for game in reading.games] == ["Vacances 2019", "Vacances 2019", "Noël 2020"]
    reading = read(rows("Quand;Zoé;Léa|Noël 2019;591;685|25/12/2020;624;570|Pâques;600;610"))
    assert [(game.title, game.date and game.date.year) for game in reading.games] == [
        ("Noël 2019", None),
        ("", 2020),
        ("Pâques", None),
    ]


def test_a_list_under_a_grid_is_read_too():
    one = player("Zoé", SIMPLE)
    reading = read(
        [["", "Zoé"], *boxes(one), [], *rows("Date;Zoé;Léa|2024-01-13;120;140|2024-01-14;150;160")]
    )
    assert totals_of(reading) == [{"Zoé": one.total}, {"Zoé": 120, "Léa": 140}, {"Zoé": 150, "Léa": 160}]


@pytest.mark.parametrize(
    ("lines", "parties", "warnings"),
    [
        # Each evening numbers its games from 1, and its date is typed once.
        ("1/13;1;;Zoé|;;;Inès|;2;;Zoé|;;;Inès|1/14;1;;Zoé|;;;Inès|;2;;Léa|;;;Tom", "ZI ZI ZI LT", []),
        ("1/13;;;Zoé|1/13;;;Inès||1/13;;;Léa|1/13;;;Tom|1/14;;;Zoé|1/14;;;Tom", "ZI LT ZT", []),
        ("1/13;;Paris;Zoé|;;;Inès|;;Lyon;Léa|;;;Tom|1/14;;;Zoé|;;;Tom", "ZI LT ZT", ["date_from_above"]),
        ("1/13;;;Zoé|1/13;;bravo;Inès|1/14;;;Zoé|1/14;;;Inès", "ZI ZI", ["same_day"]),
        ("1/13;1;;Zoé|1/13;1;bravo;Inès|1/13;2;;Zoé|1/13;2;;Inès", "ZI ZI", []),
        ("1/13;1;;Zoé|;;;Inès|;;bravo;Léa|;;;Tom|1/14;2;;Zoé|;;;Inès", "ZILT ZI", []),
        ("1/13;;;Zoé|;;;Inès|;;bravo;Léa|;;;Tom|1/14;;;Zoé|;;;Inès", "ZILT ZI", ["same_day"]),
        ("1/13;;;Zoé|1/13;;;Inès|1/13;;revanche;Léa|1/13;;;Zoé", "ZI LZ", []),
        ("1/13;;;Zoé|1/13;;;Zoé||1/13;;;Inès|1/13;;;Inès", "Z Z I I", ["name_again"] * 2),
        ("1/13;;;Zoé|1/13;;;Inès|1/13;;;Zoé|1/13;;;Inès", "ZI ZI", []),
        # Léa may have played the second game as well as the first.
        ("1/13;;;Zoé|1/13;;;Inès|1/13;;;Léa|1/13;;;Zoé|1/13;;;Inès", "ZIL ZI", ["name_again"]),
    ],
)  # fmt: skip
def test_lines_of_one_player_each_make_the_right_games_or_a_warning(lines, parties, warnings):
    typed = [
        [line[0] and f"2024/{line[0]}", *line[1:], 500 + number * 37 % 150] if line[-1] else []
        for number, line in enumerate(rows(lines))
    ]
    reading = read([["Date", "Partie", "Titre", "Joueur", "Total"], *typed])
    assert ["".join(name[0] for name in game) for game in totals_of(reading)] == parties.split()
    assert [code for code in codes(reading) if code != "rules_needed"] == warnings
    assert all(game.date for game in reading.games)


def test_a_date_on_the_line_of_an_absent_player_holds_for_her_friends():
    reading = read(rows("Date;Joueur;Total|13/01/2024;Zoé;591|;Inès;685|14/01/2024;Léa;-|;Tom;540|;Luc;622"))
    assert [(game.date.day, len(game.players)) for game in reading.games] == [(13, 2), (14, 2)]


@pytest.mark.parametrize("name", ["Victoire", "Noël", "Grand père"])
@pytest.mark.parametrize("way", [list, turned])
def test_names_that_are_also_words_are_players(name, way):
    reading = read(way(rows(f"Date;Zoé;Inès;{name}|13/01/2024;591;685;602|14/01/2024;540;622;655")))
    assert [game[name] for game in totals_of(reading)] == [602, 655]


def test_tabs_whose_names_differ_by_a_space_are_told_apart():
    tabs = {name: boxes(player(name, SIMPLE)) for name in ("Noël", "Noël ")}
    first = proposal(as_xlsx(tabs)).games[0]
    assert len(proposal(as_xlsx(tabs), (first.start.place, "left_out")).good_games) == 1
