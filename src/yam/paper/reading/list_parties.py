"""Which lines make one game, in a list that has a line for each player."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from yam.paper.reading.choices import Choices
from yam.paper.reading.proposal import Block
from yam.paper.reading.tabs import Cell
from yam.paper.reading.values import find_date, plain

MARKS = ("game", "date", "title")


class Party(NamedTuple):
    lines: list[int]
    name_again: Cell | None
    """The name that starts this game only because it comes again, where that leaves a doubt."""


class _Cut(NamedTuple):
    gaps: int
    date: str
    title: str


def find_parties(block: Block, choices: Choices, *, exported: bool) -> Iterator[Party]:
    """A number or a day makes a game, until a name comes again."""
    (name_column,) = block.columns_of("name")
    names = {line: plain(block.cells[line].get(name_column, "")) for line in block.lines_of("game")}
    for (number, day), by_cut in _pieces(block, exported).items():
        pieces = list(by_cut.values())
        whole, first = sorted(line for piece in pieces for line in piece), next(iter(by_cut))
        # A cut that leaves players alone is more likely a remark, a time or double spacing.
        lonely = 2 * sum(len(piece) == 1 for piece in pieces) >= len(pieces)
        # So is a title that only turns up part of the way down one table of players.
        remarked = {cut._replace(title="") for cut in by_cut} == {first}
        one_table = len(_until_a_name_repeats(whole, names)) == 1
        if len(pieces) > 1 and (number or day) and (lonely or (remarked and one_table)):
            cell = block.tab.cell(pieces[1][0], name_column)
            asked = cell.problem("same_day"), ("together", "apart"), [cell.place], f"{day} {cell.text}"
            pieces = [whole] if number or choices.ask(block.notes, *asked) == "together" else pieces
        for piece in pieces:
            games = _until_a_name_repeats(piece, names)
            same_players = len({frozenset(map(names.get, lines)) for lines in games}) == 1
            by_player = len(games[0]) == 1 and len(pieces) > 1
            certain = same_players and not (number or by_player)
            for lines in games:
                in_doubt = lines is not games[0] and not certain
                yield Party(lines, block.tab.cell(lines[0], name_column) if in_doubt else None)


def _pieces(block: Block, exported: bool) -> dict[tuple[str, object], dict[_Cut, list[int]]]:
    """The lines of each number and day, cut at each gap and wherever their title or their time changes."""
    columns = [block.columns_of(role) for role in MARKS]
    found: dict[tuple[str, object], dict[_Cut, list[int]]] = defaultdict(lambda: defaultdict(list))
    number = date = title = ""
    gaps = 0
    for line in block.lines_of("game"):
        cells = block.cells[line]
        own_number, own_date, own_title = (
            plain(" ".join(cells.get(at, "") for at in one)) for one in columns
        )
        # People type these on a first line only, and may number each day's games from 1. An export is
        # complete on every line, and may have been sorted.
        if (exported and own_number) or (own_date and _day(own_date) != _day(date)):
            number = date = title = ""
        if own_number not in ("", number):
            title = ""
        number, date, title = own_number or number, own_date or date, own_title or title
        if line - 1 not in block.cells or block.lines[line - 1].name in ("heading", "title"):
            gaps += 1
        found[number, _day(date)][_Cut(gaps, date, title)].append(line)
    return found


def _day(date: str) -> object:
    return find_date(date) or date


def _until_a_name_repeats(lines: list[int], names: dict[int, str]) -> list[list[int]]:
    games: list[dict[object, int]] = [{}]
    for line in lines:
        if names[line] in games[-1]:
            games.append({})
        games[-1][names[line] or line] = line
    return [list(game.values()) for game in games]
