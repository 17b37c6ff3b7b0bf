"""XLSX, read as a stream.

openpyxl builds whole parts in memory before any limit can apply, and gives a formula or its saved
value but not both. So the parts go through expat here, and openpyxl only tells dates from numbers.
"""

import datetime
import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Callable
from functools import lru_cache
from xml.parsers import expat

from yam.paper.tabs import MAX_CELL_LENGTH, Budget, Line, Tab
from yam.paper.values import EXCEL_EPOCH
from yam.rules import MalformedError, YamError

Attributes = dict[str, str]

_CHUNK = 256 * 1024
_DEEPEST = 64
_MOST_STYLES = 65_536  # Excel's own limit
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, expat.ExpatError, EOFError, OSError,
    LookupError, ValueError, OverflowError, RuntimeError,
)  # fmt: skip


def read_workbook(content: bytes, budget: Budget) -> list[Tab]:
    # The zip's index is loaded whole, so its entries are counted first.
    budget.spend("tabs", content.count(b"PK\x01\x02") // 8)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return _Workbook(archive, budget).tabs()
    except YamError:
        raise
    except _DAMAGE:
        raise MalformedError("damaged_workbook") from None


class _Workbook:
    def __init__(self, archive: zipfile.ZipFile, budget: Budget) -> None:
        self._archive, self._budget = archive, budget
        self._strings: list[str] = []
        self._date_styles: set[str] = set()
        self._epoch = EXCEL_EPOCH

    def tabs(self) -> list[Tab]:
        if "_rels/.rels" not in self._archive.namelist():
            raise MalformedError("other_format")
        book = next((path for kind, path in self._links("").values() if kind == "officeDocument"), "")
        if not book.endswith("workbook.xml"):
            raise MalformedError("other_format")
        links, sheets = self._links(book), []

        def start(tag: str, attributes: Attributes) -> None:
            if tag == "sheet":
                self._budget.spend("tabs")
                link = next((value for key, value in attributes.items() if key.endswith(":id")), "")
                sheets.append((self._text(attributes["name"]), *links[link]))
            elif tag == "workbookPr" and attributes.get("date1904") in ("1", "true"):
                self._epoch = datetime.date(1904, 1, 1)

        self._parse(book, start)
        parts = dict(links.values())
        if "sharedStrings" in parts:
            self._read_strings(parts["sharedStrings"])
        if "styles" in parts:
            self._read_styles(parts["styles"])
        return [self._read_tab(name, path) for name, kind, path in sheets if kind == "worksheet"]

    def _links(self, part: str) -> dict[str, tuple[str, str]]:
        """The kind and the path of each part that this one refers to, by id."""
        folder, name = posixpath.split(part)
        links = {}

        def start(tag: str, attributes: Attributes) -> None:
            if tag == "Relationship":
                self._budget.spend("lines")
                path = posixpath.normpath(posixpath.join(folder, attributes["Target"])).lstrip("/")
                links[attributes["Id"]] = (attributes["Type"].rpartition("/")[2], path)

        self._parse(posixpath.join(folder, "_rels", f"{name}.rels"), start)
        return links

    def _read_strings(self, part: str) -> None:
        pieces: list[str] = []

        def end(tag: str, text: str) -> None:
            if tag == "t":
                pieces.append(text)
            elif tag == "rPh" and pieces:
                pieces.pop()  # a guide to pronunciation, not part of the text
            elif tag == "si":
                self._strings.append(self._text("".join(pieces)))
                pieces.clear()

        self._parse(part, end=end)

    def _read_styles(self, part: str) -> None:
        from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format

        formats = {str(number): code for number, code in BUILTIN_FORMATS.items()}
        styles: list[str] = []

        def start(tag: str, attributes: Attributes) -> None:
            if tag == "numFmt" and len(formats) < _MOST_STYLES:
                formats[attributes["numFmtId"]] = attributes.get("formatCode", "")[:255]
            elif tag == "cellXfs":
                styles.clear()  # Those that came before are named styles, which cells do not point to.
            elif tag == "xf" and len(styles) < _MOST_STYLES:
                styles.append(attributes.get("numFmtId", "0"))

        self._parse(part, start)
        dates = {number for number in set(styles) if is_date_format(formats.get(number, ""))}
        self._date_styles = {str(style) for style, number in enumerate(styles) if number in dates}

    def _read_tab(self, name: str, part: str) -> Tab:
        tab, row, column = Tab(name, title=name), 0, 0
        line: Line = {}
        cell: Attributes = {}
        found: dict[str, str] = {}

        def start(tag: str, attributes: Attributes) -> None:
            nonlocal row, column, cell, line
            if tag == "c":
                cell = attributes
                column = _column_number(cell["r"].rstrip("0123456789")) if "r" in cell else column + 1
                found.clear()
            elif tag == "row":
                previous, row, column, line = row, int(attributes.get("r", row + 1)), 0, {}
                if row <= previous:
                    raise MalformedError("damaged_workbook")

        def end(tag: str, text: str) -> None:
            if tag in ("v", "f", "t"):
                found[tag] = (found.get(tag, "") + text)[: MAX_CELL_LENGTH + 1]
            elif tag == "c" and found and (value := self._value(cell, found)):
                line[column] = value
            elif tag == "row":
                self._budget.keep(tab, row, dict(sorted(line.items())))

        self._parse(part, start, end)
        return tab

    def _value(self, cell: Attributes, found: dict[str, str]) -> str:
        kind, saved = cell.get("t", "n"), found.get("v") or found.get("t", "")
        if not saved:
            return self._text("=" + found["f"]) if "f" in found and kind != "str" else ""
        if kind == "s":
            return self._strings[int(saved)]
        if kind == "b":
            return "TRUE" if saved == "1" else "FALSE"
        if kind == "n" and cell.get("s") in self._date_styles and 1 <= float(saved) < 100_000:
            return (self._epoch + datetime.timedelta(int(float(saved)))).isoformat()
        return self._text(saved)

    def _text(self, stored: str) -> str:
        if "_x" in stored:
            stored = _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), stored)
        return self._budget.text(stored)

    def _parse(
        self,
        part: str,
        start: Callable[[str, Attributes], None] = lambda tag, attributes: None,
        end: Callable[[str, str], None] = lambda tag, text: None,
    ) -> None:
        """Call `start` and `end` for each element of a part, with its name less the prefix."""
        entry = self._archive.getinfo(part)
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise MalformedError("damaged_workbook")  # zipfile does not bound what the others unpack
        # zipfile stops at the declared size, so declaring too little gains nothing.
        self._budget.spend("unpacked_bytes", entry.file_size)
        texts: list[str] = []
        depth = fed = 0

        def on_start(tag: str, attributes: Attributes) -> None:
            nonlocal depth
            depth += 1
            if depth > _DEEPEST:
                raise MalformedError("too_complex")
            texts.clear()
            start(tag.rpartition(":")[2], attributes)

        def on_end(tag: str) -> None:
            nonlocal depth
            depth -= 1
            end(tag.rpartition(":")[2], "".join(texts))
            texts.clear()

        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = on_start, on_end
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = texts.append, _refuse_doctype
        with self._archive.open(entry) as file:
            while chunk := file.read(_CHUNK):
                self._budget.spend("xml_elements", chunk.count(b"<") - chunk.count(b"</"))
                parser.Parse(chunk)
                fed += len(chunk)
                # expat holds an unfinished tag whole, and remembers every name that it has met.
                if fed - parser.CurrentByteIndex > 2 * _CHUNK or len(parser.intern) > 2000:
                    raise MalformedError("too_complex")
            parser.Parse(b"", True)


def _refuse_doctype(*_declaration: object) -> None:
    """No spreadsheet writes one, and without it there are no entities to expand."""
    raise MalformedError("damaged_workbook")


@lru_cache(maxsize=1024)
def _column_number(letters: str) -> int:
    if not re.fullmatch("[A-Z]{1,3}", letters):
        raise MalformedError("damaged_workbook")
    return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
