"""Sheets, dice and news, as the terminal shows them."""

from collections.abc import Callable

from rich import box as borders
from rich.table import Table as Grid
from rich.text import Text

from yam.i18n import Language
from yam.rules import Box, ColumnScore, Dice, Hold, Solitaire
from yam.table import Seat, Table, events
from yam.table.events import Event


def dice(faces: Dice, hold: Hold = ()) -> Text:
    styles = ("bold black on yellow" if at in hold else "bold black on white" for at in range(len(faces)))
    return Text(" ").join(Text(f"[{face}]", style) for face, style in zip(faces, styles, strict=True))


def sheet(seat: Seat, lang: Language) -> Grid:
    """Points that may be written now are in brackets, so that they stand out without colour too."""
    _, rules, scores = lang.gettext, seat.sheet.rules, seat.sheet.columns.values()
    grid = Grid(box=borders.ROUNDED, header_style="bold cyan", border_style="green")
    grid.add_column(Text(f"{seat.name} · {seat.total}"))
    for column in rules.columns:
        grid.add_column(lang.column(column), justify="right")

    def add_sum(label: str, cell: Callable[[ColumnScore], object]) -> None:
        grid.add_row(label, *(str(cell(score)) for score in scores), style="bold", end_section=True)

    def bonus(score: ColumnScore) -> object:
        return score.bonus or (_("{n} to go", n=score.missing) if score.bonus_in_reach else 0)

    last_face = max((at for at, row in enumerate(rules.rows) if row.face), default=None)
    for at, row in enumerate(rules.rows):
        cells = (_cell(seat.position, box) for box in rules.boxes if box.row is row)
        grid.add_row(lang.row(row), *cells, end_section=at == len(rules.rows) - 1)
        if at == last_face and rules.bonus:
            add_sum(_("Bonus"), bonus)
    add_sum(_("Total"), lambda score: score.total)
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
    if isinstance(event, events.Write | events.Move):
        name, box = table.seats[event.seat].name, lang.box(table.rules.box(event.box))
        if not event.points:
            return Text(_("{name} strikes {box}.", name=name, box=box), "red")
        return Text(_("{name} writes {points} in {box}.", name=name, points=event.points, box=box), "green")
    return None


def _cell(position: Solitaire, box: Box) -> Text:
    if box.name in position.sheet:
        points = position.sheet[box.name]
        return Text(str(points)) if points else Text("x", "red")
    offer = position.legal.get(box.name)
    if offer is None:
        return Text("·", "dim")
    return Text(f"({offer})", "bold green" if offer else "dim red")
