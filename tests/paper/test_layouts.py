"""The many ways of laying out the same games."""

import datetime
import json
import pickle

import pytest

from tests.paper.samples import (
    CASES,
    COLUMNS,
    ENGLISH,
    ODD_NAMES,
    REINES,
    SIMPLE,
    as_csv,
    as_xlsx,
    beside,
    boxes,
    codes,
    grid,
    padded,
    player,
    players_of,
    read,
    refusal,
    sums,
    totals_of,
    turned,
)
from yam.paper import PaperPlayer, read_games
from yam.rules import load_rules

A, B, C = (player(name) for name in ("Zoé", "Hélène", "Max"))
A2, B2 = (player(name, seed=2) for name in ("Zoé", "Hélène"))
S, T, U = (player(name, SIMPLE) for name in ("Zoé", "Hélène", "Max"))
S2, T2 = (player(name, SIMPLE, 2) for name in ("Zoé", "Hélène"))
NOBODY = PaperPlayer("", A.sheet, A.total)
GAP = [None] * 3


def pair(a, b):
    return [["", a.name, *GAP, b.name], ["", *COLUMNS * 2], *boxes(a, b)]


def narrow(*players, corner=""):
    return [[corner, *(one.name for one in players)], *boxes(*players)]


def with_totals(one):
    return [*[[*row, None] for row in boxes(one)], [*sums("Total", "total", one), one.total]]


def full_of_sums(*players):
    lines = boxes(*players)
    return [
        ["Partie haute"],
        *lines[:6],
        sums("Total 1", "upper", *players),
        sums("Bonus si ≥ 60", "bonus", *players),
        [],
        *lines[6:8],
        sums("Plus - Moins", "difference", *players),
        ["Partie basse"],
        *lines[8:],
        sums("TOTAL", "total", *players),
        ["Total général", *(cell for p in players for cell in [p.total, *GAP])],
        ["Gagnante", players[0].name],
    ]


def sections(header, a=A, b=B):
    return [
        row
        for at, column in enumerate(COLUMNS, 1)
        for row in [*header(column), *([line[0], line[at], line[at + 4]] for line in boxes(a, b))]
    ]


NAMES_BETWEEN = [["", "Zoé", *COLUMNS, "Hélène", *COLUMNS]]
NAMES_BETWEEN += [[row[0], None, *row[1:5], None, *row[5:]] for row in boxes(A, B)]
LAYOUTS = {
    "name in the corner": (grid(A), [[A]]),
    "name above": ([["Zoé"], ["", *COLUMNS], *boxes(A)], [[A]]),
    "a name that is a label": ([["Max"], ["", *COLUMNS], *boxes(C)], [[C]]),
    "name announced": ([["Yam"], ["Joueuse : Zoé"], ["", *COLUMNS], *boxes(A)], [[A]]),
    "name in the next cell": ([["Nom :", "Zoé"], [], ["", *COLUMNS], *boxes(A)], [[A]]),
    "name over one column": ([["Nom :", "Zoé"], ["", "Points"], *boxes(S)], [[S]]),
    "title, no name": ([["Vacances à la mer"], ["", *COLUMNS], *boxes(A)], [[NOBODY]]),
    "Yam as a title": ([["YAM"], *narrow(S, T)], [[S, T]]),
    "Yam in the corner": (
        [*narrow(S, T, corner="Yam's"), *narrow(S2, T2, corner="Yam's")],
        [[S, T], [S2, T2]],
    ),
    "side by side": (pair(A, B), [[A, B]]),
    "names centred": ([["", "", "Zoé", *GAP, "Hélène"], *pair(A, B)[1:]], [[A, B]]),
    "names repeated": ([["", *["Zoé"] * 4, *["Hélène"] * 4], *pair(A, B)[1:]], [[A, B]]),
    "names below the columns": ([pair(A, B)[1], pair(A, B)[0], *boxes(A, B)], [[A, B]]),
    "name and column in one cell": (
        [["", *(f"{p.name} - {c}" for p in (A, B) for c in COLUMNS)], *boxes(A, B)],
        [[A, B]],
    ),
    "column and name in one cell": (
        [["", *(f"{c} ({p.name})" for p in (A, B) for c in COLUMNS)], *boxes(A, B)],
        [[A, B]],
    ),
    "players within each column": (
        [["", *(cell for c in COLUMNS for cell in (c, None))], ["", *["Zoé", "Hélène"] * 4]]
        + [[row[0], *(row[at] for at in (1, 5, 2, 6, 3, 7, 4, 8))] for row in boxes(A, B)],
        [[A, B]],
    ),
    "names between the headings": (NAMES_BETWEEN, [[A, B]]),
    "transposed, a name on its own line": (turned(NAMES_BETWEEN), [[A, B]]),
    "a shop-bought card": ([*narrow(S, T), ["Yahtzee Bonus", 0, "X"]], [[S, T]]),
    "numbered rows": ([[number or "", *row] for number, row in enumerate(narrow(S, T))], [[S, T]]),
    "a grid for each column": (
        [row for two in ((A, B), (A2, B2)) for row in sections(lambda c: [[c, "Zoé", "Hélène"]], *two)],
        [[A, B], [A2, B2]],
    ),
    "a title for each column": (sections(lambda column: [["", column], ["", "Zoé", "Hélène"]]), [[A, B]]),
    "names once, a title for each column": ([["", "Zoé", "Hélène"], *sections(lambda c: [[c]])], [[A, B]]),
    "a gap between players": (beside([r[:5] for r in pair(A, B)], [r[5:] for r in pair(A, B)]), [[A, B]]),
    "labels for each player": (beside(beside(grid(A), grid(B)), grid(C), gap=0), [[A, B, C]]),
    "a total column for each": (
        [
            ["", "Zoé", *GAP, None, "Hélène"],
            ["", *[*COLUMNS, "Total"] * 2],
            *beside(with_totals(A), [row[1:] for row in with_totals(B)], gap=0),
        ],
        [[A, B]],
    ),
    "games down the file": ([["Partie 1"], *pair(A, B), [], ["Partie 2"], *pair(B2, A2)], [[A, B], [B2, A2]]),
    "games with no gap": (narrow(S, T, U) + narrow(S2, T2), [[S, T, U], [S2, T2]]),
    "games under one header": ([*narrow(S, T), [], *boxes(S2, T2)], [[S, T], [S2, T2]]),
    "wide games under one header": ([*pair(A, B), ["Revanche"], *boxes(A2, B2)], [[A, B], [A2, B2]]),
    "games across, labels for each": (beside(narrow(S, T), narrow(T2, S2)), [[S, T], [T2, S2]]),
    "games across": ([["", "Partie 1", "", "Partie 2"], *narrow(S, T, S2, T2)], [[S, T], [S2, T2]]),
    "wide games across": (
        [
            ["", "Partie 1", *[None] * 7, "Partie 2"],
            *beside(pair(A, B), [r[1:] for r in pair(A2, B2)], gap=0),
        ],
        [[A, B], [A2, B2]],
    ),
    "a score card of several games": (
        [["Name: Zoé"], ["", "Game #1", "Game #2"], *boxes(S, S2)],
        [[S], [S2]],
    ),
    "a second grid further right": (
        narrow(S, T) + [["", *row] for row in narrow(S2, T2)],
        [[S, T], [S2, T2]],
    ),
    "rule sets mixed": (pair(A, B) + narrow(S, T), [[A, B], [S, T]]),
    "every kind of sum": (pair(A, B)[:2] + full_of_sums(A, B), [[A, B]]),
    "sums between games": (
        [row for two in ((A, B), (A2, B2)) for row in pair(*two)[:2] + full_of_sums(*two)],
        [[A, B], [A2, B2]],
    ),
    "names again half way": ([*narrow(S, T)[:7], narrow(S, T)[0], *narrow(S, T)[7:]], [[S, T]]),
    "rows upside down": ([grid(A)[0], *reversed(boxes(A))], [[A]]),
    "columns in another order": ([[row[at] for at in (0, 3, 1, 4, 2)] for row in grid(A)], [[A]]),
    "labels on the right": ([[*row[1:], row[0]] for row in narrow(S, T, U)], [[S, T, U]]),
    "wide, labels on the right": ([[*row[1:], row[0]] for row in padded(pair(A, B))], [[A, B]]),
    "labels in two languages": (
        [["", "", "Zoé"]] + [[fr[0], *en] for fr, en in zip(boxes(S), boxes(S, lang=ENGLISH), strict=True)],
        [[S]],
    ),
    "far from the corner": ([[]] * 30 + [[None] * 9 + row for row in pair(A, B)], [[A, B]]),
    "letters for columns": ([["Zoé", *"LMDS"], *boxes(A)], [[A]]),
    "arrows for columns": ([["Zoé", "↑↓", "Montante ↑", "⬇️", "Sec (1 jet)"], *boxes(A)], [[A]]),
    "transposed": (turned(narrow(S, T, U, corner="Joueur")), [[S, T, U]]),
    "transposed, four columns": (turned(grid(A)), [[A]]),
    "transposed, two players": ([["Yam de Noël"], [], *turned(pair(A, B))], [[A, B]]),
    "transposed, with totals": (
        turned([*narrow(S, T, corner="Nom"), sums("Total", "total", S, T)]),
        [[S, T]],
    ),
    "transposed games down the file": (
        [["Partie 1"], *turned(narrow(S, T)), [], ["Partie 2"], *turned(narrow(S2, T2))],
        [[S, T], [S2, T2]],
    ),
    "a line for each player of each game": (
        turned([["Partie", 1, 1, 2, 2], *narrow(S, T, S2, T2, corner="Joueur")]),
        [[S, T], [S2, T2]],
    ),
    "a line for each, by date": (
        turned([["Date", "2024-01-05", "", "2024-01-06"], *narrow(S, T, S2, T2, corner="Joueur")]),
        [[S, T], [S2, T2]],
    ),
    "a column for each box": (
        [["Joueur", "Total", *(f"{c} {row[0]}" for c in COLUMNS for row in boxes(A))]]
        + [[one.name, one.total, *one.sheet.values()] for one in (A, B)],
        [[A, B]],
    ),
    "spare columns": (
        [["", "Zoé", "Hélène", "Joueur 3"], *boxes(S, T), ["Total", S.total, T.total, 0]],
        [[S, T]],
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_reads(layout):
    rows, games = LAYOUTS[layout]
    reading = read(rows)
    assert (players_of(reading), codes(reading)) == (games, [])


@pytest.mark.parametrize(("name", "case"), json.loads((CASES / "expected.json").read_text()).items())
def test_the_known_sheets_have_their_totals_whether_or_not_the_rules_are_given(name, case):
    for rules in (None, load_rules(case["rules"])) if "totals" in case else ():
        reading = read_games((CASES / name).read_bytes(), name, rules)
        assert [list(totals.values()) for totals in totals_of(reading)] == case["totals"]
        assert {game.rules.name for game in reading.games} == {case["rules"]}
        assert set(codes(reading)) <= {"day_first"}
        assert pickle.loads(pickle.dumps(reading)).games == reading.games


def test_stacked_players_make_one_game_until_a_name_or_a_title_says_otherwise():
    reading = read([*grid(A), [], *grid(B), [], *grid(A2), *grid(B2), ["Partie du 2024-05-01"], *grid(C)])
    assert players_of(reading) == [[A, B], [A2, B2], [C]]
    assert codes(reading) == ["same_game", "same_game"]


def test_a_name_that_comes_again_in_a_grid_starts_a_game():
    reading = read(narrow(S, T, S2, T2))
    assert (players_of(reading), codes(reading)) == ([[S, T], [S2, T2]], [])
    assert codes(read(narrow(S, T, U, S2, T2))) == ["name_again"]


def test_columns_without_headings_are_taken_in_order_and_that_is_said():
    for rows, one, said in (
        (boxes(A), NOBODY, "columns_in_doubt"),
        ([["Zoé"], *boxes(A)], A, "columns_assumed"),
    ):
        reading = read(rows)
        assert (players_of(reading), codes(reading)) == ([[one]], [said])


def test_columns_of_reminders_and_remarks_are_left_out_and_that_is_said():
    hints = ["Total des dés"] * 8 + ["40 points", "30 points", "20 points", "50 points"]
    rows = [
        [row[0], hint, *row[1:], "Notes"] for row, hint in zip(narrow(S, T), ["Barème", *hints], strict=True)
    ]
    reading = read(rows)
    assert (players_of(reading), codes(reading)) == ([[S, T]], ["column_left_out"])


@pytest.mark.parametrize("names", [ODD_NAMES, ["M", "D"], ["Max", "Yam", "As", "Chance"], ["Zoé L", "Zoé M"]])
def test_unusual_names_are_still_names(names):
    players = [player(name, SIMPLE) for name in names]
    assert players_of(read(narrow(*players))) == [players]


def test_a_workbook_has_a_game_a_tab_with_merged_names_and_real_dates():
    tabs = {
        "Noël": [["Date", datetime.date(2023, 12, 25)], *pair(A, B)],
        "14 juillet 2024": [[], *pair(A2, B2)],
        "Modèle": [[], *pair(A, B)[:2], *([row[0]] for row in boxes(A))],
        "Notes": [["Penser aux chips"]],
        "Vide": [],
    }
    reading = read_games(as_xlsx(tabs, merged=["B2:E2", "F2:I2"]), "yam.xlsx")
    assert players_of(reading) == [[A, B], [A2, B2]]
    assert [(game.title, str(game.date)) for game in reading.games] == [
        ("Noël", "2023-12-25"),
        ("14 juillet 2024", "2024-07-14"),
    ]
    assert codes(reading) == []


def test_tabs_named_after_their_players_make_one_game():
    reading = read_games(as_xlsx({"Zoé": grid(A), "Helene": grid(B)}), "yam.xlsx")
    assert (players_of(reading), codes(reading)) == ([[A, B]], ["tabs_joined"])
    assert players_of(read_games(as_xlsx({"Lundi": grid(A), "Mardi": grid(B)}), "yam.xlsx")) == [[A], [B]]


def test_a_grid_for_each_column_needs_them_all_with_the_same_players():
    rows = sections(lambda column: [[column, "Zoé", "Hélène"]])
    assert refusal(rows[:-13]).details["missing"] == ["sec"]
    rows[13][2] = "Léa"
    assert refusal(rows).details["cell"] == "A14"


def test_a_name_beyond_the_last_heading_is_left_out_with_her_column():
    reading = read([["", "Zoé", "", "Max"], ["", "Libre", "Libre"], *boxes(S, T, U)])
    assert [one.total for one in reading.games[0].players] == [S.total, T.total]
    assert codes(reading) == ["column_left_out"]


def test_a_ranking_under_a_grid_is_left_out():
    reading = read([*narrow(S, T), [], ["Classement"], [1, "Hélène", T.total], [2, "Zoé", S.total]])
    assert (players_of(reading), codes(reading)) == ([[S, T]], ["copy_left_out"])


def test_each_game_keeps_its_own_title_and_date():
    first, second = ["Yam du 24/12/2023"], ["Revanche", "25/12/2023"]
    for turn in (list, turned):
        reading = read([first, *turn(narrow(S, T)), [], second, *turn(narrow(S2, T2))])
        assert [(game.title, game.date.day) for game in reading.games] == [(first[0], 24), ("Revanche", 25)]


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "iso-8859-15"])
def test_any_usual_separator_and_encoding(separator, encoding):
    rows = [["Yam, chez nous; un soir, tard, très tard"], *pair(A, B)]
    assert players_of(read_games(as_csv(rows, separator, encoding), "YAM.TXT", REINES)) == [[A, B]]


def test_an_encoding_may_be_given():
    one = player("Þór", SIMPLE)
    content = as_csv(narrow(one), encoding="cp861")
    assert players_of(read_games(content, "yam.csv", encoding="cp861")) == [[one]]


def test_articles_abbreviated_columns_and_a_lone_large_straight():
    figures = ["Le moins", "Le plus", "Le carré", "Le full", "Grande suite", "Le Yam's"]
    labels = [f"x{face}" for face in range(1, 7)] + figures
    rows = [[label, *row[1:]] for label, row in zip(labels, boxes(A), strict=True)]
    reading = read([["", "Au choix", "Col. montante", "Col. descendante", "Col. sèche"], *rows])
    assert (reading.games[0].players, reading.warnings) == ((NOBODY,), ())
