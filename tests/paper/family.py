"""A workbook of 159 tabs and 101 games, like one that a family kept for years."""

import random

from tests.paper.samples import as_xlsx, boxes, lifelike, sums
from yam.rules import built_in_rules

YATZY = built_in_rules("yatzy")
NAMES = ("Maëlle", "Corentin", "Ysé", "Gaspard")
CHANCE = 3 + [row.name for row in YATZY.rows].index("chance")
"""Its place in a tab, after the names and two lines of sums."""
TABS = {
    "grid": 58,
    "absent": 12,
    "absent in words": 3,
    "two boxes": 9,
    "six dice": 3,
    "wrong total": 4,
    "corrected": 2,
    "totals": 2,
    "blank": 8,
    "copy": 54,
}
"""A corrected grid takes two tabs, and two more hold statistics."""


def _grid(players):
    """Its Bonus line holds the subtotal and the bonus together."""
    lines = boxes(*players)
    tops = [score.upper + score.bonus for one in players for score in one.sheet.columns.values()]
    header = ["Combinaisons", *(one.name for one in players)]
    totals = sums("Total", "total", *players)
    return [header, *lines[:6], sums("Somme", "upper", *players), ["Bonus", *tops], *lines[6:], totals]


def _tab(kind, dice):
    """Its rows, and the totals of its games."""
    names = NAMES[: dice.choice([3, 4])]
    players = [lifelike(name, YATZY, dice) for name in names]
    rows, totals = _grid(players), {one.name: one.total for one in players}
    if kind.startswith("absent"):
        del totals[names[1]]
        for row in rows[1:]:
            row[2] = 0 if kind == "absent" or row[0] in ("Somme", "Bonus", "Total") else None
        rows[1][2] = 0 if kind == "absent" else dice.choice(["absent", "malade"])
    elif kind in ("two boxes", "blank"):
        for row in rows[1:]:
            row[1:] = [0 if row[0] in ("Somme", "Bonus", "Total") else None] * len(names)
        if kind == "blank":
            return dice.choice([rows, []]), []
        tops, bottoms = ([dice.randint(*ends) for _ in names] for ends in ((40, 62), (90, 200)))
        totals = {name: top + bottom for name, top, bottom in zip(names, tops, bottoms, strict=True)}
        rows[1][1:] = rows[7][1:] = rows[8][1:] = tops
        rows[9][1:], rows[-1][1:] = bottoms, totals.values()
    elif kind == "six dice":
        rows[-1][1] = totals[names[0]] = totals[names[0]] - rows[6][1] + 36
        rows[6][1] = 36
    elif kind == "wrong total":
        rows[-1][2] += 10
    elif kind == "totals":
        games = [[dice.randint(150, 320) for _ in names] for _ in range(5)]
        rows = [["", *names], *([n, *game] for n, game in enumerate(games, 1)), ["Max", *map(max, *games)]]
        return rows, [dict(zip(names, game, strict=True)) for game in games]
    return rows, [totals]


def _statistics(games):
    scores = {name: [game[name] for game in games if name in game] for name in NAMES}
    by_player = [
        [name, len(own), round(sum(own) / len(own)), max(own), min(own)] for name, own in scores.items()
    ]
    by_month = [[f"M{n}", *(sum(own[n::4]) // len(own[n::4]) for own in scores.values())] for n in range(4)]
    return {
        "Stats": [["Joueur", "Parties", "Moyenne", "Maxi", "Mini"], *by_player],
        "Forme du moment": [["Moyennes"], ["", *NAMES], *by_month],
    }


def family_workbook(seed=159):
    """The file, the totals of the games that it truly holds, and the tabs of each kind."""
    dice = random.Random(seed)
    kinds = [kind for kind, count in TABS.items() for _ in range(count)][1:]
    dice.shuffle(kinds)
    tabs, games, names = {}, [], {kind: [] for kind in TABS}
    for number, kind in enumerate(["grid", *kinds], 1):
        names[kind].append(name := f"Feuil{number}")
        if kind == "copy":
            originals = [one for other in TABS if other not in ("corrected", "copy") for one in names[other]]
            tabs[name] = tabs[dice.choice(originals)]
            continue
        tabs[name], own = _tab(kind, dice)
        games += own
        if kind == "corrected":
            tabs[f"{name} corrigée"] = tabs[name]
            tabs[name] = [list(row) for row in tabs[name]]
            slip = 1 if tabs[name][CHANCE][1] < 30 else -1
            tabs[name][CHANCE][1] += slip
            tabs[name][-1][1] += slip
    return as_xlsx(tabs | _statistics(games)), games, names
