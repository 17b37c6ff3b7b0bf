"""Correct a game from paper: its date, its rules, its names, and its totals or boxes."""

import datetime
from collections.abc import Mapping, Sequence

from yam.club.history import read_game
from yam.club.paper_games import as_game, check_date, check_total
from yam.paper import PaperGame, PaperPlayer
from yam.rules import IllegalError, RuleSet, Sheet
from yam.store import Database
from yam.store.editing import replace_game
from yam.store.history import read_history
from yam.store.members import Member
from yam.store.results import DAY_MS, Result


def edit_game(
    database: Database,
    editor: Member,
    ids: tuple[str, str],
    rules: RuleSet | None,
    date: datetime.date | None,
    seats: Sequence[tuple[str, int | Mapping[str, int]]],
    now_ms: int,
) -> None:
    """`ids` are the game's and its corrected copy's. A seat has a name, and a total or all its boxes."""
    old_id, new_id = ids
    with read_history(database, editor.club_id) as history:
        if history.one(new_id):
            return
    old = read_game(database, editor.club_id, old_id)
    if not old.imported:
        raise IllegalError("not_from_paper")
    rules = rules or old.rules
    check_date(date, now_ms)
    players = tuple(_player(rules, name, points) for name, points in seats)
    paper = PaperGame(rules, players, old.title, date)
    game = as_game(paper, [name for name, _ in seats], old.started_ms % DAY_MS)
    replace_game(database, editor, old, Result.of(new_id, game), game, now_ms)


def _player(rules: RuleSet, name: str, points: int | Mapping[str, int]) -> PaperPlayer:
    sheet = Sheet(rules) if isinstance(points, int) else Sheet(rules, points)
    total = points if isinstance(points, int) else sheet.total
    check_total(rules, name, total)
    return PaperPlayer(name, sheet, total)
