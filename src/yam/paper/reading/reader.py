"""Reading the sheets that people have typed into a spreadsheet."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PureWindowsPath

from yam.paper.games import Reading
from yam.paper.reading.context import Context, Found
from yam.paper.reading.delimited import read_delimited
from yam.paper.reading.grids import read_grids
from yam.paper.reading.ledger import Ledger
from yam.paper.reading.tabs import MAX_UPLOAD_BYTES, Budget, Tab
from yam.paper.reading.totals import read_totals
from yam.paper.reading.values import find_date
from yam.paper.reading.workbook import read_workbook
from yam.rules import MalformedError, RuleSet, Sheet, YamError
from yam.rules.text import fold, tidy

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
    """Every game in a file, or a `YamError` that names the cell at fault.

    Without `rules`, each game takes the built-in or house rule set that fits it. Sheets come back
    finished, or empty where only a total is known, unless `unfinished` lets them keep open boxes.
    """
    context = Context(rules, house_rules, "either" if unfinished else "struck", Budget(max_bytes))
    return _read(content, file_name, context, encoding)


def read_sheet(
    content: bytes, file_name: str, rules: RuleSet, player: str | None = None, *, encoding: str | None = None
) -> tuple[Sheet, tuple[YamError, ...]]:
    """One player's sheet in the middle of a game, where a blank box is still open, and the warnings."""
    context = Context(rules, (), "open", Budget(MAX_UPLOAD_BYTES))
    reading = _read(content, file_name, context, encoding)
    everyone = [found for game in reading.games for found in game.players if found.total == found.sheet.total]
    chosen = [found for found in everyone if player is None or fold(found.name) == fold(player)]
    if len(chosen) != 1:
        raise MalformedError("not_one_sheet", count=len(chosen), names=[one.name or "?" for one in everyone])
    return chosen[0].sheet, reading.warnings


def _read(content: bytes, file_name: str, context: Context, encoding: str | None) -> Reading:
    if len(content) > (max_bytes := context.budget.max_bytes):
        raise MalformedError("file_too_large", limit_kb=max_bytes // 1024)
    name = tidy(PureWindowsPath(file_name[-255:]).name)  # This kind of path knows both slashes.
    if content.startswith(_OTHER_FORMATS):
        raise MalformedError("other_format")
    if content.startswith(_WORKBOOKS):
        tabs = read_workbook(content, context.budget)
    else:
        tabs = [read_delimited(content, name, context.budget, encoding)]
    boxed = [_games_with_boxes(tab, context) for tab in tabs]
    known = {_outline(game) for found in boxed for game in found or ()}
    games: list[Found] = []
    for tab, found in zip(tabs, boxed, strict=True):
        games += _games_of_totals(tab, context, known) if found is None else found
    if not games:
        raise MalformedError("no_games", file=name)
    if _one_player_a_tab(games, tabs):
        context.warn(YamError("tabs_joined"))
        games = [replace(games[0], players=tuple(game.players[0] for game in games), title="")]
    return Reading(context.dated(games), context.warnings)


def _one_player_a_tab(games: list[Found], tabs: list[Tab]) -> bool:
    names = {fold(player.name) for game in games for player in game.players}
    alone = 1 < len(games) == len(names) == sum(len(game.players) for game in games)
    alike = len({(game.rules, game.date and find_date(game.date.text)) for game in games}) == 1
    return alone and alike and names <= {fold(tab.title) for tab in tabs}


def _games_with_boxes(tab: Tab, context: Context) -> list[Found] | None:
    ledger = Ledger.find(tab, context)
    return ledger.read() if ledger and ledger.has_boxes else read_grids(tab, context)


def _games_of_totals(tab: Tab, context: Context, known: set[frozenset[tuple[str, int]]]) -> list[Found]:
    """Beside tabs of grids, a tab of totals is often their summary, and must not count them twice."""
    ledger = Ledger.find(tab, context)
    if ledger is None:
        games = read_totals(tab, context, dated_only=bool(known))
    else:
        games = ledger.read() if ledger.tells_games_apart or not known else []
    new = [game for game in games if _outline(game) not in known]
    if len(new) < len(games):
        context.warn(YamError("summary_left_out", tab=tab.name, count=len(games) - len(new)))
    elif tab.lines and not games:
        context.warn(YamError("tab_left_out", tab=tab.name))
    return new


def _outline(game: Found) -> frozenset[tuple[str, int]]:
    return frozenset((fold(player.name), player.total) for player in game.players)
