"""Games of which only names and totals were kept: a player a column and a game a line, or the other way."""

from itertools import islice

from yam.paper.reading.context import Context, Found
from yam.paper.reading.ledger import HEADER_WITHIN
from yam.paper.reading.tabs import Cell, Tab
from yam.paper.reading.values import find_date, is_value, number
from yam.paper.reading.words import could_be_name, heading, is_bare, is_label, names_a_game, sum_kind
from yam.rules.text import fold

_LOWEST_USUAL_TOTAL = 50


def read_totals(tab: Tab, context: Context, *, dated_only: bool) -> list[Found]:
    for view in (tab, tab.transposed()):
        for header in islice(view.lines, HEADER_WITHIN):
            if table := _TotalsList.under(view, header, dated_only):
                return table.read(context)
    return []


class _TotalsList:
    def __init__(self, tab: Tab, header: int, names: list[int]) -> None:
        self._tab, self._header, self._names = tab, header, set(names)
        self._kinds = {at: heading(text) or sum_kind(text) for at, text in tab.lines[header].items()}
        self._lines = [n for n, line in tab.lines.items() if n > header and line != tab.lines[header]]

    @classmethod
    def under(cls, tab: Tab, header: int, dated_only: bool) -> "_TotalsList | None":
        """The table whose names are on this line, if what follows looks like totals and nothing else."""
        below = list(islice((line for n, line in tab.lines.items() if n > header), 3))
        line = tab.lines[header]
        names = [at for at, text in line.items() if could_be_name(text) and not sum_kind(text)]
        depth = 3 if any(heading(text) in ("date", "game") for text in line.values()) else 1
        if not any(number(cells.get(at, "")) is not None for cells in below[:depth] for at in names):
            return None
        scored = {
            at for n, cells in tab.lines.items() if n > header for at, text in cells.items() if is_value(text)
        }
        table = cls(tab, header, [at for at in names if at in scored])
        games = [n for n in table._lines if table._totals(n) and not table._sums_up(n)]
        marked = sum(table._is_marked(n) for n in games)
        values = [number(cell.text) or 0 for n in games for cell in table._totals(n)]
        # Boxes under labels that nobody knows must not pass for the totals of a dozen games.
        high = 2 * sum(value >= _LOWEST_USUAL_TOTAL for value in values) > len(values)
        plain_list = not dated_only and len(table._names) > 1 and not any(map(table._margin, games))
        return table if games and high and (2 * marked > len(games) or plain_list) else None

    def read(self, context: Context) -> list[Found]:
        tab, games = self._tab, []
        above = [tab.cell(n, at) for n, line in tab.lines.items() if n < self._header for at in line]
        if tab.turned:
            above += [tab.cell(self._header, at) for at in tab.lines[self._header] if at not in self._names]
        date = next(
            (cell for cell in [*above, Cell(tab.name, 1, 1, tab.title)] if find_date(cell.text)), None
        )
        seen = set()
        for at in sorted(self._names):
            if (name := fold(tab.lines[self._header][at])) in seen:
                raise tab.cell(self._header, at).problem("label_twice")
            seen.add(name)
        for line in self._lines:
            if self._sums_up(line) or not (totals := self._totals(line)):
                if any(map(is_value, tab.lines[line].values())):
                    context.warn(tab.cell(line, min(tab.lines[line])).problem("line_left_out"))
                continue
            margin = self._margin(line)
            named = next((cell for kind, cell in margin if kind == "rules"), None)
            rules = context.rules_in(named) if named else context.rules_for_totals(tab.name)
            names = [context.name(tab.cell(self._header, c.row if tab.turned else c.column)) for c in totals]
            players = tuple(context.total_only(rules, *pair) for pair in zip(names, totals, strict=True))
            dates = (cell for kind, cell in margin if kind == "date" or find_date(cell.text))
            date = next(dates, date)
            titles = (c.text for kind, c in margin if kind in ("title", "game", None) and not is_bare(c.text))
            games.append(Found(rules, players, next(titles, "")[:200], date))
        return games

    def _totals(self, line: int) -> list[Cell]:
        """A blank or a dash under a name says that she did not play."""
        cells = self._tab.lines[line].items()
        played = (at for at, text in cells if at in self._names and not (_is_absence(text) or heading(text)))
        return [self._tab.cell(line, at) for at in played]

    def _margin(self, line: int) -> list[tuple[str | None, Cell]]:
        places = (at for at in self._tab.lines[line] if at not in self._names)
        return [(self._kinds.get(at), self._tab.cell(line, at)) for at in places]

    def _is_marked(self, line: int) -> bool:
        return any(
            kind in ("game", "date") or names_a_game(cell.text) or heading(cell.text) == "total"
            for kind, cell in self._margin(line)
        )

    def _sums_up(self, line: int) -> bool:
        """`Total` under several games is their sum; alone, it is the game."""
        margin = [cell.text for kind, cell in self._margin(line) if kind in (None, "game", "date", "player")]
        if any(heading(text) == "total" for text in margin) and line == self._lines[0]:
            return False
        return any(is_label(text) and not is_bare(text) and not names_a_game(text) for text in margin) or any(
            fold(text) in ("victoires", "wins", "record", "best") for text in margin
        )


def _is_absence(text: str) -> bool:
    return (is_value(text) and number(text) is None) or fold(text[:20]) in ("abs", "absent", "absente")
