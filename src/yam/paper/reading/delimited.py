"""CSV and TSV, with any usual separator and encoding."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from yam.paper.export import NOT_TAKEN_AS_TEXT
from yam.paper.reading.tabs import Budget, Tab
from yam.paper.reading.values import is_value
from yam.paper.reading.words import is_label
from yam.rules import MalformedError
from yam.rules.text import decode

_SEPARATORS = ";,\t|"
_SAMPLE_CHARACTERS, _SAMPLE_CELLS = 20_000, 2000
_LONGEST_LINE = 200_000
_END = "\ufffeend"


def read_delimited(content: bytes, name: str, budget: Budget, encoding: str | None) -> Tab:
    try:
        text = decode(content, encoding).replace("\r\n", "\n").replace("\r", "\n")
    except MalformedError:
        raise MalformedError("encoding_unknown", file=name) from None
    sample = text[:_SAMPLE_CHARACTERS]
    separator = max(_SEPARATORS, key=lambda candidate: _cells_understood(sample, candidate))
    tab, number, row_length = Tab(name, separator=separator), 0, 0

    def lines() -> Iterator[str]:
        nonlocal row_length
        for line in re.finditer(r"[^\n]*\n", text + "\n"):
            row_length += line.end() - line.start()
            if row_length > _LONGEST_LINE:
                raise MalformedError("line_too_long", limit=_LONGEST_LINE)
            yield line[0]
        yield _END  # It tells a file that ends inside quotes, which would swallow games without a word.

    rows = csv.reader(lines(), delimiter=separator, skipinitialspace=True)
    with suppress(csv.Error):
        for number, row in enumerate(rows, 1):
            row_length = 0
            if row == [_END] and next(rows, None) is None:
                return tab
            if row and not row[-1].endswith(_END):
                budget.keep(tab, number, {at: _unprotect(typed) for at, typed in enumerate(row, 1) if typed})
        number -= 1  # The quote was opened on the last row that was read.
    raise MalformedError("open_quote", tab=name, line=number + 1)


def _unprotect(text: str) -> str:
    return text[1:] if text[0] == "'" and NOT_TAKEN_AS_TEXT.match(text, 1) else text


def _cells_understood(sample: str, separator: str) -> int:
    """The right separator is the one that sets numbers and labels free. Titles do not fool this."""
    rows = csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True)
    cells = (cell.strip() for row in rows if len(row) > 1 for cell in row if cell)
    return sum(is_value(cell) or is_label(cell) for cell in islice(cells, _SAMPLE_CELLS))
