"""One language: its messages, its labels and its words for each refusal."""

import locale
import os
from dataclasses import dataclass

from yam.i18n import labels
from yam.i18n.catalogue import LANGUAGES, translator
from yam.i18n.refusals import SENTENCES
from yam.rules import BUILT_IN_RULES, Box, Column, IllegalError, Row, RuleSet, YamError, built_in_rules
from yam.rules.layout import Line
from yam.rules.text import fold, tidy

_LONGEST_QUOTE = 200
_BOX_DETAILS = ("box", "first")


@dataclass(frozen=True)
class Language:
    code: str

    def gettext(self, message: str, /, **values: object) -> str:
        return translator(self.code).gettext(message).format(**values)

    def ngettext(self, singular: str, plural: str, n: int, /, **values: object) -> str:
        """The form that suits `n`, which the message may show as `{n}`."""
        return translator(self.code).ngettext(singular, plural, abs(n)).format(n=n, **values)

    def number(self, value: float, decimals: int = 0, *, signed: bool = False) -> str:
        text = f"{value:{'+' if signed else ''}z.{decimals}f}".replace("-", "−")
        return text.replace(".", ",") if self.code == "fr" else text

    def percent(self, chance: float) -> str:
        """Only what is certain, or impossible, shows as 100 or 0."""
        shown = min(max(100 * chance, 0.1), 99.9) if 0 < chance < 1 else 100 * chance
        decimals = int(0 < shown < 9.95 or 99 < shown < 100)
        return self.number(shown, decimals) + ("\u00a0%" if self.code == "fr" else "%")

    def row(self, row: Row) -> str:
        return row.label or self._row_name(row.name)

    def line(self, line: Line) -> str:
        return self.row(line) if isinstance(line, Row) else self.gettext(labels.SUMS[line])

    def column(self, column: Column) -> str:
        return column.label or _column_name(column.name)

    def box(self, box: Box) -> str:
        return f"{self.column(box.column)} · {self.row(box.row)}"

    def rules(self, rules: RuleSet) -> str:
        """A built-in rule set's title, or the name that its authors gave to any other."""
        if rules.name in BUILT_IN_RULES and rules.fingerprint == built_in_rules(rules.name).fingerprint:
            return self.gettext(labels.RULE_SETS[rules.name])
        return rules.name

    def bot(self, level: str) -> str:
        return self.gettext(labels.BOTS[level])

    def explain(self, error: YamError) -> str:
        """A refusal as one printable line."""
        if error.code not in SENTENCES:
            return tidy(str(error))
        details = {name: self._detail(name, value) for name, value in error.details.items()}
        return self.gettext(SENTENCES[error.code], **details)

    def _detail(self, name: str, value: object) -> str:
        if isinstance(value, YamError):
            return self.explain(value)
        if isinstance(value, tuple | list):
            text = (" " if name in ("dice", "right") else ", ").join(map(str, value[:_LONGEST_QUOTE]))
        elif name in _BOX_DETAILS and isinstance(value, str) and value.count(".") == 1:
            column, row = value.split(".")
            text = f"{_column_name(column)} · {self._row_name(row)}"
        else:
            text = str(value)
        return tidy(text[:_LONGEST_QUOTE]) + "…" * (len(text) > _LONGEST_QUOTE)

    def _row_name(self, name: str) -> str:
        return self.gettext(labels.ROWS[name]) if name in labels.ROWS else _titled(name)


def _column_name(name: str) -> str:
    return labels.COLUMNS.get(name) or _titled(name)


def _titled(name: str) -> str:
    return name.replace("_", " ").capitalize()


def language(code: str) -> Language:
    return Language(code if code in LANGUAGES else "en")


def check_house_name(name: str) -> None:
    """Refuse a name that a list of rule sets would show twice, in either language."""
    titles = [Language(code).gettext(title) for code in LANGUAGES for title in labels.RULE_SETS.values()]
    if fold(name) in map(fold, (*BUILT_IN_RULES, *titles)):
        raise IllegalError("rules_name_built_in", name=name)


def negotiate(accept_language: str) -> Language:
    """The best language for an `Accept-Language` header; English if it names neither."""
    best, best_weight = "en", 0.0
    for wish in accept_language[:200].lower().split(","):
        tag, _, parameter = wish.strip().partition(";")
        try:
            weight = float(parameter.strip().removeprefix("q=") or 1)
        except ValueError:
            continue
        if (code := tag.strip().split("-")[0]) in LANGUAGES and weight > best_weight:
            best, best_weight = code, weight
    return Language(best)


def system_language() -> Language:
    """The language of the terminal's user. `YAM_LANG` overrides it."""
    names = (os.environ.get(name) for name in ("YAM_LANG", "LC_ALL", "LC_MESSAGES", "LANG"))
    # Windows sets none of these, and calls its locale "French_France".
    return language((next(filter(None, names), None) or locale.getlocale()[0] or "")[:2].lower())
