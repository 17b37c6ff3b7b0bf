"""Roles, questions and choices; and no cell is dropped without a word."""

import datetime
import random

import pytest

from tests.paper.samples import (
    ENGLISH,
    FRENCH,
    HISTORIES,
    SIMPLE,
    as_xlsx,
    boxes,
    grid,
    player,
    proposal,
    said,
    sums,
)
from tests.paper.test_checking import changed
from tests.paper.test_histories import D1, D2, LIKE_TWO, TWO, WIDE, rows
from tests.paper.test_layouts import LAYOUTS, narrow
from tests.paper.test_limits import shuffled
from yam.i18n.roles import REASONS, ROLES
from yam.paper.reading.proposal import COLUMN_ROLES, LINE_ROLES
from yam.paper.reading.words import heading, sum_kind

A = player("Zoé")
S, T = player("Zoé", SIMPLE), player("Léa", SIMPLE)
SAMPLES = [lines for lines, _ in LAYOUTS.values()] + [rows(text) for text in LIKE_TWO.values()] * 2
WORDS = sorted({str(cell) for lines in SAMPLES for line in lines for cell in line if cell is not None})


def totals(found):
    return [{one.name: one.total for one in game.players} for game in found.good_games]


def outcome(found):
    notes = [str(note.error) for group in found.grouped("fault", "question", "warning") for note in group]
    return [(game.game, game.title, game.number) for game in found.games], notes


def left_out(found):
    return {(cell.row, cell.column) for note in found.notes for cell in note.cells}


def headings(found):
    """Words such as Date or Bonus, which only confirm what the cells beside them say."""
    cells = [(block, n, at) for block in found.blocks for n in block.cells for at in block.cells[n]]
    return {
        block.tab.cell(n, at)[1:3]
        for block, n, at in cells
        if (block.lines[n].name == "heading" and block.columns[at].name != "player")
        or heading(block.cells[n][at])
        or sum_kind(block.cells[n][at])
    }


@pytest.mark.slow
def test_every_cell_is_either_used_or_reported_as_left_out():
    """Used is not taken on trust: with another text in that cell, the file must read otherwise."""
    dice, checked = random.Random(15), 0
    for _ in range(70):
        lines = shuffled(dice.choice(SAMPLES), dice, WORDS)
        found = proposal(lines)
        cells = [(n, at) for n, line in found.tabs[0].lines.items() for at in line]
        shown = [
            block.tab.cell(n, at)[1:3] for block in found.blocks for n in block.cells for at in block.cells[n]
        ]
        assert sorted(shown) == cells and left_out(found) <= set(cells)
        used = sorted(set(cells) - left_out(found) - headings(found))
        for row, column in dice.sample(used, min(len(used), 4)):
            other = [list(line) for line in lines]
            other[row - 1][column - 1] = "Intruse"
            again = proposal(other)
            noticed = (row, column) in left_out(again) or outcome(again) != outcome(found)
            assert noticed or any(game.faulty or game.left_out for game in found.games), (lines, row, column)
            checked += 1
    assert checked > 224


@pytest.mark.slow
def test_any_choices_give_a_proposal_that_can_be_worded():
    dice = random.Random(16)
    for _ in range(150):
        lines = shuffled(dice.choice(SAMPLES), dice, WORDS)
        choices = []
        for block in proposal(lines).blocks:
            choices += [(block.place(dice.choice([*block.cells])), dice.choice(LINE_ROLES[block.kind]))]
            choices += [
                (block.place(column=dice.choice([*block.columns])), dice.choice(COLUMN_ROLES[block.kind]))
            ]
            choices += [(block.place(), dice.choice(["games", "totals", "names_down", "rules:yatzy"]))]
        found = proposal(lines, *dice.sample(choices, dice.randint(0, len(choices))))
        for block in found.blocks:
            assert set(block.lines) == set(block.cells) and sorted(block.columns) == block.filled_columns
            for role in (block.role, *block.lines.values(), *block.columns.values()):
                assert role.name in ROLES and role.reason in REASONS
        for group in found.grouped("fault", "question", "warning", "aside"):
            assert not ENGLISH.explain(group[0].error).startswith(group[0].error.code)
            assert FRENCH.explain(group[0].error) != ENGLISH.explain(group[0].error)


def test_each_line_and_column_has_a_role_with_its_reason():
    (block,) = proposal((HISTORIES / "14-summary-lines.csv").read_bytes()).blocks
    assert [role[:2] for role in block.columns.values()] == [
        ("date", "dates"),
        *[("player", "scores")] * 3,
        ("left_out", "remark"),
        ("left_out", "remark"),
        ("left_out", "no_scores"),
    ]
    assert [role.name for role in block.lines.values()] == ["heading", "game", "game", "left_out", "left_out"]
    (block,) = proposal(rows(LIKE_TWO["a mean with a name"])).blocks
    assert block.columns[4].reason == "mean"
    (block,) = proposal([["Noël"], *narrow(S, T), sums("Total", "total", S, T)]).blocks
    assert [role.name for role in block.lines.values()] == ["title", "player", *["box"] * 12, "total"]


@pytest.mark.parametrize(
    ("text", "code", "answer", "games"),
    [
        (f"Date;Zoé;Léa;Ada|{D1};600;700;650", "player_in_doubt", "left_out", [{"Zoé": 600, "Léa": 700}]),
        (WIDE.format(";", ";590", ";603"), "player_in_doubt", "left_out", TWO),
        (
            ";Zoé;Léa|Brest;612;655|Metz;701;648",
            "names_in_doubt",
            "names_down",
            [{"Brest": 612, "Metz": 701}, {"Brest": 655, "Metz": 648}],
        ),
        (f"Date;Nom;Points;Score|{D1};Zoé;100;612|{D1};Léa;150;655", "total_in_doubt", "left_out", TWO[:1]),
        (f"Date;Zoé;Léa|{D1};612;655*", "total_with_remark", "number", TWO[:1]),
        (f"Date;Zoé;Léa|{D1};612;655|{D2};701;648*", "total_with_remark", "left_out", TWO[:1]),
        ("Date;Zoé;Léa|13/04/2124;612;655", "future_date", "no_date", TWO[:1]),
        (
            f"Date;Zoé;Max;Ada|{D1};612;655;600|;;Léa|{D2};701;648;500",
            "heading_in_doubt",
            "heading",
            [{"Zoé": 612, "Max": 655, "Ada": 600}, {"Zoé": 701, "Léa": 648, "Ada": 500}],
        ),
    ],
)
def test_a_doubt_is_a_question_that_her_answer_settles(text, code, answer, games):
    ((note,),) = proposal(rows(text)).grouped("question")
    assert note.error.code == code and answer in note.answers
    answered = proposal(rows(text), (note.place, answer))
    assert (totals(answered), said(answered, "question")) == (games, [])


def test_she_can_change_a_role():
    lines = rows(LIKE_TWO["the best, called Max"])
    assert [game["Max"] for game in totals(proposal(lines, ("D", "player")))] == [655, 701]
    assert totals(proposal(lines, ("yam.csv!3", "left_out"))) == TWO[:1]
    assert totals(proposal(narrow(S, T), ("C", "left_out"))) == [{"Zoé": S.total}]
    assert totals(proposal(changed(grid(A), A11="Foule"), ("11", "box:full"))) == [{"Zoé": A.total}]
    assert totals(proposal([*grid(A), ["Joker", 5, 0, 0, 0]], ("14", "left_out"))) == [{"Zoé": A.total}]


def test_she_can_leave_out_a_tab_or_a_game_take_totals_and_choose_rules():
    six_dice = [*changed(narrow(S, T), B7=36), ["Total", 250, 240]]
    book = as_xlsx({"Un": narrow(S, T), "Six": six_dice, "Liste": rows(LIKE_TWO["a Max line"])})
    choices = ("Un", "left_out"), ("Six", "totals"), ("Liste!A2", "left_out"), ("Liste", "rules:sommes")
    found = proposal(book, *choices)
    assert totals(found) == [{"Zoé": 250, "Léa": 240}, TWO[1]]
    assert [game.rules.name for game in found.good_games] == ["simple", "sommes"]
    assert said(found, "fault", "question") == []


def test_many_faults_of_one_kind_never_hide_another():
    lines = [row for seed in range(170) for row in changed(narrow(player("Zoé", SIMPLE, seed)), B2=7)]
    found = proposal([*lines, *changed(narrow(S), B3="?", B4=4)])
    assert [(group[0].error.code, len(group)) for group in found.grouped("fault")] == [
        ("impossible_score", 171),
        ("not_a_score", 1),
    ]


def test_a_copy_is_left_out_aloud_unless_she_keeps_it():
    lines = [*narrow(S, T), [], *narrow(T, S)]
    assert (len(totals(proposal(lines))), said(proposal(lines), "warning")) == (1, [("copy_left_out", "B16")])
    assert len(totals(proposal(lines, ("yam.csv!B16", "keep")))) == 2
    assert totals(proposal(lines, ("yam.csv!B2", "left_out"))) == []
    other_day = [["2024-01-13"], *narrow(S, T), ["2024-01-14"], *narrow(S, T)]
    assert said(proposal(other_day), "question") == [("copy_in_doubt", "B17")]


def test_a_date_from_the_line_above_is_said_and_can_be_refused():
    lines = rows(f"Date;Zoé;Léa|{D1};612;655|;701;648")
    found = proposal(lines, rules=A.sheet.rules)
    assert (found.games[1].date, said(found, "warning")) == (
        datetime.date(2024, 4, 13),
        [("date_from_above", "B3")],
    )
    assert proposal(lines, ("yam.csv!B3", "no_date")).games[1].date is None


def test_an_absent_players_column_of_zeros_is_left_out_aloud():
    lines = [["", "Zoé", "Max"], *([*line, 0] for line in boxes(S)), ["Total", S.total, 0]]
    assert (totals(proposal(lines)), said(proposal(lines), "warning")) == (
        [{"Zoé": S.total}],
        [("player_left_out", "C1")],
    )
