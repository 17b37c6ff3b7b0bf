"""A club's games and decisions as plain rows, for programs."""

import tempfile
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import track

from yam import solver
from yam.club import history, reviewing, upkeep
from yam.club.imports import importing
from yam.club.imports.sources import Upload
from yam.club.roster import load_roster
from yam.i18n import language
from yam.live.times import wall_ms
from yam.rules import RuleSet, YamError
from yam.rules.text import fold
from yam.store import Database, UnavailableError, clubs, open_database
from yam.store.history import Luck, read_history
from yam.store.results import Result

__all__ = ["load_decisions", "load_games"]

Row = dict[str, Any]
Source = str | Path | None

_MAX_ZIP_BYTES = 512 * 1024 * 1024


def load_games(source: Source = None, *, club: str | None = None, latest: int | None = None) -> list[Row]:
    """One row for each seat of each game in the history, in the order of play.

    `source` is a database, by default this computer's, or a club's zip. Missing reviews are made first.
    """
    with _opened(source, club) as (database, club_id):
        results = _results(database, club_id, latest)
        known = {game_id for game_id, _ in _luck(database, club_id)}
        due = [result for result in results if result.reviewable and result.id not in known]
        for _ in _reviews(database, due, brief=True):
            pass  # Each leaves its luck in the history.
        luck = _luck(database, club_id)
    rows = []
    for result in results:
        for at, score in enumerate(result.scores):
            seat_luck, lost = luck.get((result.id, at), (None, None))
            sheet = dict(zip((box.name for box in result.rules.boxes), score.boxes, strict=False))
            seat = {"seat": at, "player": score.name, "bot": score.bot, "total": score.total}
            outcome = {"rank": score.rank, "luck": seat_luck, "points_lost": lost}
            rows.append({**_game(result), "counts": result.counts, **seat, **outcome, **sheet})
    return rows


def load_decisions(source: Source = None, *, club: str | None = None, latest: int | None = None) -> list[Row]:
    """One row for each hold, announcement and write of the people in the games that have luck."""
    rows: list[Row] = []
    with _opened(source, club) as (database, club_id):
        results = [result for result in _results(database, club_id, latest) if result.reviewable]
        for result, review in _reviews(database, results, brief=False):
            rows += _decisions(result, solver.Review.from_dict(review))
    return rows


def _decisions(result: Result, review: "solver.Review") -> Iterator[Row]:
    written = {
        (at, decision.turn): decision.played.box
        for at, seat in enumerate(review.seats)
        for decision in seat.decisions or ()
        if isinstance(decision.played, solver.Write)
    }
    for row in map(dict[str, Any], review.rows()):
        score = result.scores[row["seat"]]
        if not score.bot:
            # A right gamble gives up points for a better chance of winning, and is no mistake.
            lost = 0.0 if row["kind"] == "gamble" else row["cost"]
            box = written.get((row["seat"], row["turn"]))
            yield {**_game(result), **row, "player": score.name, "box": box, "points_lost": lost}


def _game(result: Result) -> Row:
    return {"game": result.id, "date": result.date, "rules": result.rules.name, "challenge": result.seed}


def _results(database: Database, club_id: str, latest: int | None) -> list[Result]:
    if latest is not None and latest < 1:
        raise ValueError("latest must be 1 or more")
    upkeep.catch_up(database, club_id)
    page = history.read_page(database, club_id, load_roster(database, club_id), 0, latest)
    return page.games[::-1]


def _luck(database: Database, club_id: str) -> dict[tuple[str, int], Luck]:
    with read_history(database, club_id) as past:
        return past.luck()


def _reviews(database: Database, results: Sequence[Result], *, brief: bool) -> Iterator[tuple[Result, Row]]:
    errors = Console(stderr=True)
    is_watched = errors.is_terminal or errors.is_jupyter
    unlearnt: set[RuleSet] = set()
    for result in track(results, "Reviewing", console=errors, transient=True, disable=not is_watched):
        if result.rules in unlearnt:
            continue
        try:
            yield result, _review(database, result, brief)
        except UnavailableError:
            raise
        except YamError as refusal:
            if refusal.code == "rules_not_learnt":
                unlearnt.add(result.rules)
            warnings.warn(f"A game of {result.rules.name} has no review: {refusal.code}", stacklevel=3)


def _review(database: Database, result: Result, brief: bool) -> Row:
    """House rules are learnt on first need."""
    made = reviewing.review(database, result.id, brief=brief)
    if isinstance(made, RuleSet):
        from yam.solver.training.first_need import ensure_network

        ensure_network(made)
        made = reviewing.review(database, result.id, brief=brief)
    if isinstance(made, RuleSet):
        raise YamError("rules_not_learnt")
    return made


@contextmanager
def _opened(source: Source, wanted: str | None) -> Iterator[tuple[Database, str]]:
    if not str(source).lower().endswith(".zip"):
        with open_database(str(source) if source else None, create=False) as database:
            yield database, _club_id(database, wanted)
        return
    file = Path(str(source))
    upload = Upload(file.read_bytes(), file.name, _MAX_ZIP_BYTES, language("en"), wall_ms())
    with tempfile.TemporaryDirectory() as folder, open_database(str(Path(folder, "yam.db"))) as database:
        club_id = clubs.first_club(database, wall_ms())
        importing.import_games(database, club_id, importing.read_upload(database, club_id, upload))
        yield database, club_id


def _club_id(database: Database, wanted: str | None) -> str:
    found = [
        club.id
        for club in clubs.list_clubs(database)
        if wanted is None or wanted == club.id or fold(wanted) == fold(club.name or "")
    ]
    if len(found) != 1:
        raise YamError("unknown_club", club=wanted or "")
    return found[0]
