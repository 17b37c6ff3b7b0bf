"""A sheet as a programmer sees it, in a console or a notebook: by the names that code uses."""

from collections.abc import Mapping
from html import escape
from typing import Any

from yam.rules.layout import layout_of
from yam.rules.row import Row
from yam.rules.ruleset import RuleSet

Grid = list[list[str]]
"""Lines of cells. The first line and the first cell of each are headings."""


def grid_of(rules: RuleSet, points: Mapping[str, object], scores: Mapping[str, Any]) -> Grid:
    """`scores` holds each column's `ColumnScore`."""
    headings = (column.name + f" x{column.weight}" * (column.weight > 1) for column in rules.columns)
    grid = [[f"{rules.name}: {sum(score.total for score in scores.values())}", *headings]]
    for line in layout_of(rules).lines:
        if isinstance(line, Row):
            name, cells = line.name, [points.get(f"{column}.{line.name}") for column in scores]
        else:
            name, cells = line.upper(), [getattr(score, line) for score in scores.values()]
        grid.append([name, *("." if cell is None else str(cell) for cell in cells)])
    return grid


def as_text(grid: Grid) -> str:
    first, *widths = (max(map(len, column)) for column in zip(*grid, strict=True))
    return "\n".join("  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in grid)


def as_html(grid: Grid) -> str:
    def line(tag: str, name: str, *cells: str) -> str:
        return (
            f"<tr><th>{escape(name)}</th>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"
        )

    body = "".join(line("td", *cells) for cells in grid[1:])
    return f"<table><thead>{line('th', *grid[0])}</thead><tbody>{body}</tbody></table>"
