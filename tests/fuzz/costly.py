"""Files that are small, or within the size allowed, and built to cost their reader as much as can be."""

import io
import zipfile

from tests.paper.samples import HISTORIES
from tests.paper.test_limits import WORKBOOK, edited, with_rows
from yam.paper import MAX_UPLOAD_BYTES
from yam.rules.rulefile import MAX_FILE_BYTES
from yam.table.links import MAX_MESSAGE


def filled(start, item, end, size=MAX_UPLOAD_BYTES):
    return start + item * ((size - len(start) - len(end)) // len(item)) + end


def _game(item):
    start = b'{"yam_backup": 1, "rule_sets": [], "games": [{"id": "%s", "record": {"events": [' % (b"a" * 22)
    return filled(start, item, b"0]}}]}")


def _workbook_with(parts, method=zipfile.ZIP_DEFLATED, workbook=WORKBOOK):
    with zipfile.ZipFile(file := io.BytesIO(workbook), "a", method) as archive:
        for name, content in parts:
            archive.writestr(name, content)
    return file.getvalue()


def _understating(content):
    """The last part of a zip claims to hold 100 bytes."""
    at = content.rindex(b"PK\x01\x02") + 24
    return content[:at] + (100).to_bytes(4, "little") + content[at + 4 :]


def _long_text_everywhere():
    line = b"<row>" + b'<c t="s"><v>0</v></c>' * 100 + b"</row>"
    texts = "<sst><si><t>%s</t></si></sst>" % ("x" * 32_000)
    return _workbook_with([("xl/sharedStrings.xml", texts)], workbook=with_rows(line * 10_000))


def _repeated_cells():
    cell = b'<table:table-cell office:value-type="float" office:value="1"'
    cell += b' table:number-columns-repeated="16000"/>'
    line = b'<table:table-row table:number-rows-repeated="6000">%s</table:table-row>' % cell
    ods = (HISTORIES / "16-libreoffice.ods").read_bytes()
    return edited(lambda xml: xml.replace(b"</table:table>", line + b"</table:table>"), "content.xml", ods)


BACKUPS = {
    "empty objects": lambda: _game(b"{},"),
    "empty lists": lambda: _game(b"[],"),
    "short texts": lambda: _game(b'"ab",'),
    "fractions": lambda: _game(b"1.5,"),
    "one long number": lambda: _game(b"1"),
    "nested lists": lambda: _game(b"["),
    "nested records": lambda: (
        b'{"yam_backup": 1, "games": ['
        + b'{"record":' * 400
        + _game(b"0,")[:-5000]
        + b"0]}}]}"
        + b"}" * 400
        + b"]}"
    ),
    "endless games": lambda: filled(b'{"yam_backup": 1, "rule_sets": [], "games": [', b"0,", b"0]}"),
}
RULE_FILES = {
    "nested tables": lambda: filled(b"change", b".a", b" = 1", MAX_FILE_BYTES),
    "nested headings": lambda: filled(b"[change", b".a", b"]", MAX_FILE_BYTES),
    "nested lists": lambda: filled(b"columns = ", b"[", b"", MAX_FILE_BYTES),
    "one long number": lambda: filled(b'base = "classique"\nextra_yam = ', b"9", b"", MAX_FILE_BYTES),
    "one long hexadecimal": lambda: filled(b'base = "classique"\nextra_yam = 0x', b"f", b"", MAX_FILE_BYTES),
    "a hexadecimal name": lambda: filled(b'base = "yamb"\ndifference.times = 0x', b"f", b"", MAX_FILE_BYTES),
    "endless steps": lambda: filled(b'base = "simple"\nbonus.steps = [', b"{},", b"]", MAX_FILE_BYTES),
}
LINKS = {
    "a long message": lambda: "#1.1" * MAX_UPLOAD_BYTES,
    "many starts": lambda: "#1." * (MAX_MESSAGE // 3),
    "full stops": lambda: "#1" + "." * (MAX_MESSAGE - 3) + "a",
}
WORKBOOKS = {
    "one far cell": lambda: with_rows(b'<row r="1048576"><c  r="XFD1048576"><v>1</v></c></row>'),
    "repeated cells": _repeated_cells,
    "a long text everywhere": _long_text_everywhere,
    "tags left open": lambda: with_rows(b'<c r="A1" ' * 500_000),
    "formulas left open": lambda: with_rows(b'<c r="A1"><f ' * 500_000),
    "a long line number": lambda: with_rows(b'<c r="A%s">' % (b"1" * 10_000)),
    "countless parts": lambda: _workbook_with((f"{n}.xml", "") for n in range(50_000)),
    "a size that lies": lambda: _understating(_workbook_with([("a.xml", bytes(2**27))], zipfile.ZIP_BZIP2)),
}
