"""The process that `workbook` starts: a workbook in, its cells out. It starts fast, by importing no Yam."""

import datetime
import io
import marshal
import re
import sys
import zipfile
from contextlib import suppress

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError

Sheets = list[tuple[str, dict[int, dict[int, str]]]]

# Calamine gives a blank for an error or a formula with no saved value, which would pass for a struck box.
_SHOWN_AS_TEXT = {
    rb'<c (r="\w+")(?![^<>]*t="str")[^<>]*>\s*<f\b[^<>]*?(?:/>|>([^<]*)</f>)\s*(?:<v ?/>|<v></v>)?\s*</c>':
        rb'<c \1 t="str"><v>=\2</v></c>',
    rb' t="e"(?=[^<]*>\s*<[fv])': rb' t="str"',
    rb'office:string-value="" (?=calcext:value-type="error")': b"",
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
        if sum(part.file_size for part in parts) > max_bytes * 6:
            raise Refused("too_many_unpacked_bytes", max_bytes * 6)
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


def _lines(sheet: CalamineSheet) -> dict[int, dict[int, str]]:
    top, left = sheet.start or (0, 0)
    rows = enumerate(sheet.to_python(), top + 1)
    lines = ((n, {at: _text(v) for at, v in enumerate(row, left + 1) if v != ""}) for n, row in rows)
    return {number: cells for number, cells in lines if cells}


def _sheets(content: bytes, max_bytes: int) -> Sheets:
    most_cells, spread, sheets = min(max_bytes // 4, 8_000_000), 0, []
    content = _repacked(content, max_bytes, most_cells) if content.startswith(b"PK") else content
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    for sheet in map(book.get_sheet_by_name, book.sheet_names):
        if (spread := spread + sheet.height * sheet.width) > most_cells:
            raise Refused("workbook_too_wide", most_cells)
        sheets.append((sheet.name, _lines(sheet)))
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
