"""A note for every doubtful role, and for every cell that no game used."""

from collections import defaultdict
from collections.abc import Iterator

from yam.paper.reading.context import Context
from yam.paper.reading.judging import is_score
from yam.paper.reading.proposal import Block, Note
from yam.paper.reading.tabs import Cell
from yam.paper.reading.values import amount
from yam.paper.reading.words import is_label

_SUMMING = {"totals", "total", "sum"}
_DOUBTS = {"heading": "heading_in_doubt", "left_out": "game_in_doubt"}


def questions(block: Block) -> Iterator[Note]:
    tab, top = block.tab, min(block.lines_of("heading"), default=0)
    if block.role.doubt:
        question = tab.cell(block.first_box, block.label_column).problem("totals_in_boxes")
        yield Note("question", question, block.place(), (block.role.name, block.role.doubt))
    if block.role.name == "left_out":
        return
    for line, role in block.lines.items():
        if role.doubt:
            question = tab.cell(line, min(block.cells[line])).problem(_DOUBTS[role.name])
            yield Note("question", question, block.place(line), (role.name, role.doubt))
    for at, role in block.columns.items():
        if role.doubt:
            first = next(line for line, cells in block.cells.items() if line >= top and at in cells)
            code = "total_in_doubt" if role.name == "total" else "player_in_doubt"
            question = tab.cell(first, at).problem(code)
            yield Note("question", question, block.place(column=at), (role.name, role.doubt), role.reason)


def leftovers(block: Block, context: Context, *, whole_tab: bool) -> Iterator[Note]:
    """One note for each line or column that was left out, and one for the stray cells of any other line."""
    groups: dict[tuple[str, int, str], list[Cell]] = defaultdict(list)
    tab, out = block.tab, block.role.name == "left_out"
    line_code, column_code = "line_left_out", "column_left_out"
    if tab.turned:
        line_code, column_code = column_code, line_code
    for line, texts in block.cells.items():
        read = () if tab.turned or out else context.used.get((tab.name, line), ())
        for at in (at for at in texts if at not in read):
            cell, of_line, of_column = tab.cell(line, at), block.lines[line], block.columns[at]
            if out and (whole_tab or block.kind == "grid"):
                groups["tab_left_out" if whole_tab else "table_left_out", 0, block.role.reason].append(cell)
            elif out:
                groups[line_code, line, block.role.reason].append(cell)
            elif context.is_used(cell):
                continue
            elif of_line.name == "left_out":
                groups[line_code, line, of_line.reason].append(cell)
            elif of_column.name == "left_out":
                code = "player_left_out" if of_column.reason == "absent" else column_code
                groups[code, at, of_column.reason].append(cell)
            elif block.kind == "grid" and {block.role.name, of_line.name, of_column.name} & _SUMMING:
                groups["cell_left_out", 0, "totals"].append(cell)
            else:
                groups["cell_left_out", line, "stray"].append(cell)
    for (code, _, reason), cells in groups.items():
        plain = reason in ("blank", "chosen", "totals") or all(_is_wording(cell, reason) for cell in cells)
        plain |= reason == "absent" and amount(cells[0].text) is not None  # Her name stands for her columns.
        yield Note("aside" if plain else "warning", cells[0].problem(code), reason=reason, cells=tuple(cells))


def _is_wording(cell: Cell, reason: str) -> bool:
    value = amount(cell.text)
    return not is_score(value) if reason == "remark" else value is None and is_label(cell.text)
