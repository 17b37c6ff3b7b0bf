"""A spreadsheet as it was understood, in the form that the import page draws."""

from typing import Any

from yam.i18n import Language
from yam.i18n.labels import RULE_SETS
from yam.i18n.roles import ANSWERS, REASONS, ROLES
from yam.paper.reading.proposal import COLUMN_ROLES, LINE_ROLES, Block, Note, Proposal, Role
from yam.rules import YamError

MOST_OF_A_KIND = 500
_MOST_ROWS, _MOST_COLUMNS, _MOST_CELLS = 300, 40, 60_000
_LONGEST_TEXT = 40


def describe(proposal: Proposal, lang: Language) -> dict[str, Any]:
    groups = proposal.grouped("question", "fault", "warning")
    troubled = {
        note.error.details.get("tab") for group in groups for note in group if note.level != "warning"
    }
    unread = {cell[:3] for note in proposal.notes for cell in note.cells}
    rules = {game.block: game.rules for game in proposal.games}
    tabs: dict[str, list[dict[str, Any]]] = {tab.name: [] for tab in proposal.tabs}
    room = _MOST_CELLS
    # If the file is too large to send whole, the tabs that need a decision come first.
    for block in sorted(proposal.blocks, key=lambda block: block.tab.name not in troubled):
        shown = _block(block, unread, min(_MOST_ROWS, max(room, 0) // _MOST_COLUMNS))
        room -= len(shown["rows"]) * len(shown["columns"]) + _MOST_COLUMNS
        if own := rules.get(block):
            shown["rules"] = lang.rules(own)
            shown["boxes"] = {f"box:{row.name}": lang.row(row) for row in own.rows}
        tabs[block.tab.name].append(shown)
    words = {"roles": ROLES, "answers": ROLES | ANSWERS, "reasons": REASONS}
    return {
        "faulty": sum(game.faulty for game in proposal.games),
        "notes": [
            {
                "level": group[0].level,
                "count": len(group),
                "items": [_note(n, lang) for n in group[:MOST_OF_A_KIND]],
            }
            for group in groups
        ],
        "tabs": [{"name": name, "troubled": name in troubled, "blocks": own} for name, own in tabs.items()],
        **{kind: {key: lang.gettext(text) for key, text in texts.items()} for kind, texts in words.items()},
    }


def sentence(note: Note, lang: Language) -> str:
    adds_nothing = note.reason in ("", "absent", "stray", "scores")
    return lang.explain(_with_titles(note.error, lang)) + (
        "" if adds_nothing else " " + lang.gettext(REASONS[note.reason])
    )


def _with_titles(error: YamError, lang: Language) -> YamError:
    """The page's lists know built-in rules by their titles, and not by the names that commands take."""
    names = {key: str(error.details.get(key)) for key in ("rules", "other") if "rules" in error.details}
    titles = {key: lang.gettext(RULE_SETS[name]) for key, name in names.items() if name in RULE_SETS}
    return YamError(error.code, **error.details | titles)


def _note(note: Note, lang: Language) -> dict[str, Any]:
    where = {key: note.error.details.get(key) for key in ("tab", "cell")}
    return {"text": sentence(note, lang), "place": note.place, "answers": note.answers, **where}


def _block(block: Block, unread: set[tuple[str, int, int]], most_rows: int) -> dict[str, Any]:
    """Rows and columns are those of the file, however the block was turned to be read."""
    tab = block.tab
    lines = [(line, block.place(line), role) for line, role in list(block.lines.items())[: _MOST_ROWS + 1]]
    across = sorted((abs(at), block.place(column=at), role) for at, role in block.columns.items())
    rows, columns = (across, lines) if tab.turned else (lines, across)
    answers = [LINE_ROLES[block.kind], COLUMN_ROLES[block.kind]][:: -1 if tab.turned else 1]
    wanted = {row for row, _, _ in rows[:most_rows]}
    cells = (tab.cell(line, at) for line, texts in block.cells.items() for at in texts)
    texts = {(cell.row, cell.column): cell for cell in cells if cell.row in wanted}
    shown = [column for column, _, _ in columns[:_MOST_COLUMNS]]

    def part(place: str, role: Role) -> dict[str, Any]:
        return {"place": place, "role": role.name, "reason": role.reason}

    def row_cells(row: int) -> list[tuple[str, bool]]:
        own = (texts.get((row, column)) for column in shown)
        return [(cell.text[:_LONGEST_TEXT], cell[:3] in unread) if cell else ("", False) for cell in own]

    return {
        **part(block.place(), block.role),
        "kind": block.kind,
        "row_answers": answers[0],
        "column_answers": answers[1],
        "columns": [part(place, role) for _, place, role in columns[:_MOST_COLUMNS]],
        "rows": [{**part(place, role), "cells": row_cells(row)} for row, place, role in rows[:most_rows]],
        "cut": len(rows) > most_rows or len(columns) > _MOST_COLUMNS,
    }
