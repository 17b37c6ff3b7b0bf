"""Read a line typed at the prompt, in either language, whatever its case and accents."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from yam.i18n import LANGUAGES, language
from yam.rules import MalformedError, RuleSet, Sheet
from yam.rules.text import fold

Intent = Literal["throw", "keep", "announce", "write", "move", "hint", "sheets", "rules", "help", "quit"]

_WORDS: dict[Intent, str] = {
    "throw": "r t throw roll rethrow lancer lance relancer relance",
    "keep": "k g keep hold garder garde",
    "announce": "! announce annoncer",
    "write": "w e write score ecrire ecris inscrire barrer barre",
    "move": "move deplacer deplace",
    "hint": "h hint conseil",
    "sheets": "sheet sheets feuille feuilles",
    "rules": "rules regles",
    "help": "? help aide",
    "quit": "q quit exit quitter",
}
_VERBS = {word: verb for verb, words in _WORDS.items() for word in words.split()}
_SIGNS = {"+": "plus", "-": "minus"}


@dataclass(frozen=True)
class Typed:
    verb: Intent
    faces: tuple[int, ...] = ()
    box: str | None = None


def read_line(line: str, sheet: Sheet, before_write: Sheet | None = None) -> Typed:
    """`before_write` is the sheet on which a moved write looks for its box."""
    spaced = re.sub("^!", "! ", line)
    text = fold(re.sub(r"[.,;·_]", " ", re.sub(r"(?<=[^\W\d])(?=[\d+-])", " ", spaced)))
    first, _, rest = text.partition(" ")
    verb = _VERBS.get(first)
    if verb is None:
        verb, rest = "keep" if re.fullmatch(r"[\d ]+", text) else "write", text
    if verb == "keep":
        if not re.fullmatch(r"[1-6 ]*", rest):
            raise MalformedError("not_understood", text=line)
        return Typed(verb, faces=tuple(int(digit) for digit in rest.replace(" ", "")))
    if verb == "announce":
        return Typed(verb, box=_box_to_announce(rest, sheet, line))
    if verb in ("write", "move"):
        box = _find_box(rest, before_write if verb == "move" and before_write is not None else sheet)
        if box is None:
            raise MalformedError("not_understood", text=line)
        return Typed(verb, box=box)
    if rest:
        raise MalformedError("not_understood", text=line)
    return Typed(verb)


def _box_to_announce(text: str, sheet: Sheet, line: str) -> str:
    """Its row is enough, unless several columns are announced."""
    columns = [column.name for column in sheet.rules.columns if column.announce]
    if len(columns) == 1 and (row := _find_row(text, sheet.rules)):
        return f"{columns[0]}.{row}"
    if (box := _find_box(text, sheet)) is None:
        raise MalformedError("not_understood", text=line)
    return box


def _find_box(text: str, sheet: Sheet) -> str | None:
    rules, words = sheet.rules, text.split()
    if len(rules.columns) == 1 and (row := _find_row(text, rules)):
        return f"{rules.columns[0].name}.{row}"
    columns = {c.name: {c.name, fold(language("fr").column(c))} for c in rules.columns}
    for cut in range(1, len(words) + 1):
        head, tail = " ".join(words[:cut]), " ".join(words[cut:])
        for column_text, row_text in ((head, tail), (tail, head)):
            column = _closest(column_text, columns)
            if column and (row := _find_row(row_text, rules)):
                return f"{column}.{row}"
            # Montée and Descente have one box to offer, so their name is enough.
            offered = [box.name for box in sheet.next_boxes if box.column.name == column]
            if not row_text and len(offered) == 1:
                return offered[0]
    return None


def _find_row(text: str, rules: RuleSet) -> str | None:
    if text in _SIGNS:
        return next((row.name for row in rules.rows if row.difference == _SIGNS[text]), None)
    names = {
        row.name: {row.name.replace("_", " "), *(fold(language(code).row(row)) for code in LANGUAGES)}
        for row in rules.rows
    }
    return _closest(text, names)


def _closest(text: str, spellings: Mapping[str, set[str]]) -> str | None:
    """The name that the text spells, or else the only one that it begins."""
    exact = [name for name, known in spellings.items() if text in known]
    begun = [name for name, known in spellings.items() if text and any(s.startswith(text) for s in known)]
    found = exact or begun
    return found[0] if len(found) == 1 else None
