"""A club's games as a spreadsheet, the whole club as an archive, or one game as a PDF."""

import datetime
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Literal, NamedTuple, get_args

from yam.club import upkeep
from yam.club.imports.archive import write_archive
from yam.club.roster import Roster
from yam.i18n import Language
from yam.paper import PaperGame, PaperPlayer, game_pdf, write_csv, write_xlsx
from yam.paper.printing.fitting import Paper
from yam.store import Database, UnavailableError, damage
from yam.store.clubs import load_belongings
from yam.store.games import load_record
from yam.store.history import History, read_history
from yam.store.results import Result, date_of, title_of
from yam.table import Record

Format = Literal["csv", "xlsx", "zip"]
FORMATS: tuple[Format, ...] = get_args(Format)


class Export(NamedTuple):
    content: bytes
    games: int


def export(database: Database, club_id: str, kind: Format, lang: Language) -> Export:
    """A game under way is in no export, nor is what cannot be read."""
    with suppress(UnavailableError):
        upkeep.catch_up(database, club_id)
    belongings, lost = load_belongings(database, club_id), list[str]()
    with read_history(database, club_id) as history:
        known, roster = {result.id: result for result in history.listed()}, Roster.of(history)
        # On a full disk, which is when people reach for an export, these could not be stored.
        behind = upkeep.sum_up(database, [*history.out_of_date(), *history.unreadable])
        known |= {result.id: result for result in behind if result.listed}
        results = sorted(known.values(), key=lambda result: (result.started_ms, result.id))
        archive = write_archive(belongings, _records(history, results, lost)) if kind == "zip" else None
    damage.mark(database, lost)
    if archive:
        return Export(archive, len(results) - len(lost))
    # Abandoned games, players who left and challenges would read back as ordinary scores.
    ordinary = (result for result in results if not (result.abandoned or result.seed))
    papers = [_as_paper(roster.with_present_names(result)) for result in ordinary]
    return Export((write_csv if kind == "csv" else write_xlsx)(papers, lang), len(papers))


def print_game(
    database: Database, game_id: str, lang: Language, paper: Paper, summary: bool
) -> tuple[bytes, str]:
    """A game's sheets as a PDF, and a title for the file."""
    game = on_paper(load_record(database, game_id))
    title = " ".join([str(game.date or ""), *(player.name for player in game.players)])
    return game_pdf(game, lang, paper=paper, summary=summary), title


def on_paper(record: Record) -> PaperGame:
    day = date_of(record.entries[0].at_ms, imported=record.table.imported)
    return replace(PaperGame.from_table(record.table, day), title=title_of(record))


def _as_paper(result: Result) -> PaperGame:
    players = (PaperPlayer(one.name, one.sheet(result.rules), one.total) for one in result.finishers)
    date = datetime.date.fromisoformat(result.date) if result.date else None
    return PaperGame(result.rules, tuple(players), result.title, date)


def _records(history: History, results: list[Result], lost: list[str]) -> Iterator[tuple[str | None, object]]:
    for result in results:
        try:
            yield result.date, history.record(result)
        except damage.DamagedError:
            lost.append(result.id)
