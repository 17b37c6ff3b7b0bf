"""What is refused, what is only said, and which rules are taken."""

import pytest

from tests.paper.samples import (
    CASES,
    COLUMNS,
    ENGLISH,
    FRENCH,
    REINES,
    SIMPLE,
    as_csv,
    as_xlsx,
    boxes,
    codes,
    grid,
    house,
    largest_rules,
    player,
    players_of,
    read,
    refusal,
    sums,
    totals_of,
    turned,
)  # fmt: skip
from yam.paper import read_games, read_sheet
from yam.rules import BUILT_IN_RULES, YamError, built_in_rules, rules_to_dict

A = player("Zoé")


def changed(rows, **cells):
    rows = [list(row) for row in rows]
    for address, value in cells.items():
        rows[int(address[1:]) - 1][ord(address[0]) - ord("A")] = value
    return rows


def typed(one, lang=FRENCH):
    return [[one.name, *map(lang.column, one.sheet.rules.columns)], *boxes(one, lang=lang)]


def test_an_impossible_score_is_refused_by_tab_cell_and_value():
    error = refusal((CASES / "impossible-score.csv").read_bytes())
    assert (error.code, error.details["cell"], error.details["value"]) == ("impossible_score", "C5", "13")
    error = refusal(as_xlsx({"Bon": grid(A), "Pâques": turned(changed(grid(A), E11=31))}))
    assert ENGLISH.explain(error).startswith("Pâques, cell K5: no dice can score “31” in Sec · Full house")


@pytest.mark.parametrize(
    ("rows", "code", "cell"),
    [
        (changed(grid(A), B8="X"), "impossible_score", "B8"),
        (changed(grid(A), B3="-2"), "impossible_score", "B3"),
        (changed(grid(A), B3="2,5"), "not_a_score", "B3"),
        (changed(grid(A), B3="?"), "not_a_score", "B3"),
        (changed(grid(A), B3="=H3*2"), "unsaved_formula", "B3"),
        (changed(grid(A), C9=None), "blank_box", "C9"),
        ([*grid(A), ["Bonus Yam", 100]], "row_not_in_rules", "A14"),
        ([*grid(A), ["Brelan", 20, 0, 0, 0]], "row_not_in_rules", "A14"),
        (changed(grid(A), A5=3), "label_twice", "A5"),
        (changed(grid(A), A12="Full"), "label_twice", "A12"),
        (grid(A)[:-1], "rows_missing", "A2"),
        ([row[:4] for row in grid(A)], "columns_missing", "B1"),
        (changed(grid(A), E1="Milieu"), "column_not_in_rules", "E1"),
    ],
)
def test_a_fault_is_refused_at_its_cell(rows, code, cell):
    error = refusal(rows)
    assert (error.code, error.details["cell"]) == (code, cell)


def test_rules_that_are_given_are_not_second_guessed():
    assert refusal(grid(A), built_in_rules("sommes")).code == "impossible_score"
    assert refusal(grid(A), SIMPLE).code == "column_not_in_rules"
    assert refusal([["", "Zoé"], *boxes(player("Zoé", SIMPLE))], REINES).code == "columns_missing"


def test_the_last_total_must_be_the_whole_column():
    assert codes(read([*grid(A), sums("Total", "upper", A)])) == ["sum_disagrees"] * 4
    assert codes(read([*grid(A), sums("Total", "upper", A), sums("Total", "total", A)])) == []


def test_warnings_stop_at_a_hundred_and_count_the_rest():
    reading = read([*grid(A), *[["Bonus", 999, 999, 999, 999]] * 30])
    assert (len(reading.warnings), reading.warnings[-1].details) == (101, {"count": 20})


def test_a_blank_box_is_struck_with_a_warning():
    reading = read(changed(grid(A), C2=None, D13=None))
    assert reading.games[0].players[0].sheet == {**A.sheet, "montee.1": 0, "descente.yam": 0}
    assert (codes(reading), reading.warnings[0].details["cause"].details["cells"]) == (
        ["blanks_struck"],
        ["C2", "D13"],
    )


def test_an_unfinished_sheet_can_be_added_up_on_request():
    reading = read(changed(grid(A), B8=None), unfinished=True)
    assert (reading.games[0].players[0].sheet, codes(reading)) == (
        A.sheet.erase("libre.moins"),
        ["unfinished_sheet"],
    )


def test_formulas_with_no_saved_value_are_worked_out_or_ignored():
    rows = changed(grid(A), B7="=3*6", B8="=-13", B9="=10+2*6")
    rows[7][1] = -13
    reading = read_games(as_xlsx({"Yam": [*rows, ["Total", "=SUM(B2:B13)", "=SUM(C2:C13)"]]}), "yam.xlsx")
    assert reading.games[0].players[0].sheet == {
        **A.sheet,
        "libre.6": 18,
        "libre.moins": 13,
        "libre.plus": 22,
    }
    assert codes(reading) == []


def test_a_named_player_with_no_points_is_left_out_aloud():
    reading = read([["", "Zoé", "", "", "", "Léa"], ["", *COLUMNS * 2], *boxes(A)])
    assert (players_of(reading), codes(reading)) == ([[A]], ["player_left_out"])


def test_a_player_with_a_total_and_no_boxes_keeps_her_total():
    one = player("Zoé", SIMPLE)
    reading = read([["", "Zoé", "Inès", "Léa"], *boxes(one), ["Total", one.total, 180]])
    assert (totals_of(reading), codes(reading)) == ([{"Zoé": one.total, "Inès": 180}], ["player_left_out"])


@pytest.mark.parametrize("lang", [FRENCH, ENGLISH])
@pytest.mark.parametrize("name", BUILT_IN_RULES)
def test_built_in_rules_are_recognised(name, lang):
    one = player("Zoé", built_in_rules({"complexe": "reines", "americain": "classique"}.get(name, name)))
    reading = read(typed(player("Zoé", built_in_rules(name)), lang))
    assert reading.games[0].rules == one.sheet.rules
    assert (players_of(reading), codes(reading)) == ([[one]], [])


def test_a_sheet_may_name_its_rules():
    assert read([["Règles : Complexe"], *grid(A)]).games[0].rules.name == "complexe"
    assert codes(read([["Règles", "de mamie"], *grid(A)])) == ["rules_not_known"]


def test_house_rules_are_recognised_by_their_own_labels():
    one = player("Zoé", largest_rules())
    assert players_of(read(typed(one), house_rules=[house(), one.sheet.rules])) == [[one]]
    assert refusal(typed(one)).code == "column_not_in_rules"


def test_house_rules_of_faces_alone_are_read():
    one = player("Zoé", house(base="simple", rows=rules_to_dict(SIMPLE)["rows"][:6]))
    assert players_of(read([["", "Zoé"], *boxes(one)], one.sheet.rules)) == [[one]]


def test_typed_totals_tell_rules_apart_and_a_doubt_is_said():
    generous = house(bonus={"points": 50, "threshold": 10})
    one = player("Zoé", generous)
    reading = read([*grid(one), sums("Total", "total", one)], house_rules=[generous])
    assert (reading.games[0].rules, codes(reading)) == (generous, [])
    reading = read(grid(one), house_rules=[generous])
    assert (reading.games[0].rules, codes(reading)) == (REINES, ["rules_in_doubt"])


@pytest.mark.parametrize(
    ("dates", "read_as", "said"),
    [
        (["01/02/2024", "03/02/2024"], ["2024-02-01", "2024-02-03"], []),
        (
            ["01/02/2024", "13/02/2024", "02/14/2024"],
            ["2024-02-01", "2024-02-13", "2024-02-14"],
            ["day_first"],
        ),
        (["01/02/2024", "13/02/2024"], ["2024-02-01", "2024-02-13"], []),
        (["01/02/2024", "02/13/2024"], ["2024-01-02", "2024-02-13"], []),
        (["24-01-13", "24-02-03"], ["2024-01-13", "2024-02-03"], ["year_first"]),
        (["24-01-13", "25-12-99"], ["2013-01-24", "1999-12-25"], []),
        (["31/02/2024"], ["None"], ["bad_date"]),
    ],
)
def test_an_ambiguous_date_follows_the_others_or_is_said(dates, read_as, said):
    reading = read([row for date in dates for row in [[date], *grid(player("Zoé", seed=date))]])
    assert ([str(game.date) for game in reading.games], codes(reading)) == (read_as, said)


def test_a_sheet_in_mid_game_keeps_its_blanks_open():
    empty = [["", *COLUMNS], *([row[0], None, None, None, None] for row in boxes(A))]
    assert read_sheet(as_csv(empty), "a.csv", REINES) == ({}, ())
    begun = as_csv(changed(empty, B4=9, C13="X", D2=3))
    assert read_sheet(begun, "a.csv", REINES) == ({"libre.3": 9, "montee.yam": 0, "descente.1": 3}, ())
    with pytest.raises(YamError, match=r"bad_cell.*D3.*out_of_order"):
        read_sheet(as_csv(changed(empty, D3=4)), "a.csv", REINES)


@pytest.mark.parametrize(
    ("text", "written"),
    [
        (";Libre\n1;3\nCarré;40\n", {"libre.1": 3, "libre.carre": 40}),
        (";Descente;Sec\n1;2;1\n2;;4\n", {"descente.1": 2, "sec.1": 1, "sec.2": 4}),
    ],
)
def test_a_sheet_in_mid_game_may_show_only_what_is_written(text, written):
    assert read_sheet(text.encode(), "a.csv", REINES) == (written, ())


def test_one_sheet_among_several_is_chosen_by_name():
    content = (CASES / "french-excel.csv").read_bytes()
    assert read_sheet(content, "a.csv", REINES, "helene")[0].total == 585
    with pytest.raises(YamError, match=r"not_one_sheet.*Inès"):
        read_sheet(content, "a.csv", REINES)
