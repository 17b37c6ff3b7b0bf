"""A workbook of 159 tabs, like one that a family kept for years."""

import random

from tests.paper.samples import as_xlsx, boxes, player, sums
from yam.rules import built_in_rules

YATZY = built_in_rules("yatzy")
NAMES = ("Maëlle", "Corentin", "Ysé")
TABS = {"grid": 62, "absent": 14, "two boxes": 9, "six dice": 3, "blank": 8, "copy": 60, "totals": 3}


def _grid(players):
    """Its Bonus line holds the subtotal and the bonus together."""
    lines = boxes(*players)
    tops = [score.upper + score.bonus for one in players for score in one.sheet.columns.values()]
    header = ["", *(one.name for one in players)]
    return [
        header,
        *lines[:6],
        sums("Somme", "upper", *players),
        ["Bonus", *tops],
        *lines[6:],
        sums("Total", "total", *players),
    ]


def _tab(kind, number, dice):
    """Its rows, and the totals of its games."""
    players = [player(name, YATZY, number) for name in NAMES]
    rows, totals = _grid(players), {one.name: one.total for one in players}
    if kind == "absent":
        del totals[NAMES[1]]
        for row in rows[1:]:
            row[2] = 0
    elif kind in ("two boxes", "blank"):
        for row in rows[1:]:
            row[1:] = [0 if row[0] in ("Somme", "Bonus", "Total") else None] * 3
        if kind == "blank":
            return (rows if number % 2 else []), []
        tops, bottoms = ([dice.randint(*ends) for _ in NAMES] for ends in ((40, 62), (90, 200)))
        totals = {name: top + bottom for name, top, bottom in zip(NAMES, tops, bottoms, strict=True)}
        rows[1][1:] = rows[7][1:] = rows[8][1:] = tops
        rows[9][1:], rows[-1][1:] = bottoms, totals.values()
    elif kind == "six dice":
        rows[6][1], rows[-3][2] = 36, 33
        return rows, []
    elif kind == "totals":
        games = [[dice.randint(150, 320) for _ in NAMES] for _ in range(5)]
        rows = [["", *NAMES], *([n, *game] for n, game in enumerate(games, 1)), ["Max", *map(max, *games)]]
        return rows, [dict(zip(NAMES, game, strict=True)) for game in games]
    return rows, [totals]


def family_workbook():
    """The file, the totals of the games that it truly holds, and the tabs of each kind."""
    dice = random.Random(159)
    kinds = [kind for kind, count in TABS.items() for _ in range(count)][1:]
    dice.shuffle(kinds)
    tabs, games, names = {}, [], {kind: [] for kind in TABS}
    for number, kind in enumerate(["grid", *kinds], 1):
        names[kind].append(name := f"Feuil{number}")
        tabs[name], own = (
            (tabs[dice.choice(names["grid"])], []) if kind == "copy" else _tab(kind, number, dice)
        )
        games += own
    return as_xlsx(tabs), games, names
