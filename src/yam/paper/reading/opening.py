"""From a file's bytes to its tabs, with the cells that the user corrected."""

from dataclasses import replace
from pathlib import PureWindowsPath

from yam.paper.reading.choices import EVERYWHERE
from yam.paper.reading.context import OTHER_ENCODINGS, Context
from yam.paper.reading.delimited import read_delimited
from yam.paper.reading.tabs import Budget, Tab
from yam.paper.reading.workbook import read_workbook
from yam.rules import MalformedError
from yam.rules.text import tidy

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OTHER_FORMATS = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff")


def short_name(file_name: str) -> str:
    return tidy(PureWindowsPath(file_name[-255:]).name)  # This kind of path knows both slashes.


def open_tabs(content: bytes, file_name: str, context: Context, encoding: str | None) -> list[Tab]:
    budget, choices, name = context.budget, context.choices, short_name(file_name)
    if len(content) > budget.max_bytes:
        raise MalformedError("file_too_large", limit_kb=budget.max_bytes // 1024)
    if content.startswith(_OTHER_FORMATS):
        raise MalformedError("other_format")
    if content.startswith(_WORKBOOKS):
        choices.recall(tabs := read_workbook(content, budget))
    else:
        encoding = encoding or _chosen_encoding(context)
        choices.recall(tabs := [read_delimited(content, name, budget, encoding)])
        # Once saved as UTF-8, the file's next version has no such name left.
        if not encoding and b"\xc3" not in content and (remembered := _chosen_encoding(context)):
            tabs = [read_delimited(content, name, Budget(budget.max_bytes), remembered)]
    return [_corrected(tab, context) for tab in tabs] if choices else tabs


def _chosen_encoding(context: Context) -> str | None:
    answer = context.choices.find(("name_with_signs", EVERYWHERE), OTHER_ENCODINGS, "encoding")
    return answer.partition(":")[2] if answer in OTHER_ENCODINGS else None


def _corrected(tab: Tab, context: Context) -> Tab:
    """A correction is remembered with its line and the one above, so that it follows them down the file."""
    lines, above = {}, list[str]()
    for number, cells in tab.lines.items():
        about, line = f"{tab.title or tab.position} {above} {cells}", {}
        for at, typed in context.choices.corrections(f"{tab.name}!{number}", about).items():
            context.corrected[tab.cell(number, at).place] = cells.get(at, "")
            line[at] = context.budget.text(typed)
        if kept := {at: text for at, text in sorted((cells | line).items()) if text}:
            lines[number] = kept
        above = list(cells.values())
    return replace(tab, lines=lines)
