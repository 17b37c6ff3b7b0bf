"""A rule set as plain sentences."""

from dataclasses import dataclass

from yam.i18n.language import Language
from yam.rules import Bonus, Column, Row, RuleSet


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    lines: tuple[tuple[str, str], ...]
    """Each line's subject, such as a row's name, and what is said of it. The subject may be empty."""


def describe_rules(rules: RuleSet, lang: Language) -> tuple[Section, ...]:
    """The turn, the columns, the rows and the total."""
    _ = lang.gettext
    turn = (
        _("Throw five dice, up to three times. Between throws, hold the dice that you like."),
        _("Then write one box. If the dice do not fit it, it is struck and scores 0."),
    )
    is_alone = len(rules.columns) == 1
    columns = [("" if is_alone else lang.column(one), _column(one, rules, lang)) for one in rules.columns]
    if free := [rules.box(name) for name in rules.free_boxes]:
        boxes = ", ".join(
            _("{row} in {column}", row=lang.row(box.row), column=lang.column(box.column)) for box in free
        )
        columns.append((_("The official cheat"), _("These boxes take any throw: {boxes}.", boxes=boxes)))
    return (
        Section(_("A turn"), tuple(("", sentence) for sentence in turn)),
        Section(lang.ngettext("The column", "The columns", len(rules.columns)), tuple(columns)),
        Section(_("The rows"), _rows(rules, lang)),
        Section(_("The total"), _total(rules, lang)),
    )


def _column(column: Column, rules: RuleSet, lang: Language) -> str:
    _, top, bottom = lang.gettext, lang.row(rules.rows[0]), lang.row(rules.rows[-1])
    order = {
        "any": _("In any order."),
        "up": _("From bottom to top: {first} first, {last} last.", first=bottom, last=top),
        "down": _("From top to bottom: {first} first, {last} last.", first=top, last=bottom),
        "middle": _(
            "From the middle: start at {starts}, then write next to a box already written.",
            starts=_either([lang.row(box.row) for box in rules.starts.get(column.name, ())] or [""], lang),
        ),
    }[column.order]
    sentences = [order]
    if column.sec and rules.sec == "all_five":
        sentences.append(_("Only straight after a throw of all five dice, even to strike a box."))
    elif column.sec:
        sentences.append(_("Only straight after the first throw, even to strike a box."))
    if column.announce:
        sentences.append(
            _(
                "Straight after the first throw, write there, or announce one of its boxes: you may then "
                "throw again, but the turn must end in that box."
            )
        )
    if column.weight > 1:
        sentences.append(
            _("Its total counts twice.") if column.weight == 2 else _("Its total counts three times.")
        )
    return " ".join(sentences)


def _either(choices: list[str], lang: Language) -> str:
    *some, last = choices
    return lang.gettext("{some} or {last}", some=", ".join(some), last=last) if some else last


def _rows(rules: RuleSet, lang: Language) -> tuple[tuple[str, str], ...]:
    _ = lang.gettext
    faces = [row for row in rules.rows if row.face]
    lines = []
    for row in rules.rows:
        if not row.face:
            lines.append((lang.row(row), _figure(row, lang)))
        elif row is faces[0]:
            lines.append((", ".join(map(lang.row, faces)), _("The sum of the dice that show that face.")))
    return tuple(lines)


def _figure(row: Row, lang: Language) -> str:
    _ = lang.gettext
    sentences = []
    listed = dict(row.listed)
    if any(points for dice, points in row.scores.items() if dice not in listed) or row.takes_joker:
        sentences.append(_pattern(row, lang))
        if row.at_most:
            sentences.append(_("The five dice must add up to {n} at most.", n=row.at_most))
        sentences.append(_points(row, lang))
    for points in sorted(set(listed.values())):
        throws = _either(["-".join(map(str, dice)) for dice in listed if listed[dice] == points], lang)
        sentences.append(lang.ngettext("{dice}: {n} point.", "{dice}: {n} points.", points, dice=throws))
    return " ".join(sentences)


def _pattern(row: Row, lang: Language) -> str:
    _ = lang.gettext
    match row.pattern:
        case "alike" if row.count == 5:
            return _("Five dice alike.")
        case "alike":
            return _("At least {n} dice alike.", n=row.count)
        case "two_pairs":
            return _("Two pairs of different faces.")
        case "full" if row.five_alike:
            return _("Three of one face and two of another, or five alike.")
        case "full":
            return _("Three of one face and two of another.")
        case "rigole":
            return _("Four dice alike, and the opposite face: 1 with 6, 2 with 5, or 3 with 4.")
        case "straight":
            size = row.count or 0
            starts = [row.start] if row.start else range(1, 8 - size)
            runs = ["-".join(map(str, range(start, start + size))) for start in starts]
            return _either(runs, lang) + "."
    return _("Any dice.")


def _points(row: Row, lang: Language) -> str:
    _ = lang.gettext
    if row.add == "nothing":
        return lang.ngettext("{n} point.", "{n} points.", row.points)
    if row.add == "sum" or row.pattern in ("any", "full", "rigole"):
        if row.points:
            return _("{n} plus the sum of the five dice.", n=row.points)
        return _("The sum of the five dice.")
    points = _("{n} plus the sum of those dice.", n=row.points) if row.points else _("The sum of those dice.")
    has_choice = (row.pattern == "alike" and row.count == 2) or (
        row.pattern == "straight" and not row.start and row.count != 5
    )
    return points + " " + _("The highest such dice count.") if has_choice else points


def _total(rules: RuleSet, lang: Language) -> tuple[tuple[str, str], ...]:
    _ = lang.gettext
    lines = [(_("Bonus"), _bonus(rules.bonus, lang))] if rules.bonus else []
    if any(row.difference for row in rules.rows):
        lines.append((_("Difference"), _difference(rules, lang)))
    if rules.joker:
        lines.append((_("Joker"), _joker(rules, lang)))
    if rules.extra_yam:
        sentence = _(
            "{n} more for each further five alike, as long as the Yam box holds points.", n=rules.extra_yam
        )
        lines.append((_("Extra Yams"), sentence))
    end = lang.ngettext(
        "After {n} turn, the highest total wins. Equal totals share a rank.",
        "After {n} turns, the highest total wins. Equal totals share a rank.",
        len(rules.boxes),
    )
    return (*lines, ("", end))


def _bonus(bonus: Bonus, lang: Language) -> str:
    _ = lang.gettext
    first = _(
        "{points} points when a column's rows of faces reach {threshold}.",
        points=bonus.points,
        threshold=bonus.threshold,
    )
    steps = (
        _("From {threshold}, {points} instead.", threshold=s.threshold, points=s.points) for s in bonus.steps
    )
    growth = _("{n} more for each point past {threshold}.", n=bonus.per_point, threshold=bonus.threshold)
    return " ".join([first, *steps, *([growth] if bonus.per_point else [])])


def _difference(rules: RuleSet, lang: Language) -> str:
    _, times, floor = lang.gettext, rules.difference.times, rules.difference.floor
    sides = {row.difference: lang.row(row) for row in rules.rows if row.difference}
    plus, minus = sides["plus"], sides["minus"]
    if times:
        formula = _(
            "({plus} − {minus}) × the points in row “{row}”, once all three are written: "
            "aim high in {plus} and low in {minus}.",
            plus=plus,
            minus=minus,
            row=lang.row(rules.row(times)),
        )
    else:
        formula = _(
            "{plus} − {minus}, once both are written: aim high in {plus} and low in {minus}.",
            plus=plus,
            minus=minus,
        )
    if floor is None:
        return formula + " " + _("It may be negative.")
    limit = _(
        "{plus} − {minus} never counts for less than {n}.", plus=plus, minus=minus, n=lang.number(floor)
    )
    return f"{formula} {limit}"


def _joker(rules: RuleSet, lang: Language) -> str:
    _ = lang.gettext
    if rules.joker == "forced":
        return _(
            "Once the Yam box is written, even struck, five alike must go in the row of their face. If that "
            "is taken, they go in any lower box, and count as a full house or a straight. If those are all "
            "taken too, they strike an upper box."
        )
    return _(
        "Once the Yam box is written, even struck, five alike may go in any box. If the row of their face "
        "is taken, they count as a full house or a straight."
    )
