"""A workbook to fill in, for those who start from paper."""

from collections.abc import Sequence

from yam.i18n import Language
from yam.paper.xlsx import workbook_of
from yam.rules import Row, RuleSet, layout_of

_PLAYERS = 4
_LABEL_WIDTH = 16


def model_xlsx(rules: RuleSet, lang: Language) -> bytes:
    """A tab for totals and a tab for a whole game. An example in it could be imported by mistake."""
    _ = lang.gettext
    names = [_("Player {number}", number=number + 1) for number in range(_PLAYERS)]
    spread = [text for name in names for text in (name, *[None] * (len(rules.columns) - 1))]
    columns = [[None, *map(lang.column, rules.columns * _PLAYERS)]] * (len(rules.columns) > 1)
    grid: list[Sequence[str | None]] = [
        [_("Title")],
        [_("Date")],
        [_("Rules"), rules.name],
        [None, *spread],
        *columns,
    ]
    lines = [line for line in layout_of(rules).lines if isinstance(line, Row) or line == "extra"]
    tabs: dict[str, list[Sequence[str | None]]] = {
        _("Totals only"): [[_("Rules"), rules.name], [_("Date"), _("Title"), *names]],
        _("Game"): [*grid, *([lang.line(line)] for line in lines)],
    }
    return workbook_of(tabs, [_LABEL_WIDTH])
