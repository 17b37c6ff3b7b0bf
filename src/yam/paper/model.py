"""A workbook to fill in, for those who start from paper."""

import io
from collections.abc import Sequence

from yam.i18n import Language
from yam.rules import Row, RuleSet, layout_of

_PLAYERS = 4


def model_xlsx(rules: RuleSet, lang: Language) -> bytes:
    """A tab for totals and a tab for a whole game. An example in it could be imported by mistake."""
    from openpyxl import Workbook
    from openpyxl.styles import Font

    _ = lang.gettext
    names = [_("Player {number}", number=number + 1) for number in range(_PLAYERS)]
    spread = [text for name in names for text in (name, *[None] * (len(rules.columns) - 1))]
    columns = [[None, *map(lang.column, rules.columns * _PLAYERS)]] * (len(rules.columns) > 1)
    grid: list[Sequence[str | None]] = [
        [_("Title")],
        [_("Date")],
        [_("Rules"), rules.name],
        [None, *spread],
        *columns,
    ]
    lines = [line for line in layout_of(rules).lines if isinstance(line, Row) or line == "extra"]
    tabs: dict[str, list[Sequence[str | None]]] = {
        _("Totals only"): [[_("Date"), _("Title"), *names]],
        _("Game"): [*grid, *([lang.line(line)] for line in lines)],
    }
    book = Workbook()
    book.remove(book.worksheets[0])
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        tab.column_dimensions["A"].width = 16
        for row in rows:
            tab.append(row)
        for cell in (cell for cells in tab.iter_rows() for cell in cells if cell.value):
            cell.data_type, cell.font = "s", Font(bold=True)  # A label that starts with = stays text.
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
