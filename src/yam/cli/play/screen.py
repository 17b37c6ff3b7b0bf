"""Sheets, dice and news, as the terminal shows them."""

from rich import box as borders
from rich.table import Table as Grid
from rich.text import Text

from yam.i18n import Language
from yam.rules import Box, ColumnScore, Dice, Hold, Row, Solitaire, layout_of
from yam.rules.layout import Sum
from yam.table import Seat, Table, events
from yam.table.events import Event


def dice(faces: Dice, hold: Hold = ()) -> Text:
    styles = ("bold black on yellow" if at in hold else "bold black on white" for at in range(len(faces)))
    return Text(" ").join(Text(f"[{face}]", style) for face, style in zip(faces, styles, strict=True))


def sheet(seat: Seat, lang: Language) -> Grid:
    """Points that may be written now are in brackets, so that they stand out without colour too."""
    rules = seat.sheet.rules
    grid = Grid(box=borders.ROUNDED, header_style="bold cyan", border_style="green")
    grid.add_column(Text(f"{seat.name} · {seat.total}"))
    for column in rules.columns:
        grid.add_column(
            Text(lang.column(column) + f" ×{column.weight}" * (column.weight > 1)), justify="right"
        )

    lines = layout_of(rules).lines
    for line, following in zip(lines, (*lines[1:], None), strict=True):
        if isinstance(line, Row):
            cells = [_cell(seat.position, box) for box in rules.boxes if box.row == line]
        else:
            cells = [Text(_sum(score, line, lang), "bold") for score in seat.sheet.columns.values()]
        label = Text(lang.line(line), "" if isinstance(line, Row) else "bold")
        grid.add_row(label, *cells, end_section=isinstance(line, Row) != isinstance(following, Row))
    return grid


def totals(table: Table) -> Text:
    return Text(" · ".join(f"{seat.name} {seat.total}" for seat in table.seats), "dim")


def results(table: Table) -> Text:
    ranked = sorted((rank, n) for n, rank in enumerate(table.ranks) if rank)
    lines = (
        Text(f"{rank}. {table.seats[n].name}  {table.seats[n].total}", "bold yellow" if rank == 1 else "")
        for rank, n in ranked
    )
    return Text("\n").join(lines)


def news(event: Event, table: Table, lang: Language) -> Text | None:
    _ = lang.gettext
    if isinstance(event, events.Throw) and table.seats[event.seat].bot:
        return Text.assemble(f"{table.seats[event.seat].name}  ", dice(event.dice, event.hold))
    if isinstance(event, events.Announce):
        name, box = table.seats[event.seat].name, lang.box(table.rules.box(event.box))
        return Text(_("{name} announces: {box}", name=name, box=box), "yellow")
    if isinstance(event, events.Write | events.Move):
        name, box = table.seats[event.seat].name, lang.box(table.rules.box(event.box))
        if event.box in table.seats[event.seat].extra_boxes:
            entry = _("{name} scores {n} in {box}", name=name, n=event.points, box=box)
            return Text(_("{entry}, and {n} for an extra Yam", entry=entry, n=table.rules.extra_yam), "green")
        if not event.points:
            return Text(_("{name} strikes {box}.", name=name, box=box), "red")
        return Text(_("{name} writes {points} in {box}.", name=name, points=event.points, box=box), "green")
    return None


def _sum(score: ColumnScore, line: Sum, lang: Language) -> str:
    _ = lang.gettext
    if line == "bonus" and score.missing and score.bonus_in_reach:
        return _("{n} to go", n=score.missing)
    points = getattr(score, line)
    return "" if points is None else str(points)


def _cell(position: Solitaire, box: Box) -> Text:
    if box.name in position.sheet:
        points = position.sheet[box.name]
        return Text(str(points)) if points else Text("x", "red")
    offer = position.legal.get(box.name)
    if offer is None:
        return Text("·", "dim")
    return Text(f"{'!' * (box.name == position.announced)}({offer})", "bold green" if offer else "dim red")
