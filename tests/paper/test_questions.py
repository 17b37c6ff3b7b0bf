"""A guess never adds, drops or changes anything: it proposes the answer to a question."""

import datetime
import random

import pytest

from tests.paper.family import YATZY, family_workbook
from tests.paper.samples import (
    ENGLISH,
    FRENCH,
    HISTORIES,
    REINES,
    SIMPLE,
    as_csv,
    as_xlsx,
    boxes,
    grid,
    player,
    proposal,
    said,
    sums,
    turned,
)
from tests.paper.test_checking import changed
from tests.paper.test_histories import D1, D2, LIKE_TWO, TWO, WIDE, rows
from tests.paper.test_layouts import LAYOUTS, narrow
from tests.paper.test_limits import shuffled
from yam.i18n.roles import REASONS, ROLES
from yam.paper import read_games
from yam.paper.reading.proposal import COLUMN_ROLES, LINE_ROLES
from yam.paper.reading.reader import answer_in_words
from yam.rules import YamError

A = player("Zoé")
S, T = player("Zoé", SIMPLE), player("Léa", SIMPLE)
PAIR = {"Zoé": S.total, "Léa": T.total}
TOTALLED = [*narrow(S, T), sums("Total", "total", S, T)]
LIST = WIDE.format("", "", "")


def totals(found):
    return [{one.name: one.total for one in game.players} for game in found.good_games]


def dates(found):
    return [str(game.date) for game in found.good_games]


def answered(content, code, answer, rules=None):
    """The file has one question, of this kind, and none once it is answered."""
    ((note, *_),) = proposal(content, rules=rules).grouped("question", "fault")
    assert note.error.code == code and answer in note.answers
    found = proposal(content, (note.topic, answer), rules=rules)
    assert said(found, "question", "fault") == []
    return found


@pytest.mark.parametrize(
    ("text", "code", "answer", "games"),
    [
        (WIDE.format(";Max", ";655", ";701"), "player_in_doubt", "left_out", TWO),
        (WIDE.format(";", ";590", ";603"), "player_in_doubt", "left_out", TWO),
        (WIDE.format(";Forme", ";633,5", ";674,5"), "player_in_doubt", "left_out", TWO),
        (WIDE.format(";Score à battre", ";640", ";660"), "player_in_doubt", "left_out", TWO),
        (WIDE.format(";Perdante", ";612", ";648"), "player_in_doubt", "left_out", TWO),
        (f"Date;Zoé;Score de Léa|{D1};612;655|{D2};701;648", "player_in_doubt", "player", TWO),
        (WIDE.format(";Remarque", ";", ";partie annulée"), "game_in_doubt", "left_out", TWO[:1]),
        (
            f"Date;Gagnante;Score|{D1};Léa;655|{D2};Zoé;701",
            "further_table",
            "games",
            [{"Léa": 655}, {"Zoé": 701}],
        ),
        (f"Date;Zoé;Léa|{D1};612 (2e);655 (1re)", "total_with_remark", "number", TWO[:1]),
        (f"Date;Zoé;Léa|{D1};612;655|{D2};environ 701;environ 648", "total_with_remark", "number", TWO),
        (";Zoé;Léa|Brest;612;655|Metz;701;648", "names_in_doubt", "names_across", TWO),
        (f"Date;Zoé;Léa|{D1};612;655*", "total_with_remark", "number", TWO[:1]),
        (f"Date;Zoé;Léa|{D1};612;655|{D2};701;648*", "total_with_remark", "left_out", TWO[:1]),
        (WIDE.format(";Ada", ";malade", ";590"), "did_she_play", "absent", [TWO[0], {**TWO[1], "Ada": 590}]),
        (f"Date;Zoé;Léa|{D1};612;655|{D2};701;?", "did_she_play", "left_out", TWO[:1]),
        ("Joueur;Total|Zoé;612|Ada;forfait|Léa;655", "did_she_play", "absent", TWO[:1]),
        (f"{LIST}|Saison passée;640;610", "game_in_doubt", "left_out", TWO),
        ("Zoé;Léa|612;655|701;648||656;651", "game_in_doubt", "left_out", TWO),
        ("Partie;Zoé;Léa|1;612;655|2;701;648|;656;651", "game_in_doubt", "left_out", TWO),
        (f"Date;Partie;Zoé;Léa|{D1};1;612;655|;2;701;648|;Soirée;656;651", "game_in_doubt", "left_out", TWO),
        (f"{LIST}|2024;656;651", "bad_date", "left_out", TWO),
        (f"{LIST}|27/04/2024;?;?", "did_she_play", "absent", TWO),
        ("Joueur;P1;P2;;Sans Yams|Zoé;612;701;;590|Léa;655;648;;600", "game_in_doubt", "left_out", TWO),
        (f"{D1};Zoé;Léa|1;612;655||{D2};Léa;Zoé|1;648;701", "further_table", "games", TWO),
        (f"{LIST}|;656;651", "date_from_above", "left_out", TWO),
        (f"Date;Note;Zoé;Léa|{D1};;612;655|{D2};;701;648|{D2};;701;648", "near_copy", "left_out", TWO),
        ("Date;Zoé;Léa|24/12/2023;612;655|25/12/2023;612;655", "same_on_another_day", "replace", TWO[:1]),
        (f"Date;Zoé;Léa|{D1};612;655|{D2};70;648", "odd_total", "left_out", TWO[:1]),
        ("Date;Zoé;Léa|13/04/2124;612;655", "future_date", "no_date", TWO[:1]),
        (f"Date;Zoé;Léa|{D1};612;655|31/04/2024;701;648", "bad_date", "no_date", TWO),
        (
            f"Date;Zoé;Léa|{D1};612;655||Date;Nom;Score|{D2};Zoé;701|{D2};Léa;648",
            "further_table",
            "games",
            TWO,
        ),
        (f"Date;Zoé;Léa;;Date;Léa;Zoé|{D1};612;655;;{D2};648;701", "further_table", "games", TWO),
        (f"{LIST}||Classement|Joueur;Points|Zoé;1313|Léa;1303", "further_table", "left_out", TWO),
        ("Moyennes|Année;Zoé;Léa|2022;612;655|2023;701;648", "further_table", "games", TWO),
        (
            f"N°;Date;Nom;Score|1;{D1};Zoé;612|2;{D1};Léa;655|3;{D2};Zoé;701|4;{D2};Léa;648",
            "number_in_doubt",
            "left_out",
            TWO,
        ),
        (
            f"Date;Zoé;Max;Ada|{D1};612;655;600|;;Léa|{D2};701;648;500",
            "heading_in_doubt",
            "heading",
            [{"Zoé": 612, "Max": 655, "Ada": 600}, {"Zoé": 701, "Léa": 648, "Ada": 500}],
        ),
    ],
)
def test_a_doubt_in_a_list_is_one_question_that_her_answer_settles(text, code, answer, games):
    assert totals(answered(rows(text), code, answer, REINES)) == games


@pytest.mark.parametrize(
    ("lines", "code", "answer", "games"),
    [
        (changed(grid(A), A11="Foule"), "unknown_label", "box:full", [{"Zoé": A.total}]),
        (changed(grid(A), A2="Petits"), "unknown_label", "box:1", [{"Zoé": A.total}]),
        ([*grid(A), ["Joker", 5, 0, 0, 0]], "unknown_label", "sum", [{"Zoé": A.total}]),
        ([*narrow(S, T), ["Bonus", 25]], "sum_disagrees", "boxes", [PAIR]),
        (changed(TOTALLED, B14=201), "sum_disagrees", "totals", [{**PAIR, "Zoé": 201}]),
        (changed(narrow(S, T), C13=None), "blanks_struck", "left_out", []),
        ([[*line, "absent" if n == 1 else "Max" if not n else 0] for n, line in enumerate(TOTALLED)],
         "absent_in_doubt", "absent", [PAIR]),
        ([[*line, {0: "Ada", 5: "malade"}.get(n)] for n, line in enumerate(TOTALLED)],
         "absent_in_doubt", "absent", [PAIR]),
        ([["Règles : de mamie"], *TOTALLED], "rules_not_known", "rules:simple", [PAIR]),
        ([*narrow(S, T), [], ["", "Max", "Ada"], *boxes(S, T)], "near_copy", "left_out", [PAIR]),
        ([["2024-01-13"], *TOTALLED, ["2024-01-14"], *TOTALLED], "same_on_another_day", "keep", [PAIR] * 2),
    ],
)  # fmt: skip
def test_a_doubt_in_a_grid_is_one_question_that_her_answer_settles(lines, code, answer, games):
    assert totals(answered(lines, code, answer)) == games


@pytest.mark.parametrize("line", ["Nom;Prénom|Roy;Zoé|Roy;Léa", "Prénom;Nom|Zoé;Roy|Léa;Blanc"])
def test_a_surname_is_not_taken_for_the_player(line):
    heads, zoe, lea = line.split("|")
    found = proposal(rows(f"Date;{heads};Score|{D1};{zoe};612|{D1};{lea};655"), rules=REINES)
    assert (totals(found), said(found, "question", "fault")) == (TWO[:1], [])


def test_each_evening_may_have_a_line_for_each_player_and_a_column_for_each_game():
    evenings = f"{D1};Zoé;612;701;1313|;Léa;655;648;1303|{D2};Zoé;590;;590|;Léa;600;;600"
    found = proposal(rows(f"Date;Joueur;Partie 1;Partie 2;Total|{evenings}"), rules=REINES)
    assert (totals(found), said(found, "question", "fault")) == ([*TWO, {"Zoé": 590, "Léa": 600}], [])
    assert dates(found)[0] == dates(found)[1] != dates(found)[2]


def test_a_column_of_the_highest_points_is_asked_about():
    best = ["Maxi", *(row.possible_points[-1] for row in SIMPLE.rows)]
    lines = [[line[0], most, *line[1:]] for line, most in zip(narrow(S, T), best, strict=True)]
    assert totals(answered(lines, "player_in_doubt", "left_out")) == [PAIR]


def test_a_tab_for_each_player_may_hold_several_games():
    later = [player(name, SIMPLE, 1) for name in PAIR]
    tabs = {
        one.name: [["", "Partie 1", "Partie 2"], *boxes(one, again)]
        for one, again in zip((S, T), later, strict=True)
    }
    found = answered(as_xlsx(tabs), "tabs_are_players", "together")
    assert totals(found) == [PAIR, {one.name: one.total for one in later}]


def test_the_likeliest_row_is_offered_first():
    ((foule,), (miam,)) = proposal(changed(grid(A), A11="Foule", A13="Miam")).grouped("question")
    assert (foule.answers, miam.answers) == (("box:full", "box:yam", "sum"), ("box:yam", "sum"))


def test_a_total_that_agrees_proves_a_sheet_with_blanks_or_a_wrong_subtotal():
    blanks = [[cell or None for cell in line] for line in TOTALLED]
    found = proposal([*blanks[:7], ["Sous-total", 998, 999], *blanks[7:]])
    assert (totals(found), said(found, "question", "fault")) == ([PAIR], [])
    assert said(found, "warning") == [("sum_not_counted", "B8"), ("sum_not_counted", "C8")]


def test_a_sheet_that_is_the_mean_or_the_best_of_the_others_is_a_player():
    found = proposal([["", "Zoé", "Léa", "Max"], *([*line, max(line[1:])] for line in boxes(S, T))])
    assert (list(totals(found)[0]), said(found, "question", "warning")) == (["Zoé", "Léa", "Max"], [])
    found = proposal(rows(f"Date;Zoé;Léa;Ada|{D1};600;700;650|{D2};500;600;550"), rules=REINES)
    assert ([game["Ada"] for game in totals(found)], said(found, "question")) == ([650, 550], [])


def test_she_corrects_a_box_under_a_formula_that_added_up_the_mistake():
    slip = changed(TOTALLED, B6=51, B14=S.total - S.sheet["libre.5"] + 51)
    book = as_xlsx({"Lundi": slip, "Lundi (2)": slip})
    assert said(proposal(book), "fault") == [("impossible_score", "B6")]
    found = proposal(book, ("Lundi!B6", f"value:{S.sheet['libre.5']}"))
    assert (totals(found), said(found, "fault", "question")) == ([PAIR], [])


def test_one_answer_takes_the_totals_of_every_faulty_sheet_and_keeps_the_sound_ones():
    tabs = {name: changed(TOTALLED, B7=36, B14=total) for name, total in (("Un", 250), ("Deux", 260))}
    tabs["Deux"] = changed(tabs["Deux"], B2=6, B3=12, B4=18)
    found = proposal(as_xlsx(tabs), ("faults", "totals"), ("Deux", "keep"))
    assert [game["Zoé"] for game in totals(found)] == [250, 260]
    assert all(game.players[1] == T for game in found.good_games)


def test_a_fault_is_answered_at_the_cell_that_it_names():
    slip = changed(TOTALLED, C7=36)
    assert totals(proposal(slip, ("yam.csv!C7", "totals"))) == [PAIR]
    assert said(proposal(slip, ("yam.csv!C7", "left_out")), "fault") == []


def test_a_tab_whose_name_is_a_number_is_not_taken_for_a_line():
    found = proposal(as_xlsx({"Yam": rows(LIST), "2": narrow(S, T)}), ("2", "left_out"), rules=REINES)
    assert totals(found) == TWO


def test_a_corrected_copy_of_a_tab_is_a_question():
    other = (S.sheet["libre.1"] + 1) % 6
    book = as_xlsx({"Noël": narrow(S, T), "Noël corrigé": changed(narrow(S, T), B2=other)})
    (game,) = answered(book, "near_copy", "replace").good_games
    assert game.players[0].sheet["libre.1"] == other


def test_nothing_is_asked_about_what_is_left_out_anyway():
    doubtful = changed(TOTALLED, B14=201)
    book = as_xlsx({"Un": doubtful, "Copie": doubtful, "Brouillon": changed(grid(A), A11="Foule", B2=9)})
    found = proposal(book, ("Brouillon", "left_out"))
    assert [note.error.details["tab"] for (note,) in found.grouped("question", "fault")] == ["Un"]


def test_one_answer_serves_every_table_of_a_shape():
    years = {str(year): rows(f"Date;Zoé;Léa|13/01/{year};{year - 1400};655|14/02/{year};701;{year - 1390}")
             for year in range(2015, 2021)}  # fmt: skip
    assert len(answered(as_xlsx(years), "further_table", "games", REINES).good_games) == 12


def test_a_recap_gives_its_dates_to_the_grids():
    again = [player(name, SIMPLE, 2) for name in ("Zoé", "Léa")]
    recap = [["Date", "Zoé", "Léa"], [D1, *PAIR.values()], [D2, *(one.total for one in again)]]
    found = proposal(as_xlsx({"Récap": recap, "Un": TOTALLED, "Deux": narrow(*again)}))
    assert (dates(found), said(found, "question")) == (["2024-04-13", "2024-04-20"], [])
    assert all(game.has_boxes for game in found.good_games)


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("Année;Zoé;Léa|2019;612;655|2021;701;648", ["2019-01-01", "2021-01-01"]),
        (";Zoé;Léa|2019;612;655|2019;701;648", ["2019-01-01"] * 2),
        ("Jour;Mois;Année;Zoé;Léa|14;3;2019;612;655|2;avril;2021;701;648", ["2019-03-14", "2021-04-02"]),
        ("Année;Date;Zoé;Léa|2019;14/03;612;655|2021;2 avril;701;648", ["2019-03-14", "2021-04-02"]),
        ("Saison 2019|Date;Zoé;Léa|14/03;612;655|2 avril;701;648", ["2019-03-14", "2019-04-02"]),
        (f"Date;Partie;Zoé;Léa|{D1};1;612;655|;2;701;648", ["2024-04-13"] * 2),
    ],
)
def test_dates_in_pieces_are_kept(text, days):
    found = proposal(rows(text), rules=REINES)
    assert (totals(found), dates(found), said(found, "question")) == (TWO, days, [])


def test_the_order_of_a_date_is_asked_unless_the_file_is_french():
    english = b"Date,Ada,Bea\n01/02/2024,612,655\n"
    assert dates(answered(english, "day_first", "month_first", REINES)) == ["2024-01-02"]
    found = proposal(english.replace(b",", b";"), rules=REINES)
    assert (dates(found), said(found, "question")) == (["2024-02-01"], [])
    assert dates(answered(rows("Date;Zoé|23-03-14;612"), "year_first", "year_last", REINES)) == ["2014-03-23"]


def test_she_sets_a_date():
    assert proposal(TOTALLED, ("yam.csv!B2", "date:2023-12-25")).games[0].date == datetime.date(2023, 12, 25)
    with pytest.raises(YamError, match="unknown_choice"):
        proposal(TOTALLED, ("*", "date:2023-02-30"))


@pytest.mark.parametrize("encoding", ["mac_roman", "cp850"])
def test_a_name_with_signs_is_a_question(encoding):
    content = as_csv(rows("Léa;Anaïs;René|612;655;590"), encoding=encoding)
    found = answered(content, "name_with_signs", f"encoding:{encoding}", REINES)
    assert list(totals(found)[0]) == ["Léa", "Anaïs", "René"]


def test_names_from_anywhere_hold_no_signs():
    names = ["Šárka", "Žofie", "L’Hélène", "Jean-Noël", "Œdipe", "João", "Zoé 🎲", "Ασπασία"]
    assert said(proposal([names, range(600, 608)], rules=REINES), "question") == []


def test_merged_cells_are_read_as_a_person_sees_them():
    tie = [["Date", "Zoé", "Léa", "Ada"], [D1, 612, None, 590], [None, 701, 648, 640]]
    found = proposal(as_xlsx({"Yam": tie}, merged=["B2:C2", "A2:A3"]), rules=REINES)
    assert totals(found) == [{"Zoé": 612, "Léa": 612, "Ada": 590}, {**TWO[1], "Ada": 640}]
    assert (dates(found), said(found, "question")) == (["2024-04-13"] * 2, [])
    found = proposal(as_xlsx({"Yam": [*grid(A), ["Total", A.total]]}, merged=["B14:E14"]))
    assert (totals(found), said(found, "question", "warning")) == ([{"Zoé": A.total}], [])


@pytest.mark.parametrize("kind", ["xls", "ods"])
def test_other_workbooks_show_their_errors_merged_cells_and_hidden_tabs(kind):
    found = proposal((HISTORIES / f"18-error-tie-and-hidden-tab.{kind}").read_bytes(), rules=REINES)
    assert totals(found) == [{"Zoé": 612, "Léa": 612}]
    assert said(found, "fault", "question") == [("impossible_total", "C3"), ("hidden_tab", "A1")]


def test_with_nobody_to_ask_it_says_what_it_assumed():
    (warning,) = read_games(as_csv(changed(TOTALLED, B14=201)), "yam.csv").warnings
    assert ENGLISH.explain(warning).endswith(f"give {S.total}. Which counts? Assumed: Count the boxes.")


def test_she_can_change_a_role_leave_out_take_totals_and_choose_rules():
    lines = rows(WIDE.format(";Max", ";655", ";701"))
    assert [game["Max"] for game in totals(proposal(lines, ("D", "player")))] == [655, 701]
    assert totals(proposal(lines, ("yam.csv!3", "left_out"))) == TWO[:1]
    assert totals(proposal(turned(narrow(S, T)), ("3", "left_out"))) == [{"Zoé": S.total}]
    assert totals(proposal(changed(grid(A), A11="Foule"), ("11", "box:full"))) == [{"Zoé": A.total}]
    six_dice = [*changed(narrow(S, T), B7=36), ["Total", 250, 240]]
    book = as_xlsx({"Un": narrow(S, T), "Six": six_dice, "Liste": rows(LIKE_TWO["a Max line"])})
    choices = ("Un", "left_out"), ("Six", "totals"), ("Liste!A2", "left_out"), ("Liste", "rules:sommes")
    found = proposal(book, *choices, ("Liste", "games"))
    assert totals(found) == [{"Zoé": 250, "Léa": 240}, TWO[1]]
    assert [game.rules.name for game in found.good_games] == ["simple", "sommes"]
    assert said(found, "fault", "question") == []


def test_an_exact_copy_is_left_out_aloud_unless_she_keeps_it():
    lines = [*narrow(S, T), [], *narrow(T, S)]
    assert (totals(proposal(lines)), said(proposal(lines), "warning")) == ([PAIR], [("copy_left_out", "B16")])
    assert totals(proposal(lines, ("yam.csv!B16", "keep"))) == [PAIR] * 2
    assert totals(proposal(lines, ("yam.csv!B2", "left_out"))) == []


@pytest.mark.slow
def test_a_workbook_of_159_tabs_goes_in_right_with_a_few_answers():
    content, games, _ = family_workbook()
    found = proposal(content)
    truth = {"further_table": "games", "totals_in_boxes": "totals", "impossible_score": "totals"}
    truth |= {"absent_in_doubt": "absent", "sum_disagrees": "boxes", "near_copy": "replace"}
    asked = [group[0] for group in found.grouped("question", "fault")]
    answers = {
        note.topic: "left_out" if note.answers[0] == "left_out" else truth[note.error.code] for note in asked
    }
    assert len(found.tabs) == 159 and len(answers) <= 8
    found = proposal(content, *answers.items())
    assert said(found, "question", "fault") == []
    assert sorted(totals(found), key=str) == sorted(games, key=str) and len(games) == 101
    assert {game.rules for game in found.good_games} == {YATZY}


@pytest.mark.slow
def test_any_choices_about_any_file_give_a_proposal_that_can_be_worded():
    samples = [lines for lines, _ in LAYOUTS.values()] + [rows(text) for text in LIKE_TWO.values()] * 2
    words = sorted({str(cell) for lines in samples for line in lines for cell in line if cell is not None})
    dice = random.Random(16)
    for _ in range(120):
        lines, choices = shuffled(dice.choice(samples), dice, words), []
        first = proposal(lines)
        for block in first.blocks:
            line, column = dice.choice([*block.cells]), dice.choice([*block.columns])
            choices += [(block.place(line), dice.choice(LINE_ROLES[block.kind]))]
            choices += [(block.place(column=column), dice.choice(COLUMN_ROLES[block.kind]))]
            choices += [(block.place(), dice.choice(["games", "totals", "names_down", "rules:yatzy"]))]
            choices += [(block.tab.cell(line, column).place, f"value:{dice.choice(words)}")]
        choices += [(one[0].topic, dice.choice(one[0].answers)) for one in first.grouped("fault", "question")]
        found = proposal(lines, *dice.sample(choices, dice.randint(0, len(choices))))
        for block in found.blocks:
            assert set(block.lines) == set(block.cells) and sorted(block.columns) == block.filled_columns
            for role in (block.role, *block.lines.values(), *block.columns.values()):
                assert role.name in ROLES and role.reason in REASONS
        for note, *_ in found.grouped("fault", "question", "warning"):
            for error in (note.error, *map(answer_in_words, note.answers)):
                assert not ENGLISH.explain(error).startswith(error.code)
                assert FRENCH.explain(error) != ENGLISH.explain(error)
