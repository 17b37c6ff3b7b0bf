"""Which lines make one game, in a list that has a line for each player."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from yam.paper.reading.proposal import Block
from yam.paper.reading.values import find_date
from yam.rules.text import fold

MARKS = ("game", "date", "title")


class Party(NamedTuple):
    lines: list[int]
    doubts: dict[int, str]
    """The code of a warning, for each line that may belong to another game."""


class _Cut(NamedTuple):
    gaps: int
    date: str
    title: str


def find_parties(block: Block, *, exported: bool) -> Iterator[Party]:
    """A number or a day makes a game, until a name comes again."""
    (name_column,) = block.columns_of("name")
    names = {line: fold(block.cells[line].get(name_column, "")) for line in block.lines_of("game")}
    for (number, day), by_cut in _pieces(block, exported).items():
        doubts, pieces = {}, list(by_cut.values())
        whole, first = sorted(line for piece in pieces for line in piece), next(iter(by_cut))
        # A cut that leaves players alone is more likely a remark, a time or double spacing.
        lonely = 2 * sum(len(piece) == 1 for piece in pieces) >= len(pieces)
        # So is a title that only turns up part of the way down one table of players.
        remarked = {cut._replace(title="") for cut in by_cut} == {first}
        if (number or day) and (lonely or (remarked and len(_until_a_name_repeats(whole, names)) == 1)):
            doubts = {} if number else {piece[0]: "same_day" for piece in pieces[1:]}
            pieces = [whole]
        for piece in pieces:
            games = _until_a_name_repeats(piece, names)
            same_players = len({frozenset(map(names.get, lines)) for lines in games}) == 1
            by_player = len(games[0]) == 1 and len(pieces) > 1
            plain = same_players and _has_mark(block, piece[0]) and not (number or by_player)
            for lines in games:
                own = {line: doubts[line] for line in lines[1:] if line in doubts}
                if lines is not games[0] and not plain:
                    own[lines[0]] = "name_again"
                yield Party(lines, own)


def _pieces(block: Block, exported: bool) -> dict[tuple[str, object], dict[_Cut, list[int]]]:
    """The lines of each number and day, cut at each gap and wherever their title or their time changes."""
    columns = [block.columns_of(role) for role in MARKS]
    found: dict[tuple[str, object], dict[_Cut, list[int]]] = defaultdict(lambda: defaultdict(list))
    number = date = title = ""
    gaps = 0
    for line in block.lines_of("game"):
        cells = block.cells[line]
        own_number, own_date, own_title = (fold(" ".join(cells.get(at, "") for at in one)) for one in columns)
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


def _has_mark(block: Block, line: int) -> bool:
    return any(block.columns[at].name in MARKS for at in block.cells[line])


def _until_a_name_repeats(lines: list[int], names: dict[int, str]) -> list[list[int]]:
    games: list[dict[object, int]] = [{}]
    for line in lines:
        if names[line] in games[-1]:
            games.append({})
        games[-1][names[line] or line] = line
    return [list(game.values()) for game in games]
