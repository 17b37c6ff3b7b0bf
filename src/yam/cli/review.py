"""`yam review`"""

import csv
import io
from collections.abc import Sequence
from itertools import cycle
from typing import TYPE_CHECKING

import click
from rich.table import Column, Table
from rich.text import Text

from yam.cli.options import console, load_record, print_json, subcommand
from yam.cli.progress import learning_bar, tell_of_compiling
from yam.i18n import N_, Language, verdicts
from yam.i18n.advice_text import METHOD_NOTES
from yam.rules import RuleSet

if TYPE_CHECKING:
    from yam.solver import Review, SeatReview

MISTAKES_SHOWN = 3
CHART_HEIGHT = 12
_AXIS_WIDTH = 8
_MARKS = "123456789ABC"
_COLOURS = ("cyan", "magenta", "green", "yellow", "blue", "red", "bright_cyan", "bright_magenta")


@subcommand(
    "review", N_("Split each score of a game record into skill and luck, and show the worst decisions.")
)
@click.argument("source", metavar="RECORD|LINK")
@click.option(
    "--decisions", is_flag=True, help=N_("Print one line a decision: CSV, or JSON lines with --json.")
)
def command(source: str, decisions: bool, lang: Language, as_json: bool) -> None:
    record = load_record(source)

    from yam import solver

    tell_of_compiling(lang)
    with learning_bar(record.rules, lang) as progress:
        review = solver.review(record, progress=progress)
    if decisions and as_json:
        for row in review.rows():
            print_json(row)
    elif decisions:
        click.echo(_decisions_csv(review, lang), nl=False)
    elif as_json:
        print_json({**review.to_dict(), "verdict": verdicts.verdict(review, lang)})
    else:
        _report(review, record.rules, lang)


def _decisions_csv(review: "Review", lang: Language) -> bytes:
    """A French Excel needs semicolons, decimal commas and a byte-order mark to open it by a double click."""
    from yam.paper.export import protect
    from yam.solver.reviews.data import COLUMNS

    delimiter, point, encoding = (";", ",", "utf-8-sig") if lang.code == "fr" else (",", ".", "utf-8")

    def cell(value: str | float) -> str:
        return value if isinstance(value, str) else str(value).replace(".", point)

    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator="\n")
    rows = (row | {"player": protect(str(row["player"]))} for row in review.rows())
    writer.writerows([COLUMNS, *(map(cell, row.values()) for row in rows)])
    return text.getvalue().encode(encoding)


def _report(review: "Review", rules: RuleSet, lang: Language) -> None:
    _, out = lang.gettext, console()
    out.print(_parts(review, lang))
    out.print(_(METHOD_NOTES[review.method]), soft_wrap=True)
    if any(seat.hinted for seat in review.seats):
        out.print(_("Hints were used in this game."))
    charts = {
        _("Expected final total, turn by turn"): [list(seat.curve) for seat in review.seats],
        _("Chance of winning (%), turn by turn"): [
            [100 * c for c in seat.chances or ()] for seat in review.seats
        ],
    }
    for title, curves in charts.items():
        if all(curves):
            out.print(f"\n{title}", style="bold")
            for line in _chart(review, curves, out.width - _AXIS_WIDTH, lang):
                out.print(line)
    for seat in review.seats:
        marks = [seat.name, _(verdicts.VERDICT_LABELS[seat.verdict]), *[_("with hints")] * bool(seat.hinted)]
        out.print(f"\n{' · '.join(marks)}", style="bold")
        for text in filter(None, _lessons(seat, rules, lang)):
            out.print(f"  {text}", soft_wrap=True)
    out.print()
    for text in filter(None, (verdicts.result(review, lang), verdicts.verdict(review, lang))):
        out.print(text, style="bold", soft_wrap=True)


def _lessons(seat: "SeatReview", rules: RuleSet, lang: Language) -> list[str]:
    _ = lang.gettext
    lost = {_(verdicts.KIND_LABELS[kind]): points for kind, points in seat.whole_kinds().items() if points}
    worst = [verdicts.describe_mistake(mistake, rules, lang) for mistake in seat.worst[:MISTAKES_SHOWN]]
    return [
        verdicts.describe_grade(seat, lang),
        " · ".join(f"{label} {lang.number(points)}" for label, points in lost.items()),
        verdicts.describe_gambles(seat, lang),
        *(worst or [_("No mistake worth a word.")]),
    ]


def _parts(review: "Review", lang: Language) -> Table:
    shown = verdicts.shown_parts(review)
    titles = [*(lang.gettext(verdicts.PART_LABELS[name]) for name in shown), lang.gettext("Final score")]
    figures = (Column(title, justify="right", overflow="fold") for title in titles)
    table = Table(Column(overflow="fold"), *figures, box=None, pad_edge=False)
    for seat in review.seats:
        parts = seat.whole_parts()
        cells = (lang.number(parts[name], signed=name != "expected" and parts[name] != 0) for name in shown)
        table.add_row(seat.name, *cells, lang.number(seat.total))
    return table


def _chart(review: "Review", curves: Sequence[Sequence[float]], width: int, lang: Language) -> list[Text]:
    """Each seat's curve, drawn with its number; a star where two meet."""
    low, high = min(map(min, curves)), max(map(max, curves))
    step = max(high - low, CHART_HEIGHT - 1) / (CHART_HEIGHT - 1)
    turns = max(map(len, curves)) - 1
    last = max(1, min(4 * turns, width - 1))
    grid = [[Text(" ")] * (last + 1) for _ in range(CHART_HEIGHT)]
    marks = [Text(mark, style=colour) for mark, colour, _ in zip(_MARKS, cycle(_COLOURS), curves)]
    for curve, mark in zip(curves, marks, strict=True):
        for x in range(last + 1):
            if (turn := round(x * turns / last)) < len(curve):
                line = grid[round((high - curve[turn]) / step)]
                line[x] = mark if line[x].plain == " " else Text("*")
    lines = [
        Text.assemble(f"{lang.number(high - at * step):>{_AXIS_WIDTH - 2}} |", *line)
        for at, line in enumerate(grid)
    ]
    lines.append(Text(f"{'':{_AXIS_WIDTH}}0{turns:>{last}}"))
    names = (Text.assemble(mark, f" {seat.name}") for mark, seat in zip(marks, review.seats, strict=True))
    return [*lines, Text.assemble(" " * _AXIS_WIDTH, Text("   ").join(names))]
