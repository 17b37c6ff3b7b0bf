import csv
import datetime
import io
from dataclasses import replace

import openpyxl
import pytest

from tests.paper.samples import (
    CASES,
    ENGLISH,
    FRENCH,
    ODD_NAMES,
    REINES,
    as_csv,
    boxes,
    codes,
    game,
    house,
    largest_rules,
    player,
    totals_of,
)  # fmt: skip
from yam.paper import PaperGame, PaperPlayer, read_games, write_csv, write_xlsx
from yam.paper.model import model_xlsx
from yam.rules import BUILT_IN_RULES, Sheet, built_in_rules, rules_to_dict

DAY = datetime.date(2024, 2, 1)
TWIN_LABELS = [{**row, "label": "Case"} for row in rules_to_dict(REINES)["rows"]]
GAMES = (
    game(*ODD_NAMES, title="=HYPERLINK(1)", date=DAY),
    game("007", "-", "'+1", "@a", "Total", "_x0041_", "VRAI", "1/2", date=DAY),
    game("Max", "Chance", "Yam", "Full", "", "<r>&</r>", "a\uffffb"),
    *(game("Zoé", "Inès", rules=built_in_rules(name), title="Noël, enfin") for name in BUILT_IN_RULES),
    game("Zoé", rules=house(bonus=False)),
    game("Zoé", rules=house(bonus={"points": 50, "threshold": 50})),
    game("Zoé", rules=house("reines", bonus=False)),
    game("Zoé", rules=house("=Maison", rows=TWIN_LABELS)),
    game("Zoé", rules=largest_rules()),
    PaperGame(REINES, (PaperPlayer("Zoé", Sheet(REINES), 591), PaperPlayer("Léa", Sheet(REINES), -5))),
    *[game("Zoé", "Inès", date=DAY)] * 2,
    PaperGame(REINES, (player("Zoé"), replace(player("Reine"), bot="queen")), hinted=True),
)


@pytest.mark.slow
@pytest.mark.parametrize("write", [write_csv, write_xlsx])
@pytest.mark.parametrize("lang", [FRENCH, ENGLISH])
def test_games_read_back_whole(write, lang):
    reading = read_games(write(GAMES, lang), "export")
    assert (reading.games, codes(reading)) == (GAMES, [])


def test_the_csv_is_what_a_french_excel_expects_and_holds_no_formula():
    content = write_csv(GAMES, FRENCH)
    assert content.startswith(
        "\ufeffPartie;Date;Titre;Règles;Joueur;Total;Rang;Robot;Avec conseils;Libre · 1;".encode()
    )
    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=";"))
    assert [row[4] for row in rows[1:5]] == ["<b>x</b>", "'=1+1", 'Zoé;"Z"', "🎲"]
    assert {cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))} == {"-5"}


def test_the_workbook_holds_names_as_text_and_dates_as_dates():
    tab = openpyxl.load_workbook(io.BytesIO(write_xlsx(GAMES[:1], FRENCH)))["Parties"]
    assert [(cell.value, cell.data_type) for cell in tab["E"][1:]] == [(name, "s") for name in ODD_NAMES]
    assert (tab["B2"].value.date(), tab["F2"].value) == (DAY, GAMES[0].players[0].total)


def test_an_export_still_reads_once_sorted_by_player():
    header, *rows = csv.reader(io.StringIO(write_csv(GAMES, FRENCH).decode("utf-8-sig")), delimiter=";")
    reading = read_games(as_csv([header, *sorted(rows, key=lambda row: row[4])]), "sorted.csv")

    def outlines(games):
        return sorted(sorted((one.name, one.total) for one in found.players) for found in games)

    assert outlines(reading.games) == outlines(GAMES)


@pytest.mark.parametrize(("rules", "lang"), [(REINES, FRENCH), (built_in_rules("yatzy"), ENGLISH)])
def test_the_model_file_reads_once_filled_in(rules, lang):
    one, file = player("Zoé", rules), io.BytesIO()
    book = openpyxl.load_workbook(io.BytesIO(model_xlsx(rules, lang)))
    totals, sheet = book.worksheets
    totals["C2"], totals["D2"] = "Zoé", "Léa"
    totals.append([DAY, "Noël", 250, 260])
    sheet["B1"], sheet["B2"], sheet["B4"] = "Pâques", DAY, "Zoé"
    for row, line in enumerate(boxes(one), sheet.max_row - len(rules.rows) + 1):
        for column, points in enumerate(line[1:], 2):
            sheet.cell(row, column, points)
    book.save(file)
    reading = read_games(file.getvalue(), "model.xlsx")
    assert totals_of(reading) == [{"Zoé": 250, "Léa": 260}, {"Zoé": one.total}]
    assert [(found.title, found.date, found.rules) for found in reading.games] == [
        ("Noël", DAY, rules),
        ("Pâques", DAY, rules),
    ]
    assert codes(reading) == ["further_table"]


def test_the_sheet_of_a_player_who_left_reads_back_as_its_total():
    begun = Sheet(REINES, {"libre.6": 24})
    left = replace(GAMES[0], players=(player("Zoé"), PaperPlayer("Léa", begun, 24)))
    reading = read_games(write_csv([left], FRENCH), "export.csv")
    assert (totals_of(reading)[0]["Léa"], codes(reading)) == (24, ["total_kept_alone"])


def test_a_released_export_keeps_its_bots_and_hints():
    games = read_games((CASES.parents[1] / "formats/3/export.csv").read_bytes(), "export.csv").games
    assert [(found.hinted, [one.bot for one in found.players]) for found in games] == [
        (False, [None, "queen"]),
        (True, [None]),
    ]
