"""Any games, in any shape, come back exactly and with no question. A spoilt cell is put right or named."""

import datetime
import random

import pytest
from openpyxl.utils import get_column_letter

from tests.paper.samples import ENGLISH, FRENCH, as_csv, as_xlsx, lifelike, padded, proposal, turned
from yam.paper import PaperGame, PaperPlayer
from yam.rules import Sheet, built_in_rules

NAMES = [
    "Zoé",
    "Maëlle",
    "Corentin",
    "Ysé",
    "Gaspard",
    "Max",
    "Noël",
    "Anne-Marie",
    "Victoire",
    "Léo",
    "Inès",
    "Papi",
    "Rémi",
    "Éloïse",
]
RULES = [built_in_rules(name) for name in ("reines", "simple", "sommes", "classique", "yatzy", "yamb")]
DATES = ("%d/%m/%Y", "%Y-%m-%d", "%d.%m.%y")


class Score(int):
    """A box or a total, which knows its sheet."""

    def __new__(cls, points, sheet):
        score = super().__new__(cls, points)
        score.sheet = sheet
        return score


def some_games(dice):
    rules, day = dice.choice(RULES), datetime.date(2021, 3, 13)
    regulars = dice.sample(NAMES, dice.choice([2, 3, 3, 4, 6, 12]))
    games = []
    for _ in range(dice.choice([1, 2, 3, 5] if len(rules.columns) > 1 else [1, 2, 5, 14])):
        present = [name for name in regulars if name in regulars[:2] or dice.random() < 0.8]
        players = tuple(lifelike(name, rules, dice) for name in present)
        games.append(PaperGame(rules, players, date=day))
        day += datetime.timedelta(dice.randint(2, 40))
    return games


def boxes_of(one, column):
    rules = one.sheet.rules
    return [Score(one.sheet[f"{column.name}.{row.name}"], one) for row in rules.rows]


def grid(game, lang, players=None):
    """Columns of cells: the labels, then each of each player's."""
    rules, several = game.rules, len(game.rules.columns) > 1
    strips = [[None, *[None] * several, *map(lang.row, rules.rows), "Total"]]
    for one in players or game.players:
        for place, column in enumerate(rules.columns):
            heads = [None if place else one.name, *[lang.column(column)] * several]
            strips.append([*heads, *boxes_of(one, column), Score(one.sheet.columns[column.name].total, one)])
    return turned(strips)


def grids_down(games, lang, day):
    return [line for game in games for line in [[day(game)], *grid(game, lang), []]]


def grids_turned(games, lang, day):
    return [line for game in games for line in [[day(game)], *turned(grid(game, lang)), []]]


def grids_across(games, lang, day):
    parts = [turned([[day(game)], *grid(game, lang)]) for game in games]
    return turned([strip for part in parts for strip in [*part, []]])


def labels_on_the_right(games, lang, day):
    width = max(len(grid(game, lang)[0]) for game in games)
    lines = []
    for game in games:
        lines.append([day(game)])
        lines += [[*line[1:], *[None] * (width - len(line)), line[0]] for line in grid(game, lang)]
    return lines


def a_grid_each(games, lang, day):
    parts = (
        [[day(game)], *(line for one in game.players for line in grid(game, lang, [one]))] for game in games
    )
    return [line for part in parts for line in part]


def a_line_each(games, lang, day):
    rules = games[0].rules
    labels = map(lang.row, rules.rows) if len(rules.columns) == 1 else map(lang.box, rules.boxes)
    lines = [["Date", lang.gettext("Player"), *labels, "Total"]]
    for game in games:
        for one in game.players:
            points = (Score(one.sheet[box.name], one) for box in rules.boxes)
            lines.append([day(game), one.name, *points, Score(one.total, one)])
    return lines


def totals_across(games, lang, day):
    names = list(dict.fromkeys(one.name for game in games for one in game.players))
    totals = [{one.name: Score(one.total, one) for one in game.players} for game in games]
    return [
        ["Date", *names],
        *([day(game), *map(own.get, names)] for game, own in zip(games, totals, strict=True)),
    ]


def totals_down(games, lang, day):
    return turned(totals_across(games, lang, day))


def totals_a_line_each(games, lang, day):
    seats = ([day(game), one.name, Score(one.total, one)] for game in games for one in game.players)
    return [["Date", lang.gettext("Player"), "Score"], *seats]


def totals_in_pairs(games, lang, day):
    most = max(len(game.players) for game in games)
    header = [text for n in range(1, most + 1) for text in (f"Joueur {n}", f"Score {n}")]
    pairs = ([cell for one in game.players for cell in (one.name, Score(one.total, one))] for game in games)
    return [["Date", *header], *([day(game), *own] for game, own in zip(games, pairs, strict=True))]


GRIDS = [grids_down, grids_turned, grids_across, labels_on_the_right, a_grid_each, a_line_each]
TOTALS = [totals_across, totals_down, totals_a_line_each, totals_in_pairs]


def laid_out(shape, dice):
    games, style = some_games(dice), dice.choice(DATES)
    lines = shape(games, dice.choice([FRENCH, ENGLISH]), lambda game: game.date.strftime(style))
    top, left = dice.choice([0, 0, 2]), dice.choice([0, 0, 1])
    return games, padded([*[[]] * top, *([*[None] * left, *line] for line in lines)])


def saved(lines, dice):
    if dice.random() < 0.03:
        return as_xlsx({"Feuil1": [[int(c) if isinstance(c, int) else c for c in line] for line in lines]})
    return as_csv(lines, dice.choice(";,\t"), dice.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))


def outline(games, *, with_boxes):
    def seat(one):
        return PaperPlayer(one.name, one.sheet if with_boxes else Sheet(one.sheet.rules), one.total)

    return [(game.date, {one.name: seat(one) for one in game.players}) for game in games]


def read_back(shape, games, lines, dice):
    """Whether the games came back exactly, and the notes that wait for her."""
    found = proposal(
        saved(lines, dice), rules=games[0].rules if shape in TOTALS or dice.random() < 0.3 else None
    )
    right = outline(found.good_games, with_boxes=True) == outline(games, with_boxes=shape in GRIDS)
    return right, [note.error for group in found.grouped("fault", "question") for note in group]


@pytest.mark.parametrize("shape", GRIDS + TOTALS)
def test_any_games_come_back_exactly_and_with_no_question(shape, seeds=range(8)):
    for seed in seeds:
        dice = random.Random(f"{shape.__name__} {seed}")
        assert read_back(shape, *laid_out(shape, dice), dice) == (True, []), seed


@pytest.mark.parametrize("shape", GRIDS + TOTALS)
def test_with_one_cell_spoilt_they_come_back_right_or_that_cell_is_named(shape, seeds=range(12)):
    for seed in seeds:
        dice = random.Random(f"spoilt {shape.__name__} {seed}")
        games, lines = laid_out(shape, dice)
        scores = {
            (n, at): c for n, line in enumerate(lines) for at, c in enumerate(line) if isinstance(c, Score)
        }
        (row, column), score = dice.choice(list(scores.items()))
        slips = [f"{score}O", f"{score}{score}0", "?", "#REF!", f"{score},5"]
        slips += [None, score + 1, str(score)[::-1]] if shape in GRIDS else [score // 10 or "?"]
        lines[row][column] = slip = dice.choice(slips)
        right, notes = read_back(shape, games, lines, dice)
        # A box that dice could score is caught by its sheet's total, which is then the cell named.
        suspects = [(row, column)]
        if shape in GRIDS and (slip is None or str(slip).isdigit()):
            suspects = [place for place, other in scores.items() if other.sheet is score.sheet]
        named = {(one.details.get("cell")) for one in notes}
        assert (right and not notes) or named & {address(*place) for place in suspects}, (seed, slip, notes)


def address(row, column):
    return f"{get_column_letter(column + 1)}{row + 1}"
