"""A club's games as a spreadsheet, the whole club as an archive, or one game as a PDF."""

import datetime
from contextlib import suppress
from dataclasses import replace
from typing import Literal, NamedTuple, get_args

from yam.club import upkeep
from yam.club.imports.archive import ArchiveWriter
from yam.club.roster import Roster
from yam.i18n import Language
from yam.paper import PaperGame, PaperPlayer, game_pdf, write_csv, write_xlsx
from yam.paper.printing.fitting import Paper
from yam.store import Database, UnavailableError, damage
from yam.store.clubs import load_belongings
from yam.store.database import is_damage
from yam.store.dates import zone_of_games_club
from yam.store.games import load_record
from yam.store.history import History, read_history
from yam.store.results import Result, title_of
from yam.table import Record

Format = Literal["csv", "xlsx", "zip"]
FORMATS: tuple[Format, ...] = get_args(Format)


class Export(NamedTuple):
    content: bytes
    games: int
    left_out: list[str]
    """A sentence for each damaged game. A zip holds them too."""


def export(database: Database, club_id: str, kind: Format, lang: Language) -> Export:
    """A game under way is in no export, nor is what cannot be read."""
    with suppress(UnavailableError):
        upkeep.catch_up(database, club_id)
    results, lost = _results(database, club_id)
    if kind == "zip":
        archive = ArchiveWriter(load_belongings(database, club_id))
        with read_history(database, club_id) as history:
            unreadable = [result for result in results if not _add(archive, history, result)]
        damage.mark(database, [result.id for result in unreadable])
        left_out = _naming(lost | {result.id: result for result in unreadable}, lang)
        return Export(archive.finish(left_out), len(results) - len(unreadable), left_out)
    with read_history(database, club_id) as history:
        roster = Roster.of(history)
    # Abandoned games, players who left and challenges would read back as ordinary scores.
    ordinary = (result for result in results if not (result.abandoned or result.seed))
    papers = [_as_paper(roster.with_present_names(result)) for result in ordinary]
    return Export(
        (write_csv if kind == "csv" else write_xlsx)(papers, lang), len(papers), _naming(lost, lang)
    )


def print_game(
    database: Database, game_id: str, lang: Language, paper: Paper, summary: bool
) -> tuple[bytes, str]:
    """A game's sheets as a PDF, and a title for the file."""
    game = on_paper(load_record(database, game_id), zone_of_games_club(database, game_id))
    title = " ".join([str(game.date or ""), *(player.name for player in game.players)])
    return game_pdf(game, lang, paper=paper, summary=summary), title


def on_paper(record: Record, club_zone: str | None = None) -> PaperGame:
    date = Result.of("", record).in_club_zone(club_zone).date
    day = datetime.date.fromisoformat(date) if date else None
    return replace(PaperGame.from_table(record.table, day), title=title_of(record))


def _as_paper(result: Result) -> PaperGame:
    players = (PaperPlayer(one.name, one.sheet(result.rules), one.total, one.bot) for one in result.finishers)
    date = datetime.date.fromisoformat(result.date) if result.date else None
    return PaperGame(result.rules, tuple(players), result.title, date, result.hinted)


def _results(database: Database, club_id: str) -> tuple[list[Result], dict[str, Result | None]]:
    """The club's games in the order of play, and those of which not even a result is left."""
    try:
        with read_history(database, club_id) as history:
            known = {result.id: result for result in history.listed()}
            # On a full disk, which is when people reach for an export, their results could not be stored.
            missing = [*history.out_of_date(), *history.unreadable, *damage.marked(database, club_id)]
    except UnavailableError as error:
        if not is_damage(error):
            raise
        known, missing = {}, damage.find_games_one_by_one(database, club_id)
    known |= {result.id: result for result in upkeep.sum_up(database, missing)}
    results = sorted((one for one in known.values() if one.listed), key=lambda one: (one.started_ms, one.id))
    return results, {game_id: None for game_id in missing if game_id not in known}


def _add(archive: ArchiveWriter, history: History, result: Result) -> bool:
    try:
        archive.add(result.date, history.record(result))
    except damage.DamagedError:
        return False
    return True


def _naming(lost: dict[str, Result | None], lang: Language) -> list[str]:
    def described(result: Result) -> str:
        scores = ", ".join(f"{score.name} {score.total}" for score in result.standing)
        return f"{result.date} · {scores}" if result.date else scores

    return [
        lang.gettext(
            "A damaged game was left out: {game}. To delete it: yam club --delete={id}",
            game=described(result) if result else game_id,
            id=game_id,
        )
        for game_id, result in lost.items()
    ]
