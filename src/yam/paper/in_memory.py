"""openpyxl sends each tab through a temporary file, which fails on a full disk. No setting turns it off."""

import io
import zipfile
from collections.abc import Callable
from typing import Any

from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.writer.excel import ExcelWriter


class _Writer(WorksheetWriter):
    def cleanup(self) -> None:
        """There is no file to remove."""


class _Archive(zipfile.ZipFile):
    def write(self, filename: Any, arcname: Any = None, *_: Any, **__: Any) -> None:
        self.writestr(arcname, filename.getbuffer())


def saving_in_memory(book: Any) -> Callable[[], bytes]:
    """Call it on a write-only workbook before its first line is added. What it returns gives the file."""
    for tab in book.worksheets:
        tab._writer = _Writer(tab, io.BytesIO())
        tab._writer.write_top()

    def save() -> bytes:
        ExcelWriter(book, _Archive(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED)).save()
        return file.getvalue()

    return save
