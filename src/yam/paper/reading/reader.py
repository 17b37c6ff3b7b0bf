"""Reading the sheets that people have typed into a spreadsheet."""

import datetime
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PureWindowsPath

from yam.paper.games import Reading
from yam.paper.reading.context import Context
from yam.paper.reading.delimited import read_delimited
from yam.paper.reading.grid_finder import find_grids
from yam.paper.reading.grid_games import read_grids
from yam.paper.reading.grid_roles import GridRoles
from yam.paper.reading.leftovers import leftovers, questions
from yam.paper.reading.list_finder import find_lists
from yam.paper.reading.list_games import ListGames
from yam.paper.reading.list_roles import give_list_roles
from yam.paper.reading.proposal import Block, Found, Note, Proposal, Role
from yam.paper.reading.settling import doubt_low_totals, leave_out_copies, settle_dates
from yam.paper.reading.tabs import MAX_UPLOAD_BYTES, Budget, Tab
from yam.paper.reading.words import names_a_game
from yam.paper.reading.workbook import read_workbook
from yam.rules import MalformedError, RuleSet, Sheet, YamError
from yam.rules.text import fold, tidy

MAX_WARNINGS_OF_A_KIND = 100
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OTHER_FORMATS = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff")


def read_games(
    content: bytes,
    file_name: str,
    rules: RuleSet | None = None,
    *,
    house_rules: Sequence[RuleSet] = (),
    unfinished: bool = False,
    max_bytes: int = MAX_UPLOAD_BYTES,
    encoding: str | None = None,
) -> Reading:
    """Every game in a file, or a `YamError` that names the first cell at fault.

    Without `rules`, each game takes the built-in or house rule set that fits it. Sheets come back
    finished, or empty where only a total is known, unless `unfinished` lets them keep open boxes.
    """
    context = Context(rules, house_rules, "either" if unfinished else "struck", Budget(max_bytes))
    return reading_of(propose(content, file_name, context, encoding), file_name)


def read_sheet(
    content: bytes, file_name: str, rules: RuleSet, player: str | None = None, *, encoding: str | None = None
) -> tuple[Sheet, tuple[YamError, ...]]:
    """One player's sheet in the middle of a game, where a blank box is still open, and the warnings."""
    context = Context(rules, (), "open", Budget(MAX_UPLOAD_BYTES))
    reading = reading_of(propose(content, file_name, context, encoding), file_name)
    everyone = [found for game in reading.games for found in game.players if found.total == found.sheet.total]
    chosen = [found for found in everyone if player is None or fold(found.name) == fold(player)]
    if len(chosen) != 1:
        raise MalformedError("not_one_sheet", count=len(chosen), names=[one.name or "?" for one in everyone])
    return chosen[0].sheet, reading.warnings


def reading_of(proposal: Proposal, file_name: str) -> Reading:
    """With nobody to ask, a question is read as proposed and becomes a warning."""
    if faults := proposal.grouped("fault"):
        raise faults[0][0].error
    if not proposal.good_games:
        raise MalformedError("no_games", file=_short(file_name))
    return Reading(tuple(found.game for found in proposal.good_games), warnings_of(proposal))


def warnings_of(proposal: Proposal) -> tuple[YamError, ...]:
    warnings = []
    for group in proposal.grouped("fault", "question", "warning"):
        warnings += [note.error for note in group[:MAX_WARNINGS_OF_A_KIND]]
        if len(group) > MAX_WARNINGS_OF_A_KIND:
            warnings.append(YamError("more_warnings", count=len(group) - MAX_WARNINGS_OF_A_KIND))
    return tuple(warnings)


def propose(
    content: bytes,
    file_name: str,
    context: Context,
    encoding: str | None = None,
    today: datetime.date | None = None,
) -> Proposal:
    """The file as it is understood, with all its faults. Only a file that cannot be opened is refused."""
    tabs = _tabs(content, _short(file_name), context.budget, encoding)
    blocks = [_blocks(tab, context) for tab in tabs]
    grids = [read_grids([block for block in own if block.kind == "grid"], context) for own in blocks]
    played = Counter(game.rules for games in grids for game in games if not game.faulty)
    usual_rules = played.most_common(1)[0][0] if played else context.candidates[0]
    games: list[Found] = []
    for own, found in zip(blocks, grids, strict=True):
        games += found + _games_of_lists(own, context, usual_rules, beside_grids=bool(played))
    if _one_player_a_tab(games):
        context.notes.append(Note("warning", YamError("tabs_joined")))
        players, notes = [game.players[0] for game in games], [n for game in games for n in game.notes]
        games = [replace(games[0], players=players, notes=notes, title="")]
    settle_dates(games, context.choices, today or datetime.date.today())
    leave_out_copies(games, context.choices)
    doubt_low_totals(games)
    for game in games:
        if context.choices.find([game.start.place], ("left_out",)):
            game.leave_out()
    for own in blocks:
        whole_tab = all(block.role.name == "left_out" for block in own)
        for block in own:
            context.notes += [*questions(block), *leftovers(block, context, whole_tab=whole_tab)]
    return Proposal(tabs, [block for own in blocks for block in own], games, context.notes)


def _short(file_name: str) -> str:
    return tidy(PureWindowsPath(file_name[-255:]).name)  # This kind of path knows both slashes.


def _tabs(content: bytes, name: str, budget: Budget, encoding: str | None) -> list[Tab]:
    if len(content) > budget.max_bytes:
        raise MalformedError("file_too_large", limit_kb=budget.max_bytes // 1024)
    if content.startswith(_OTHER_FORMATS):
        raise MalformedError("other_format")
    if content.startswith(_WORKBOOKS):
        return read_workbook(content, budget)
    return [read_delimited(content, name, budget, encoding)]


def _blocks(tab: Tab, context: Context) -> list[Block]:
    """Every cell of the tab is in one of them."""
    lists = list(find_lists(tab, context))
    grids = [] if any(shape.has_boxes for shape in lists) else list(find_grids(tab, context))
    for grid in grids:
        GridRoles(grid, context).give()
    if grids:
        taken = {grid.tab.cell(n, at)[1:3] for grid in grids for n in grid.cells for at in grid.cells[n]}
        rest = {n: {at: t for at, t in row.items() if (n, at) not in taken} for n, row in tab.lines.items()}
        lists = list(find_lists(replace(tab, lines={n: row for n, row in rest.items() if row}), context))
    for shape in lists:
        give_list_roles(shape, context)
    return grids + [shape.block for shape in lists]


def _games_of_lists(
    blocks: list[Block], context: Context, rules: RuleSet, *, beside_grids: bool
) -> list[Found]:
    lists = [block for block in blocks if block.kind == "list" and block.role.name != "left_out"]
    read = {block: ListGames(block, context, rules).read() for block in lists}
    beside_others = beside_grids or any(len(games) > 1 for games in read.values())
    tables = Counter(name for games in read.values() for name in _names(games))
    for block, games in read.items():
        # Beside other games, names and totals with no date or number are a ranking, unless a name is new.
        newcomer = not beside_grids and {tables[name] > 1 for name in _names(games)} == {True, False}
        marked = any(
            one.typed_date or one.number or names_a_game(one.title) or one.has_boxes for one in games
        )
        ranking = len(games) == 1 and beside_others and not (marked or newcomer)
        if block.role.reason != "chosen" and (ranking or not games):
            block.role = Role("left_out", "ranking" if games else "no_scores")
    return [game for block, games in read.items() if block.role.name != "left_out" for game in games]


def _names(games: list[Found]) -> set[str]:
    return {fold(one.name) for game in games for one in game.players}


def _one_player_a_tab(games: list[Found]) -> bool:
    alone = all([fold(one.name) for one in game.players] == [fold(game.block.tab.title)] for game in games)
    alike = len({(game.rules, game.typed_date and game.typed_date.text) for game in games}) == 1
    return alone and alike and 1 < len(games) == len({game.start.tab for game in games})
