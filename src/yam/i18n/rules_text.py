"""A rule set as plain sentences."""

from dataclasses import dataclass

from yam.i18n.language import Language
from yam.rules import Column, Row, RuleSet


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
    columns = [(lang.column(column), _column(column, rules, lang)) for column in rules.columns]
    if rules.free_boxes:
        boxes = ", ".join(lang.box(rules.box(name)) for name in rules.free_boxes)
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
    if not column.sec:
        return order
    if rules.sec == "all_five":
        return order + " " + _("Only straight after a throw of all five dice, even to strike a box.")
    return order + " " + _("Only straight after the first throw, even to strike a box.")


def _either(choices: list[str], lang: Language) -> str:
    *some, last = choices
    return lang.gettext("{some} or {last}", some=", ".join(some), last=last) if some else last


def _rows(rules: RuleSet, lang: Language) -> tuple[tuple[str, str], ...]:
    _ = lang.gettext
    faces = [row for row in rules.rows if row.face]
    lines = []
    for row in rules.rows:
        if not row.face:
            lines.append((lang.row(row), f"{_pattern(row, lang)} {_points(row, lang)}"))
        elif row is faces[0]:
            lines.append((", ".join(map(lang.row, faces)), _("The sum of the dice that show that face.")))
    return tuple(lines)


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
    if row.add == "sum" or row.pattern in ("any", "full"):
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
    lines = []
    if bonus := rules.bonus:
        sentence = _(
            "{points} points when a column's rows of faces reach {threshold}.",
            points=bonus.points,
            threshold=bonus.threshold,
        )
        lines.append((_("Bonus"), sentence))
    if sides := {row.difference: lang.row(row) for row in rules.rows if row.difference}:
        sentence = _(
            "{plus} − {minus}, once both are written: aim high in {plus} and low in {minus}. "
            "It may be negative.",
            plus=sides["plus"],
            minus=sides["minus"],
        )
        lines.append((_("Difference"), sentence))
    end = lang.ngettext(
        "After {n} turn, the highest total wins. Equal totals share a rank.",
        "After {n} turns, the highest total wins. Equal totals share a rank.",
        len(rules.boxes),
    )
    return (*lines, ("", end))
