"""The small print that lets a sheet be played with no rule book: beside each label, and under the grids."""

from yam.i18n import Language
from yam.rules import Bonus, Row, RuleSet, Step
from yam.rules.layout import Line

MARKS = {"any": "↕", "up": "↑", "down": "↓", "middle": "⇅", "sec": "⚡", "announce": "⚑"}


def reminder_of(line: Line, rules: RuleSet, lang: Language) -> str:
    _, difference = lang.gettext, rules.difference
    if isinstance(line, Row):
        return "" if line.face else _worth(line, lang)
    if line == "bonus" and (bonus := rules.bonus):
        return _step(bonus.points, bonus.threshold, lang) + "…" * bonus.grows
    if line == "difference":
        floor = [f"≥ {lang.number(difference.floor)}"] if difference.floor is not None else []
        factor = [f"× [{lang.row(rules.row(difference.times))}]"] if difference.times else []
        return ", ".join(floor + factor)
    return _("{points} each", points=rules.extra_yam) if line == "extra" else ""


def key_of(rules: RuleSet, lang: Language, *, summary: bool) -> list[str]:
    """One line for each sign or rule that a grid cannot explain. The summary has the rules already."""
    _, columns = lang.gettext, () if summary else rules.columns
    lines = ["★ " + _("The official cheat: this Sec box takes any throw.")] * bool(rules.free_boxes)
    if any(column.announce for column in columns):
        sentence = _("Announce the box after the first throw; the turn must end there.")
        lines.append(f"{MARKS['announce']} {sentence}")
    if middle := next((column for column in columns if column.order == "middle"), None):
        starts = " / ".join(lang.row(box.row) for box in rules.starts[middle.name])
        sentence = _("Start at {starts}, then write next to a box already written.", starts=starts)
        lines.append(f"{MARKS['middle']} {sentence}")
    if rules.bonus and rules.bonus.grows and not summary:
        lines.append(_("Bonus: {steps}.", steps=_growth(rules.bonus, lang)))
    if rules.joker and not summary:
        forced = _("Joker: a further Yam goes in its face's box, or else in a lower box for its points.")
        free = _("Joker: a further Yam goes in any box, and is a Full or a straight if its face is written.")
        lines.append(forced if rules.joker == "forced" else free)
    return lines


def _step(points: int, threshold: int, lang: Language) -> str:
    return lang.gettext("{points} if ≥ {threshold}", points=points, threshold=threshold)


def _growth(bonus: Bonus, lang: Language) -> str:
    first = Step(bonus.threshold, bonus.points)
    steps = [_step(step.points, step.threshold, lang) for step in (first, *bonus.steps)]
    more = lang.gettext("+{n} for each point past {threshold}", n=bonus.per_point, threshold=bonus.threshold)
    return ", ".join(steps + [more] * bool(bonus.per_point))


def _worth(row: Row, lang: Language) -> str:
    _ = lang.gettext
    matched = row.count or (4 if row.pattern == "two_pairs" else 5)
    dice = _("sum") if row.add == "sum" or matched == 5 else _("{count} dice", count=matched)
    formula = " + ".join([str(row.points)] * bool(row.points) + [dice] * (row.add != "nothing"))
    listed = (str(points) for _dice, points in row.listed if points)
    worth = " / ".join(dict.fromkeys(filter(None, (formula, *listed))))
    if row.at_most:
        worth = _("{points} if ≤ {most}", points=worth, most=row.at_most)
    return {"plus": "+ ", "minus": "− ", None: ""}[row.difference] + worth
