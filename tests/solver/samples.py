"""Rule sets, positions and games for the solver's tests."""

import random

from yam.rules import Sheet, Solitaire, hold_for, roll, rules_from_dict
from yam.solver import Announce, Keep, Write, choose
from yam.table import Command, Game, Settings

FIGURES = [
    {"pattern": "any", "add": "sum"},
    {"pattern": "any", "points": 7},
    {"pattern": "alike", "count": 2, "add": "matched"},
    {"pattern": "alike", "count": 3, "points": 10, "add": "sum"},
    {"pattern": "alike", "count": 4, "points": 40, "add": "matched"},
    {"pattern": "alike", "count": 5, "points": 500},
    {"pattern": "two_pairs", "add": "matched"},
    {"pattern": "two_pairs", "points": 15},
    {"pattern": "full", "points": 30},
    {"pattern": "full", "five_alike": True, "add": "sum"},
    {"pattern": "straight", "count": 3, "add": "matched"},
    {"pattern": "straight", "count": 4, "start": 2, "points": 25},
    {"pattern": "straight", "count": 5, "points": 20},
    {"pattern": "straight", "count": 2, "points": 5},
]
FACE_ROWS = [{"name": str(face), "pattern": "face", "face": face} for face in range(1, 7)]
FIGURE_ROWS = [{"name": f"figure_{at}", **figure} for at, figure in enumerate(FIGURES)]


def house(base="reines", **changes):
    return rules_from_dict({"name": "house", "base": base, **changes})


def largest_rules(columns=6, rows=20):
    names = [{"name": f"column_{at}", "sec": at % 2 == 1} for at in range(columns)]
    return house("sommes", columns=names, rows=(FACE_ROWS + FIGURE_ROWS)[:rows])


def random_rules(source, most_columns=4, most_figures=3):
    """Any shape that a rule file allows, rows in any order."""
    faces = source.sample(FACE_ROWS, source.randint(0, 3))
    rows = faces + source.sample(FIGURE_ROWS, source.randint(0 if faces else 1, most_figures))
    if source.random() < 0.5:
        rows += [
            {"name": side, "pattern": "any", "add": "sum", "difference": side} for side in ("plus", "minus")
        ]
    source.shuffle(rows)
    columns = [
        {"name": f"c{at}", "order": source.choice(["any", "any", "up", "down"]), "sec": source.random() < 0.5}
        for at in range(source.randint(1, most_columns))
    ]
    sec_boxes = [f"{column['name']}.{row['name']}" for column in columns if column["sec"] for row in rows]
    threshold = sum(source.randint(1, 4) * row["face"] for row in faces)
    return rules_from_dict(
        {
            "name": "random",
            "columns": columns,
            "rows": rows,
            "sec": source.choice(["first_throw", "all_five"]),
            "free_boxes": [box for box in sec_boxes if source.random() < 0.2],
            "bonus": {"points": 30, "threshold": threshold} if faces else False,
        }
    )


def random_sheet(source, rules, open_boxes):
    sheet = Sheet(rules)
    while sheet.turns_left > open_boxes:
        box = source.choice(sheet.next_boxes)
        sheet = sheet.write(box.name, source.choice(box.row.possible_points))
    return sheet


def positions_of(source, sheet):
    """One position of each kind that a turn from this sheet can reach."""
    kinds = [(1, True), (2, False), (3, False)] + [(2, True), (3, True)] * (sheet.rules.sec == "all_five")
    positions = [Solitaire(sheet, roll(source), throws, sec) for throws, sec in kinds]
    for box in positions[0].announceable[-1:]:
        positions += [Solitaire(sheet, roll(source), throws, throws == 1, box) for throws in (1, 2, 3)]
    if sheet.rules.joker or sheet.rules.extra_yam:
        positions += [Solitaire(sheet, (face,) * 5, 1, True) for face in range(1, 7)]
    return [position for position in positions if position.legal]


def choice_of(option):
    """As the plain solver names it."""
    if isinstance(option, Keep):
        return option.faces
    return f"announce {option.box}" if isinstance(option, Announce) else option.box


def bot_decisions(rules, level, seed):
    """Each position of a solitary bot's game, with its choice."""
    source, position = random.Random(seed), Solitaire.start(rules)
    while not position.finished:
        position = position.throw(roll(source))
        while position.throws:
            yield position, (option := choose(position, level, seed))
            position = position.play(option, roll(source) if isinstance(option, Keep) else None)


def started(rules, names, secret="0" * 64, **settings):
    game = Game.new(rules, names, Settings(**settings), secret=secret).play(Command("start"))
    return game.end_countdown() if game.table.counting_down else game


def play_turn(game, level="queen"):
    number = game.table.active[0]
    if not game.table.seats[number].position.throws:
        game = game.play(Command("throw", number))
    while not isinstance(
        option := choose(position := game.table.seats[number].position, level, number), Write
    ):
        if isinstance(option, Keep):
            game = game.play(Command("throw", number, hold=hold_for(position.dice, option.faces)))
        else:
            game = game.play(Command("announce", number, box=option.box))
    return game.play(Command("write", number, box=option.box))


def play_out(game, levels):
    while not game.table.over:
        game = play_turn(game, levels[game.table.active[0]])
    return game


UNLEARNT = house(
    "complexe", rows=[*FACE_ROWS[3:], FIGURE_ROWS[0], FIGURE_ROWS[8]], bonus={"points": 30, "threshold": 45}
)
"""Just too large to solve unasked, so a review needs a network, which `ENOUGH_GAMES` train in a second."""
ENOUGH_GAMES = "2000"
