"""The process that `workbook` starts: a workbook in, its cells out. It starts fast, by importing no Yam."""

import datetime
import io
import marshal
import re
import sys
import zipfile
from collections import defaultdict
from contextlib import suppress
from xml.etree import ElementTree

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetVisibleEnum

Lines = dict[int, dict[int, str]]
Sheets = list[tuple[str, bool, Lines]]
"""Each with its name, and whether it is hidden."""
Area = tuple[tuple[int, int], tuple[int, int]]
"""The row and column of its first cell and of its last, from 0."""

_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_NUMBER_OR_DATE = re.compile(r"[-\d/., ]+")

# Calamine gives a blank for an error or a formula with no saved value, which would pass for a struck box.
_SHOWN_AS_TEXT = {
    rb'<c (r="\w+")(?![^<>]*t="str")[^<>]*>\s*<f\b[^<>]*?(?:/>|>([^<]*)</f>)\s*(?:<v ?/>|<v></v>)?\s*</c>':
        rb'<c \1 t="str"><v>=\2</v></c>',
    rb' t="e"(?=[^<]*>\s*<[fv])': rb' t="str"',
    rb'office:string-value="" calcext:value-type="error"': b"",
    rb'(<table:table-cell(?![^<>]*value-type)[^<>]* table:formula="(?:of:)?([^"]*)")':
        rb'\1 office:value-type="string" office:string-value="\2"',
}  # fmt: skip


class Refused(Exception):
    """Its arguments are a code and the limit that was passed."""


def _repacked(content: bytes, max_bytes: int, most_cells: int) -> bytes:
    # Counted before the zip's directory is read, which takes time and memory for each entry.
    if content.count(b"PK\x01\x02") > max_bytes // 500:
        raise Refused("too_many_tabs", max_bytes // 2500)
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(file, "w") as new:
        if not any(name.endswith(("workbook.xml", "content.xml")) for name in old.namelist()):
            raise Refused("other_format", 0)
        parts = [part for part in old.infolist() if part.filename.endswith((".xml", ".rels", "mimetype"))]
        if sum(part.file_size for part in parts) > max_bytes * 10:
            raise Refused("too_many_unpacked_bytes", max_bytes * 10)
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Refused("damaged_workbook", 0)  # The other methods cannot unpack a little at a time.
            with old.open(part) as opened:
                xml = opened.read(part.file_size)
            for pattern, text in _SHOWN_AS_TEXT.items():
                xml = re.sub(pattern, text, xml)
            columns = set(re.findall(rb'<c r="([A-Z]{1,3})\d+"[^<>/]*>', xml))
            width = max((sum((c - 64) * 26**n for n, c in enumerate(at[::-1])) for at in columns), default=0)
            height = max(map(int, re.findall(rb'<c r="[A-Z]+(\d{1,9})"[^<>/]*>', xml)), default=0)
            if width * height > most_cells:
                raise Refused("workbook_too_wide", most_cells)
            new.writestr(part.filename, xml)
    return file.getvalue()


def _text(value: object) -> str:
    if isinstance(value, datetime.date):
        return value.isoformat()[:10]
    return sys.intern(f"{value:.15g}" if isinstance(value, float) else str(value))


def _lines(sheet: CalamineSheet) -> Lines:
    top, left = sheet.start or (0, 0)
    rows = enumerate(sheet.to_python(), top + 1)
    lines = ((n, {at: _text(v) for at, v in enumerate(row, left + 1) if v != ""}) for n, row in rows)
    return {number: cells for number, cells in lines if cells}


def _spread(lines: Lines, merged: list[Area], most_cells: int) -> None:
    """A merged cell counts on each of its lines, and a number in each of its columns too: a tie, say.

    Lines and columns that hold nothing of their own were only merged for the look.
    """
    columns = {at for cells in lines.values() for at in cells} if merged else set()
    if sum((last[0] - first[0] + 1) * (last[1] - first[1] + 1) for first, last in merged) > most_cells:
        raise Refused("workbook_too_wide", most_cells)
    for (top, left), (bottom, right) in merged:
        if text := lines.get(top + 1, {}).get(left + 1):
            across = columns.intersection(
                range(left + 1, right + 2 if _NUMBER_OR_DATE.fullmatch(text) else left + 2)
            )
            for number in lines.keys() & range(top + 1, bottom + 2):
                lines[number].update(dict.fromkeys(across, text))


def _merged_in_ods(content: bytes) -> dict[str, list[Area]]:
    """Calamine gives those of the other formats."""
    merged: dict[str, list[Area]] = defaultdict(list)
    with zipfile.ZipFile(io.BytesIO(content)) as book:
        xml = book.read("content.xml") if "content.xml" in book.namelist() else b""
    for table in ElementTree.fromstring(xml).iter(f"{_ODS}table") if b"-spanned" in xml else ():
        top = 0
        for row in table.iter(f"{_ODS}table-row"):
            left = 0
            for cell in row:
                height, width = (
                    int(cell.get(f"{_ODS}number-{way}-spanned", 1)) for way in ("rows", "columns")
                )
                if height * width > 1:
                    area = (top, left), (top + height - 1, left + width - 1)
                    merged[table.get(f"{_ODS}name", "")].append(area)
                left += int(cell.get(f"{_ODS}number-columns-repeated", 1))
            top += int(row.get(f"{_ODS}number-rows-repeated", 1))
    return merged


def _show_errors_in_xls(content: bytes, sheets: Sheets) -> None:
    import xlrd

    book = xlrd.open_workbook(file_contents=content, logfile=io.StringIO(), ragged_rows=True, on_demand=True)
    for name, _, lines in (sheet for sheet in sheets if sheet[0] in book.sheet_names()):
        for number, row in enumerate(book.sheet_by_name(name).get_rows(), 1):
            for at, cell in enumerate(row, 1):
                if cell.ctype == xlrd.XL_CELL_ERROR:
                    lines.setdefault(number, {})[at] = xlrd.error_text_from_code[cell.value]


def _sheets(content: bytes, max_bytes: int) -> Sheets:
    most_cells, spread, sheets = min(max_bytes // 3, 8_000_000), 0, []
    is_zip = content.startswith(b"PK")
    content = _repacked(content, max_bytes, most_cells) if is_zip else content
    book, in_ods = (
        CalamineWorkbook.from_filelike(io.BytesIO(content)),
        _merged_in_ods(content) if is_zip else {},
    )
    for facts in book.sheets_metadata:
        sheet = book.get_sheet_by_name(facts.name)
        if (spread := spread + sheet.height * sheet.width) > most_cells:
            raise Refused("workbook_too_wide", most_cells)
        _spread(lines := _lines(sheet), sheet.merged_cell_ranges or in_ods.get(sheet.name, []), most_cells)
        sheets.append((sheet.name, facts.visible != SheetVisibleEnum.Visible, lines))
    if not is_zip:
        _show_errors_in_xls(content, sheets)
    return sheets


def main(max_bytes: int) -> tuple[str, int, Sheets]:
    with suppress(ImportError, ValueError):  # Windows has no such limits, and macOS none on memory.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CPU, (5 + max_bytes // 2**20,) * 2)
        resource.setrlimit(resource.RLIMIT_AS, (2**28 + max_bytes * 16,) * 2)
    try:
        return "", 0, _sheets(sys.stdin.buffer.read(), max_bytes)
    except Refused as refusal:
        return refusal.args[0], refusal.args[1], []
    except PasswordError:
        return "other_format", 0, []
    except MemoryError:
        return "workbook_too_heavy", 0, []
    except BaseException:  # Calamine panics on some files, and a panic is no Exception.
        return "damaged_workbook", 0, []


if __name__ == "__main__":
    sys.stdout.buffer.write(marshal.dumps(main(int(sys.argv[1]))))
