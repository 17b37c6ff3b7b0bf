"""A bot that follows the app's strategy guide, and nothing else. It plays `reines` and `complexe`.

Each function is one rule of the page, in the page's order. The first rule that applies gives the move.

Run: yam match examples.guide_bot:bot regular
"""

from yam import Solitaire
from yam.solver import Announce, Keep, Write

Move = Keep | Write | Announce | None
FACES = range(1, 7)
COLUMNS = ("sec", "montee", "descente", "libre")


def sec_first(position: Solitaire) -> Move:
    face, count = commonest(position.dice)
    figure = scoring(position, ["sec.yam", "sec.carre", "sec.full", "sec.suite"])
    if figure is None and count >= 3 and face >= 3 and str(face) not in awaited(position):
        return write(position, [f"sec.{face}"])
    return figure


def take_figures(position: Solitaire) -> Move:
    boxes = [*ordered("yam", "full", "suite"), "libre.yam", "libre.suite"]
    if str(commonest(position.dice)[0]) not in awaited(position):
        boxes.append("libre.full")
    return scoring(position, boxes)


def chase_figures(position: Solitaire) -> Move:
    pairs = [face for face in FACES if position.dice.count(face) == 2]
    if "full" in awaited(position) and len(pairs) == 2:
        return keep(position, pairs * 2)
    for straight in ({2, 3, 4, 5, 6}, {1, 2, 3, 4, 5}):
        if "suite" in awaited(position) and len(run := straight & set(position.dice)) == 4:
            return keep(position, run)
    return None


def chase_rows(position: Solitaire) -> Move:
    dice, rows = position.dice, awaited(position)
    most = commonest(dice)[1]
    if wanted := [die for die in dice if str(die) in rows]:
        face, count = commonest(wanted)
        return keep(position, [face] * count) if count > 1 or most < 3 else None
    if most < 3 and "plus" in rows and sum(dice) >= 18:
        return keep(position, [die for die in dice if die >= 5])
    if most < 3 and "moins" in rows and sum(dice) < 18:
        return keep(position, [die for die in dice if die <= 2])
    return None


def sec_scraps(position: Solitaire) -> Move:
    most = commonest(position.dice)[1]
    if most == 2:
        return write(position, [f"sec.{face}" for face in (2, 1) if position.dice.count(face) == 2])
    return write(position, ["sec.yam"]) if most == 1 and len(position.sheet) >= 24 else None


def keep_alike(position: Solitaire) -> Move:
    rows = {box.row.name for box in position.sheet.next_boxes if box.column.name != "sec"}
    useful = [die for die in position.dice if rows & {str(die), "carre", "full", "yam"}]
    face, count = commonest(useful)
    return keep(position, [face] * count)


def ordered_first(position: Solitaire) -> Move:
    face, count = commonest(position.dice)
    return scoring(position, ordered("carre", face)) if count >= 3 else None


def libre_bonus(position: Solitaire) -> Move:
    face, count = commonest(position.dice)
    if count >= 4 and face >= 5:
        return write(position, [f"libre.{face}", "libre.carre"])
    return scoring(position, ["libre.carre", "libre.full", f"libre.{face}"]) if count >= 3 else None


def unblock(position: Solitaire) -> Move:
    pairs = [face for face in (1, 2, 3, 4) if position.dice.count(face) == 2]
    return write(position, [*ordered(*pairs), "montee.yam", "montee.suite"])


def sums(position: Solitaire) -> Move:
    total = sum(position.dice)
    row = "plus" if total >= 18 else "moins"
    spare = [f"sec.{row}", f"libre.{row}"] if total >= 21 or total <= 13 else []
    return write(position, [*ordered(row), *spare])


def cheapest(position: Solitaire) -> Move:
    legal, row = position.legal, "plus" if sum(position.dice) >= 18 else "moins"
    pairs = [face for face in FACES if position.dice.count(face) >= 2]
    boxes = [f"libre.{face}" for face in pairs if face <= 2]
    boxes += [f"{column}.{face}" for face in pairs for column in COLUMNS if column != "libre"]
    boxes += [f"{column}.{cheap}" for cheap in (1, row, "yam", "suite") for column in COLUMNS]
    for column in COLUMNS:
        boxes += sorted((box for box in legal if box.startswith(column)), key=lambda box: -legal[box])
    return write(position, boxes)


RULES = [
    sec_first, take_figures, chase_figures, chase_rows, sec_scraps, keep_alike,
    ordered_first, libre_bonus, unblock, sums, cheapest,
]  # fmt: skip


def bot(position: Solitaire) -> Move:
    return next(move for rule in RULES if (move := rule(position)))


def awaited(position: Solitaire) -> set[str]:
    """The rows that Montée and Descente are waiting for."""
    return {box.row.name for box in position.sheet.next_boxes if box.column.name in ("montee", "descente")}


def ordered(*rows: int | str) -> list[str]:
    return [f"{column}.{row}" for row in rows for column in ("montee", "descente")]


def commonest(dice: list[int] | tuple[int, ...]) -> tuple[int, int]:
    """The face, the higher on a tie, and how many dice show it."""
    face = max(dice, key=lambda face: (dice.count(face), face), default=0)
    return face, dice.count(face)


def keep(position: Solitaire, faces: list[int] | set[int]) -> Move:
    return Keep(tuple(sorted(faces))) if position.can_hold and len(faces) < 5 else None


def write(position: Solitaire, boxes: list[str]) -> Move:
    """The first of these boxes that may be written."""
    legal = position.legal
    return next((Write(box, legal[box]) for box in boxes if box in legal), None)


def scoring(position: Solitaire, boxes: list[str]) -> Move:
    legal = position.legal
    return write(position, [box for box in boxes if legal.get(box)])
