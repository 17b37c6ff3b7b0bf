"""`yam review`"""

from typing import TYPE_CHECKING

import click
from rich.table import Column, Table
from rich.text import Text

from yam.cli.options import console, load_record, print_json, subcommand
from yam.i18n import N_, Language, verdicts

if TYPE_CHECKING:
    from yam.solver import Review

MISTAKES_SHOWN = 3
CHART_HEIGHT = 12
_AXIS_WIDTH = 8
_COLOURS = ("cyan", "magenta", "green", "yellow", "blue", "red", "bright_cyan", "bright_magenta")


@subcommand(
    "review", N_("Split each score of a game record into skill and luck, and show the worst decisions.")
)
@click.argument("source", metavar="RECORD|LINK")
def command(source: str, lang: Language, as_json: bool) -> None:
    record = load_record(source)

    from yam import solver

    review = solver.review(record)
    verdict = verdicts.verdict(review, lang)
    if as_json:
        print_json({**review.to_dict(), "verdict": verdict})
        return
    _ = lang.gettext
    out = console()
    out.print(_parts(review, lang))
    out.print(_(verdicts.METHOD_NOTES[review.method]), soft_wrap=True)
    out.print(f"\n{_('Expected final total, turn by turn')}", style="bold")
    for line in _chart(review, out.width - _AXIS_WIDTH, lang):
        out.print(line)
    for seat in review.seats:
        out.print(f"\n{seat.name} · {_(verdicts.VERDICT_LABELS[seat.verdict])}", style="bold")
        lines = [verdicts.describe_mistake(mistake, record.rules, lang) for mistake in seat.worst]
        for text in lines[:MISTAKES_SHOWN] or [_("No mistake worth a word.")]:
            out.print(f"  {text}", soft_wrap=True)
    out.print(f"\n{verdict}", style="bold", soft_wrap=True)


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


def _chart(review: "Review", width: int, lang: Language) -> list[Text]:
    """Each seat's curve, drawn with its number; a star where two meet."""
    curves = [seat.curve for seat in review.seats]
    low, high = min(map(min, curves)), max(map(max, curves))
    step = max(high - low, CHART_HEIGHT - 1) / (CHART_HEIGHT - 1)
    turns = max(map(len, curves)) - 1
    last = max(1, min(4 * turns, width - 1))
    grid = [[Text(" ")] * (last + 1) for _ in range(CHART_HEIGHT)]
    marks = [Text(str(number + 1), style=_COLOURS[number]) for number in range(len(curves))]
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
