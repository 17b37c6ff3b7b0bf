"""Lines of values as an XLSX workbook, in which text stays text."""

import datetime
import io
from collections.abc import Iterable, Mapping, Sequence

Value = str | int | datetime.date | None

_USUAL_WIDTH = 11
_LAST_COLUMN = 16_383
_LOCAL_DATE = 14
"""The built-in format that follows the reader's country."""


def workbook_of(
    tabs: Mapping[str, Iterable[Sequence[Value]]], widths: Sequence[int], *, frozen_at: str = ""
) -> bytes:
    """A table is `frozen_at` a cell, and its first line is bold. Without one, it is a form: all is bold."""
    from xlsxwriter import Workbook

    file = io.BytesIO()
    # In memory, since people reach for an export when the disk is full.
    with Workbook(file, {"in_memory": True}) as book:
        book.set_properties({"author": "Yam"})
        heading = book.add_format({"bold": True, "text_wrap": True, "valign": "top"})
        date = book.add_format({"num_format": _LOCAL_DATE})
        for title, lines in tabs.items():
            tab = book.add_worksheet(title)
            tab.set_column(len(widths), _LAST_COLUMN, _USUAL_WIDTH)
            for column, width in enumerate(widths):
                tab.set_column(column, column, width)
            if frozen_at:
                tab.freeze_panes(frozen_at)
            for row, line in enumerate(lines):
                for column, value in enumerate(line):
                    if isinstance(value, int):
                        tab.write_number(row, column, value)
                    elif isinstance(value, datetime.date):
                        tab.write_datetime(row, column, value, date)
                    elif value and value.startswith("<r>"):  # XlsxWriter would take it for its own XML.
                        tab.write_rich_string(row, column, value[0], value[1], value[2:])
                    elif value:
                        tab.write_string(row, column, value, None if row and frozen_at else heading)
    return file.getvalue()
