import datetime

import pytest

from yam.paper.reading.values import find_date, points
from yam.paper.reading.words import sum_kind, usual_column, usual_row

ROWS = {
    "1": "1|1.0|As|Les 1|les as|Total des 1|Ones|Aces|1s|1's|⚀|Dé 1|As (1)|Un|1 - As|As : total des 1|⚀ 1",
    "6": "SIX|Les six|Somme des 6|Sixes|6.|Face 6|6 (six)",
    "moins": "-|–|−|(-)|Moins|Min|Mini.|Minimum|Minus|Moins (-)|Petite chance|Chance (-)|Chance -|Total min",
    "plus": "+|Plus|MAX|Maxi|Plus (+)|Plus +|Grande chance|Chance (+)|Chance+",
    "carre": "Carré|CARRE|Carre\u0301|Carré (40)|Carré 40 pts|Carré = 40|4 of a kind|Four-of-a-kind|Poker",
    "full": "Full|Full House|full-house :|Full (+30)|Full + 30|Full - 30 pts|Main pleine",
    "petite_suite": "Petite Suite|Pte suite|P. suite|Sm. Straight|Small straight (30)|Suite (petite)",
    "grande_suite": "Gde suite|grande_suite|Lg. Straight",
    "deux_paires": "2 paires|Double paire|Two Pairs",
    "yam": "Yam|Yam's|Yam’s|YAMS !|Yahtzee|Yatzee|Yatzy|5 of a kind",
    None: "Total|Total 1|Somme|Zoé|7|Joker|Bonus Yam|Plus - Moins|Max-Min|+/-|Yam du 12/03/2024|Yam 2024",
}
SUMS = {
    "subtotal": "Sous-total|Ss total|S/Total|Subtotal|Somme|Total I|Total 2|Upper total|Total + bonus",
    "bonus": "Bonus|Prime|Bonus (si ≥ 60)|Bonus si > 62|PRIME 35",
    "difference": "Différence|Diff.|Écart|Plus - Moins|Max-Min|+/-|(+) - (-)|Plus − Moins",
    "total": "Total|TOTAUX|Total général|Grand total|Score final|Total :",
    "remark": "Position|Rang|Classement|Winner",
}


@pytest.mark.parametrize(("meaning", "spellings"), ROWS.items())
def test_rows_in_common_spellings(meaning, spellings):
    assert [text for text in spellings.split("|") if usual_row(text) != meaning] == []


@pytest.mark.parametrize(("kind", "spellings"), SUMS.items())
def test_sums_in_common_spellings(kind, spellings):
    assert [text for text in spellings.split("|") if sum_kind(text) != kind or usual_row(text)] == []


def test_columns_in_common_spellings():
    assert set(map(usual_column, ["MONTEE", "Montante", "↑", "Montée ↑", "Up", "Colonne montée"])) == {
        "montee"
    }


def test_points_in_common_spellings():
    assert set(map(points, ["12", "12,0", "12.00", "1.2E+01", "１２", "12 pts", "+12", "'12", "=2*6"])) == {
        12
    }
    assert set(map(points, ["0", "X", "x", "/", "\\", "-", "—", "--", "×", "barré"])) == {0}
    assert set(map(points, ["1 024", "1\u202f024", "1,024", "1.024"])) == {1024}
    assert set(map(points, ["12,5", "douze", "NaN", "inf", "1e999", "9" * 5000, "=A1", "12/03"])) == {None}


@pytest.mark.parametrize(
    "text",
    [
        "2021-07-14",
        "14/07/21",
        "14.7.2021",
        "le 14 juillet 2021",
        "14 juil. 2021",
        "July 14th, 2021",
        "14-Jul-21",
    ],
)
def test_dates_in_common_spellings(text):
    assert find_date(text).day_first == datetime.date(2021, 7, 14)
