import datetime
import io
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf import PdfReader

from tests.paper.samples import ENGLISH, FRENCH, ODD_NAMES, REINES, SIMPLE, game, house, largest_rules
from yam.paper import PAPERS, PaperGame, PaperPlayer, blank_pdf, game_pdf, most_grids
from yam.paper.printing.pen import printable
from yam.rules import BUILT_IN_RULES, Sheet, YamError, built_in_rules, rules_to_dict

POINTS_PER_MM = 72 / 25.4
ONE_ROW = house(base="simple", bonus=False, rows=rules_to_dict(SIMPLE)["rows"][-1:])


def pages(pdf):
    return PdfReader(io.BytesIO(pdf)).pages


def texts(pdf):
    return [page.extract_text() for page in pages(pdf)]


def operands(page, *operators):
    return [values for values, operator in page.get_contents().operations if operator in operators]


def assert_within_margins(page):
    margin, (width, height) = 9.9 * POINTS_PER_MM, page.mediabox[2:]
    points = [values[-2:] for values in operands(page, b"m", b"l", b"Tm")]
    assert all(margin < x < width - margin and margin < y < height - margin for x, y in points)


def test_the_usual_sheet_is_one_a4_page_of_four_grids_in_black_lines():
    (page,) = pages(blank_pdf(REINES, FRENCH))
    assert [round(side / POINTS_PER_MM) for side in page.mediabox[2:]] == [210, 297]
    text = page.extract_text()
    for words in (
        "Libre",
        "Montée",
        "Descente",
        "Sous-total",
        "Bonus",
        "Différence",
        "Total général",
        "40",
        "60",
    ):
        assert text.count(words) == 4
    assert "triche officielle" in text
    assert not page.images
    assert not operands(page, b"rg", b"RG", b"g", b"G", b"k", b"K")


def test_only_rules_with_the_cheat_mark_it():
    assert "cheat" not in texts(blank_pdf(built_in_rules("complexe"), ENGLISH))[0]


def test_reminders_say_what_a_figure_scores():
    (text,) = texts(blank_pdf(built_in_rules("sommes"), ENGLISH))
    assert "20 + sum" in text and "40 + 4 dice" in text


@pytest.mark.slow
@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(
    "rules", [*map(built_in_rules, BUILT_IN_RULES), largest_rules(), ONE_ROW], ids=lambda rules: rules.name
)
def test_the_fullest_page_of_any_rules_stays_within_the_margins(rules, paper):
    grids = most_grids(rules, paper, summary=True)
    (page,) = pages(blank_pdf(rules, FRENCH, paper=paper, grids=grids, names=["Zoé"], summary=True))
    text = page.extract_text()
    assert text.count("Zoé") == grids
    assert "UN TOUR" in text
    assert_within_margins(page)


def test_names_come_again_for_each_game_and_run_on_to_further_pages():
    assert [
        text.count("Zoé") for text in texts(blank_pdf(REINES, FRENCH, names=["Zoé", "Léa"], pages=2))
    ] == [2, 2]
    first, second = texts(blank_pdf(REINES, FRENCH, names=["Zoé", "Léa", "Inès"], grids=2))
    assert "Zoé" in first and "Léa" in first and "Inès" in second and "Nom" in second


@pytest.mark.parametrize(
    "options",
    [
        {"grids": 0},
        {"grids": 7},
        {"pages": 51},
        {"paper": "a3"},
        {"names": ["A"] * 25},
        {"names": ["A" * 41]},
    ],
)
def test_options_out_of_range_are_refused(options):
    with pytest.raises(YamError, match=r"bad_(number|choice|list|name)"):
        blank_pdf(REINES, FRENCH, **options)


def test_a_finished_game_prints_every_box_with_totals_ranks_and_date():
    played = game(*ODD_NAMES, "Léa", date=datetime.date(2024, 3, 12))
    first, second = texts(game_pdf(played, FRENCH))
    assert all(name in first for name in ODD_NAMES[:3]) and "12 mars 2024" in first
    lea = played.players[-1]
    fulls = [str(lea.sheet[f"{column.name}.full"]) for column in REINES.columns]
    assert " ".join(["Full", *fulls]) in " ".join(second.split())
    rank = 1 + sum(one.total > lea.total for one in played.players)
    assert str(lea.total) in second and f"n° {rank}" in second.replace("\xa0", " ")


def test_a_rank_stands_just_before_its_own_name():
    played = game("Zoé", "Léa")
    text = " ".join(texts(game_pdf(played, FRENCH))[0].replace("♛", "").split())
    first, second = sorted(played.players, key=lambda one: -one.total)
    assert f"n° 1 {first.name}" in text and f"n° 2 {second.name}" in text


def test_a_game_with_hints_says_so():
    assert "Avec conseils" in texts(game_pdf(game("Zoé", hinted=True), FRENCH))[0]
    assert "conseils" not in texts(game_pdf(game("Zoé"), FRENCH))[0]


def test_totals_alone_and_unfinished_sheets_print_too():
    for rules in (REINES, SIMPLE):
        begun = PaperPlayer("Léa", Sheet(rules, {"libre.6": 24}), 24)
        kept = PaperGame(rules, (PaperPlayer("Zoé", Sheet(rules), 287), begun))
        (text,) = texts(game_pdf(kept, ENGLISH))
        assert "287" in text and "24" in text and "No." not in text


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Łukasz Œ ♥", "Łukasz Œ ♥"),
        ("Nguyễn Наталья Σοφία", "Nguyễn Наталья Σοφία"),
        ("민준李", "???"),
        ("Zoé🦄", "Zoé"),
        ("🦄", "[unicorn face]"),
        ("🎲", "⚄"),
        ("محمد", "????"),
    ],
)
def test_names_print_as_well_as_the_font_allows(name, shown):
    assert printable(name) == shown
    assert "■" not in texts(blank_pdf(SIMPLE, FRENCH, names=[name], grids=1))[0]


@pytest.mark.slow
@settings(max_examples=25)
@given(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="■"), max_size=40))
def test_no_text_breaks_the_page(name):
    played = game(name, rules=ONE_ROW)
    assert "■" not in texts(game_pdf(replace(played, title=name), FRENCH))[0]


@pytest.mark.slow
def test_the_heavy_libraries_load_only_when_needed():
    code = "import sys, yam.paper; print({'reportlab', 'xlsxwriter', 'python_calamine'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
