"""The club's long work, as jobs for a worker process. Each takes the database's address."""

from yam.club import exporting, importing, upkeep
from yam.club.boards import Overview, read_boards
from yam.club.results import date_of
from yam.club.sources import Upload
from yam.i18n import Language
from yam.paper import PaperGame, game_pdf
from yam.paper.printing.fitting import Paper
from yam.store.database import kept_open
from yam.store.games import load_record

# Other jobs wait behind these, so long work is cut into slices.
_SLICE_S = 1.5
_REVIEWS_A_SLICE = 50


def catch_up(address: str, club_id: str) -> int:
    return upkeep.catch_up(kept_open(address), club_id, _SLICE_S)


def tidy_up(address: str, club_id: str) -> bool:
    """Do a little of what the club's pages lack, and say whether there may be more."""
    database = kept_open(address)
    if upkeep.catch_up(database, club_id, _SLICE_S):
        return True
    made = upkeep.to_review(database, club_id, _REVIEWS_A_SLICE, made_already=True)
    due = made or upkeep.to_review(database, club_id, 1)
    for row in due:
        upkeep.note_luck(database, row)
    return bool(due)


def boards(address: str, club_id: str, fingerprint: str | None) -> Overview:
    return read_boards(kept_open(address), club_id, fingerprint)


def preview(address: str, club_id: str | None, upload: Upload, now_ms: int) -> importing.Report:
    database = kept_open(address)
    return importing.preview(database, club_id, importing.read_upload(database, club_id, upload, now_ms))


def import_games(address: str, club_id: str, upload: Upload, now_ms: int) -> importing.Report:
    database = kept_open(address)
    report = importing.import_games(
        database, club_id, importing.read_upload(database, club_id, upload, now_ms)
    )
    read_boards(database, club_id)  # Leaves the tallies ready for the next page.
    return report


def export(address: str, club_id: str, kind: exporting.Format, lang: Language) -> bytes:
    return exporting.export(kept_open(address), club_id, kind, lang).content


def print_game(address: str, game_id: str, lang: Language, paper: Paper, summary: bool) -> tuple[bytes, str]:
    """A game's sheets as a PDF, and a title for the file."""
    record = load_record(kept_open(address), game_id)
    table = record.table
    day = date_of(record.entries[0].at_ms, imported=table.imported)
    title = " ".join([str(day or ""), *(seat.name for seat in table.seats)])
    return game_pdf(PaperGame.from_table(table, day), lang, paper=paper, summary=summary), title
