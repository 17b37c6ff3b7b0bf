"""Reading the sheets that people have typed into a spreadsheet."""

import datetime
import statistics
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from yam.paper.games import PaperPlayer, Reading
from yam.paper.reading import copies, tables
from yam.paper.reading.choices import EVERYWHERE, Note
from yam.paper.reading.context import Context
from yam.paper.reading.dates import settle_dates
from yam.paper.reading.grid_finder import find_grids
from yam.paper.reading.grid_games import read_grids
from yam.paper.reading.grid_roles import GridRoles
from yam.paper.reading.list_finder import find_lists
from yam.paper.reading.list_games import ListGames
from yam.paper.reading.list_roles import give_list_roles
from yam.paper.reading.opening import open_tabs, short_name
from yam.paper.reading.proposal import Block, Found, Proposal, Role
from yam.paper.reading.tabs import MAX_UPLOAD_BYTES, Budget, Tab
from yam.paper.reading.words import looks_like_name
from yam.rules import MalformedError, RuleSet, Sheet, YamError
from yam.rules.text import fold

MAX_WARNINGS_OF_A_KIND = 100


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
    if faults := proposal.grouped("fault"):
        raise faults[0][0].error
    if not proposal.good_games:
        raise MalformedError("no_games", file=short_name(file_name))
    return Reading(tuple(found.game for found in proposal.good_games), warnings_of(proposal))


def warnings_of(proposal: Proposal) -> tuple[YamError, ...]:
    """With nobody to ask, a question is read as proposed, and says so."""
    warnings = []
    for group in proposal.grouped("fault", "question", "warning"):
        for note in group[:MAX_WARNINGS_OF_A_KIND]:
            asked = note.level == "question"
            warnings.append(_assumed(note) if asked else note.error)
        if len(group) > MAX_WARNINGS_OF_A_KIND:
            warnings.append(YamError("more_warnings", count=len(group) - MAX_WARNINGS_OF_A_KIND))
    return tuple(warnings)


def answer_in_words(answer: str) -> YamError:
    kind, _, name = answer.partition(":")
    return YamError(f"answer_{kind}", name=name)


def _assumed(note: Note) -> YamError:
    return YamError("assumed", cause=note.error, answer=answer_in_words(note.answers[0]))


def propose(
    content: bytes,
    file_name: str,
    context: Context,
    encoding: str | None = None,
    today: datetime.date | None = None,
) -> Proposal:
    """The file as it is understood, with all its faults. Only a file that cannot be opened is refused."""
    tabs = open_tabs(content, file_name, context, encoding)
    blocks = [_blocks(tab, context) for tab in tabs]
    games = _games(blocks, context)
    by_block: dict[Block, list[Found]] = defaultdict(list)
    for game in games:
        by_block[game.block].append(game)
    french = any(tab.separator == ";" or not all(map(_is_ascii, tab.lines.values())) for tab in tabs)
    settle_dates(games, context, today or datetime.date.today(), french=french)
    _choose_games(games, by_block, context)
    every_block = [block for own in blocks for block in own]
    for block in every_block:
        if any(not game.left_out for game in by_block[block]) or not by_block[block]:
            block.notes += tables.what_is_left_out(block)
        elif block.role.reason != "asked":
            block.notes = []
        context.notes += block.notes
    return Proposal(tabs, every_block, games, context.notes)


def _is_ascii(cells: dict[int, str]) -> bool:
    return "".join(cells.values()).isascii()


def _blocks(tab: Tab, context: Context) -> list[Block]:
    """Every cell of the tab is in one of them."""
    lists = list(find_lists(tab, context))
    grids = [] if any(shape.has_boxes for shape in lists) else list(find_grids(tab, context))
    for grid in grids:
        GridRoles(grid, context).give()
    if grids:
        rest = {line: dict(cells) for line, cells in tab.lines.items()}
        for grid in grids:
            for line, at in ((line, abs(at)) for line, cells in grid.cells.items() for at in cells):
                row, column = (at, line) if grid.tab.turned else (line, at)
                del rest[row][column]
        lists = list(find_lists(replace(tab, lines={n: row for n, row in rest.items() if row}), context))
    for shape in lists:
        give_list_roles(shape, context)
    blocks = grids + [shape.block for shape in lists]
    for block in blocks:
        block.notes = [] if block.role == Role("left_out", "chosen") else block.notes
    return blocks


def _games(blocks: list[list[Block]], context: Context) -> list[Found]:
    """In the file's order. Grids are read first, as they tell the rules of the lists."""
    grids = [read_grids([block for block in own if block.kind == "grid"], context) for own in blocks]
    totals: dict[RuleSet, list[int]] = defaultdict(list)
    for game in (game for own in grids for game in own if game.has_boxes and not game.faulty):
        totals[game.rules] += [one.total for one in game.players]
    played = {rules: statistics.median(own) for rules, own in totals.items()} or context.played
    games: list[Found] = []
    for own, found in zip(blocks, grids, strict=True):
        lists = [block for block in own if block.kind == "list" and block.role.name != "left_out"]
        games += found + [game for block in lists for game in ListGames(block, context, played).read()]
    return _joined_if_one_player_a_tab(games, context)


def _joined_if_one_player_a_tab(games: list[Found], context: Context) -> list[Found]:
    """Each tab bears its player's name, and has her sheets of the same games."""
    parties: dict[object, list[Found]] = defaultdict(list)
    for game in games:
        parties[game.rules, game.number, game.typed_date and game.typed_date.text].append(game)
    tabs = list(dict.fromkeys(game.block.tab.title for game in games))
    if len(tabs) < 2 or any([one.block.tab.title for one in party] != tabs for party in parties.values()):
        return games
    if all([fold(one.name) for one in game.players] == [fold(game.block.tab.title)] for game in games):
        context.notes.append(Note("warning", YamError("tabs_joined")))
    elif not (
        _are_nameless_sheets(games) and all(map(looks_like_name, tabs)) and _tabs_are_players(tabs, context)
    ):
        return games
    return [
        replace(
            party[0],
            players=[_named_after_its_tab(game, context) for game in party],
            notes=[note for game in party for note in game.notes],
            typed=tuple(text for game in party for text in game.typed),
            title="" if party[0].title == tabs[0] else party[0].title,
        )
        for party in parties.values()
    ]


def _are_nameless_sheets(games: list[Found]) -> bool:
    return all(game.block.kind == "grid" and [one.name for one in game.players] == [""] for game in games)


def _tabs_are_players(tabs: list[str], context: Context) -> bool:
    question, answers = YamError("tabs_are_players", names=tabs), ("together", "apart")
    return context.choices.ask(context.notes, question, answers, [EVERYWHERE], repr(tabs)) == "together"


def _named_after_its_tab(game: Found, context: Context) -> PaperPlayer:
    (player,), tab_name = game.players, game.start._replace(text=game.block.tab.title)
    return player if player.name else replace(player, name=context.name(game, tab_name))


def _choose_games(games: list[Found], by_block: tables.Tables, context: Context) -> None:
    """Leave out what is no game, or no new one. A table that only repeats others needs no question."""
    waiting = tables.ask_about_tables(by_block, context)
    ordered = copies.in_order_of_trust(games, {block: note.answers[0] for block, note in waiting.items()})
    recaps = copies.leave_out_copies(ordered, context)
    for game in games if context.choices else ():
        game.leave_out_if_chosen(context.choices)
    settled = [game for game in ordered if game.block in recaps or game.block not in waiting]
    copies.ask_about_near_copies(settled, recaps, context)
    for block, question in waiting.items():
        if staying := [game for game in by_block[block] if not game.left_out]:
            if question.answers[0] == "left_out":
                tables.leave_out(block, staying, "asked")
            block.notes.insert(0, question)
    tables.ask_about_odd_totals([game for game in games if not game.left_out], context)
