"""Seeded sheets, and files made of rows of cells."""

import csv
import io
import random
from pathlib import Path

import openpyxl
import pytest

from yam.i18n import language
from yam.paper import PaperGame, PaperPlayer, read_games
from yam.paper.reading.choices import Choices
from yam.paper.reading.context import Context
from yam.paper.reading.reader import propose
from yam.rules import Sheet, YamError, built_in_rules, rules_from_dict, rules_to_dict

CASES = Path(__file__).parent / "sheets"
HISTORIES = Path(__file__).parent / "histories"
FRENCH, ENGLISH = language("fr"), language("en")
REINES, SIMPLE = built_in_rules("reines"), built_in_rules("simple")
COLUMNS = ["Libre", "Montée", "Descente", "Sec"]
ODD_NAMES = ["<b>x</b>", "=1+1", 'Zoé;"Z"', "🎲"]


def house(name="Maison", base="reines", **changes):
    return rules_from_dict({**rules_to_dict(built_in_rules(base)), "name": name, **changes})


def largest_rules():
    """Six columns and twenty rows, with labels as long as they may be."""
    rows = rules_to_dict(built_in_rules("yatzy"))["rows"] + rules_to_dict(REINES)["rows"][6:8]
    rows += [
        {"name": f"own{n}", "label": f"Wagon de la mémère {n}", "pattern": "alike", "count": n, "points": 500}
        for n in (2, 3, 4)
    ]
    columns = ["libre", "montee", "descente", "sec", {"name": "annonce", "label": "Annoncée à voix haut"}]
    columns.append({"name": "dure", "order": "up", "sec": True, "label": "Montée sèche"})
    return house("Le grand Yam de toute la famille Dupont", rows=rows, columns=columns)


def player(name, rules=REINES, seed=0):
    dice = random.Random(f"{name}{seed}")
    sheet = Sheet(rules, {box.name: dice.choice(box.row.possible_points) for box in rules.boxes})
    return PaperPlayer(name, sheet, sheet.total)


def lifelike(name, rules, dice):
    """A sheet like those of real games, which have much in common: three of most faces, and most figures."""

    def likely(row):
        if row.face:
            return row.face * dice.choice([1, 2, 2, 3, 3, 3, 4, 4])
        made = row.possible_points[1:]
        made = made[len(made) // 4 :] if row.sign > 0 else made[: len(made) // 2]
        return dice.choice(made) if dice.random() < 0.75 or 0 not in row.possible_points else 0

    sheet = Sheet(rules, {box.name: likely(box.row) for box in rules.boxes})
    return PaperPlayer(name, sheet, sheet.total)


def game(*names, rules=REINES, seed=0, **details):
    return PaperGame(rules, tuple(player(name, rules, seed) for name in names), **details)


def boxes(*players, lang=FRENCH):
    """A line for each row: its label, then each player's columns."""
    rules = players[0].sheet.rules
    return [
        [
            lang.row(row),
            *(one.sheet[f"{column.name}.{row.name}"] for one in players for column in rules.columns),
        ]
        for row in rules.rows
    ]


def sums(label, part, *players):
    return [label, *(getattr(score, part) for one in players for score in one.sheet.columns.values())]


def grid(one):
    return [[one.name, *COLUMNS], *boxes(one)]


def padded(rows):
    width = max(map(len, rows))
    return [[*row, *[None] * (width - len(row))] for row in rows]


def turned(rows):
    return [list(line) for line in zip(*padded(rows), strict=True)]


def beside(left, right, gap=1):
    return [[*a, *[None] * gap, *b] for a, b in zip(padded(left), right, strict=True)]


def as_csv(rows, separator=";", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode(encoding)


def as_xlsx(tabs, merged=()):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
        for cells in merged:
            tab.merge_cells(cells)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def read(rows, *arguments, **options):
    return read_games(as_csv(rows), "yam.csv", *arguments, **options)


def proposal(content, *choices, rules=None):
    content = content if isinstance(content, bytes) else as_csv(content)
    return propose(content, "yam.csv", Context(rules, choices=Choices(choices)))


def said(found, *levels):
    return [
        (note.error.code, note.error.details.get("cell"))
        for group in found.grouped(*levels)
        for note in group
    ]


def players_of(reading):
    return [list(found.players) for found in reading.games]


def totals_of(reading):
    return [{one.name: one.total for one in found.players} for found in reading.games]


def codes(reading):
    for warning in reading.warnings:
        assert "{" not in FRENCH.explain(warning) and not ENGLISH.explain(warning).startswith(warning.code)
    return [(one.details["cause"] if one.code == "assumed" else one).code for one in reading.warnings]


def refusal(content, *arguments, **options):
    with pytest.raises(YamError) as caught:
        read_games(
            content if isinstance(content, bytes) else as_csv(content), "yam.csv", *arguments, **options
        )
    assert not ENGLISH.explain(caught.value).startswith(caught.value.code)
    return caught.value
