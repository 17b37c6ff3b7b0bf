"""A spreadsheet as it was understood, as data for the import page."""

import re
from typing import Any

from yam.club.imports.sources import Decisions
from yam.club.imports.spreadsheets import Spreadsheet
from yam.club.wording import Wording
from yam.i18n import Language
from yam.i18n.labels import ROWS, RULE_SETS
from yam.i18n.roles import REASONS, ROLES
from yam.paper.reading.choices import Note
from yam.paper.reading.proposal import COLUMN_ROLES, LINE_ROLES, Block, Role
from yam.paper.reading.reader import answer_in_words
from yam.rules import YamError

MOST_OF_A_KIND = 200
_MOST_ROWS, _MOST_COLUMNS, _MOST_CELLS = 300, 50, 60_000
_LONGEST_TEXT = 200
# These name the cell where a game or a table starts, and not one to correct.
_NO_CELL_AT_FAULT = {
    *("rows_missing", "columns_missing", "sections_differ", "no_total", "totals_in_boxes", "near_twin"),
    *("near_copy", "same_on_another_day", "further_table", "hidden_tab", "date_from_above", "same_day"),
    *("names_in_doubt", "columns_in_doubt", "absent_in_doubt", "total_in_doubt", "number_in_doubt"),
}
_DAYS, _ISO_DAY = ("date", "other_date", "other"), re.compile(r"\d{4}-\d\d-\d\d")
_ABOUT_A_DATE = {"bad_date", "future_date", "date_from_above", "date_in_doubt", "two_dates"}


def describe(sheet: Spreadsheet, lang: Language) -> dict[str, Any]:
    groups = sheet.proposal.grouped("question", "fault", "warning")
    troubled = {note.error.details.get("tab") for one in groups for note in one if note.level != "warning"}
    tabs: dict[str, list[dict[str, Any]]] = {}
    room = _MOST_CELLS
    # If the file is too large to send whole, the tabs that need a decision come first.
    for block in sorted(sheet.proposal.blocks, key=lambda block: block.tab.name not in troubled):
        shown = _block(block, min(_MOST_ROWS, max(room, 0) // _MOST_COLUMNS))
        room -= len(shown["rows"]) * len(shown["columns"])
        tabs.setdefault(block.tab.name, []).append(shown)
    return {
        "notes": [_group(group, lang) for group in groups],
        "waits": bool(sheet.obstacles(Decisions(skip_faulty=True))),
        "faulty": sum(game.faulty and not game.left_out for game in sheet.proposal.games),
        "recalled": bool(sheet.choices.recalled),
        "tabs": [
            {"name": tab.name, "blocks": tabs[tab.name]} for tab in sheet.proposal.tabs if tab.name in tabs
        ],
        "roles": {role: lang.gettext(text) for role, text in ROLES.items()},
        "reasons": {reason: lang.gettext(text) for reason, text in REASONS.items()},
    }


def _group(notes: list[Note], lang: Language) -> dict[str, Any]:
    answers = dict.fromkeys(answer for note in notes for answer in note.answers)
    return {
        "level": notes[0].level,
        "topic": notes[0].topic,
        "count": len(notes),
        "answers": {answer: _label(answer, lang) for answer in answers},
        "items": [_note(note, lang) for note in notes[:MOST_OF_A_KIND]],
    }


def _label(answer: str, lang: Language) -> str:
    kind, _, name = answer.partition(":")
    if kind in ("rules", "box"):
        return (
            lang.gettext(titles[name]) if name in (titles := RULE_SETS if kind == "rules" else ROWS) else name
        )
    return lang.explain(answer_in_words(answer))


def _note(note: Note, lang: Language) -> dict[str, Any]:
    """The page knows built-in rules by their titles, and not by the names that commands take."""
    code, details = note.error.code, note.error.details
    names = {key: str(details.get(key)) for key in ("rules", "other") if "rules" in details}
    titles = {key: lang.gettext(RULE_SETS[name]) for key, name in names.items() if name in RULE_SETS}
    dated = [key for key in _DAYS if key in details and code != "date_from_above"]
    days = {
        key: Wording(lang).date(str(details[key])) for key in dated if _ISO_DAY.fullmatch(str(details[key]))
    }
    correctable = note.level != "warning" and code not in _NO_CELL_AT_FAULT | _ABOUT_A_DATE
    return {
        "text": lang.explain(YamError(code, **details | titles | days)),
        "place": note.place,
        "answers": note.answers,
        "tab": details.get("tab"),
        "cell": details.get("cell"),
        "value": details.get("value") if correctable else None,
        "takes_a_date": code in _ABOUT_A_DATE,
    }


def _block(block: Block, most_rows: int) -> dict[str, Any]:
    """Rows and columns are those of the file, however the block was turned to be read."""
    tab = block.tab
    lines = [(line, block.place(line), block.lines[line]) for line in list(block.cells)[: _MOST_ROWS + 1]]
    across = [(at, block.place(column=at), block.columns[at]) for at in sorted(block.columns, key=abs)]
    rows, columns = (across, lines) if tab.turned else (lines, across)
    answers = [LINE_ROLES[block.kind], COLUMN_ROLES[block.kind]][:: -1 if tab.turned else 1]

    def part(place: str, role: Role) -> dict[str, Any]:
        return {"place": place, "role": role.name, "reason": role.reason}

    def texts(row: int) -> list[str]:
        places = ((at, row) if tab.turned else (row, at) for at, _, _ in columns[:_MOST_COLUMNS])
        return [block.cells[line].get(at, "")[:_LONGEST_TEXT] for line, at in places]

    return {
        **part(block.place(), block.role),
        "kind": block.kind,
        "row_roles": answers[0],
        "column_roles": answers[1],
        "columns": [part(place, role) for _, place, role in columns[:_MOST_COLUMNS]],
        "rows": [{**part(place, role), "cells": texts(row)} for row, place, role in rows[:most_rows]],
        "cut": len(rows) > most_rows or len(columns) > _MOST_COLUMNS,
    }
