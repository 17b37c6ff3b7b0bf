"""A club's games in the form that its pages read, which `ui/lib/board/result.ts` describes."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from yam.club.roster import Roster
from yam.i18n import LANGUAGES, language
from yam.live.keys import hashed
from yam.rules import RuleSet
from yam.store import Database
from yam.store.history import Luck, read_history
from yam.store.results import DAY_MS, Result, Score

_MORNING_TO_NOON_MS = 6 * 3600 * 1000


def of_club(database: Database, club_id: str, player: str | None = None) -> dict[str, Any]:
    """Only the seats of `player` have the details that a board does not need."""
    with read_history(database, club_id) as history:
        roster = Roster.of(history)
        person = None if player is None else roster.person(player)
        name, luck = (person.name, history.luck()) if person else (None, {})
        found = _gathered(history.listed(), roster, luck, name)
    return {
        **found,
        "player": person and {"name": person.name, "spellings": person.spellings},
        "without_games": roster.without_games(),
    }


def of_challenges(database: Database, club_id: str) -> dict[str, Any]:
    """The first tries at the days' challenges, with their points lost."""
    with read_history(database, club_id) as history:
        return _gathered(history.daily_tries(), Roster.of(history), history.luck())


def of_evening(database: Database, club_id: str, start_ms: int) -> dict[str, Any]:
    """For a screen that anyone may look at. A game's id would open it, so each has another."""
    # Games from paper are stored at their date in Greenwich, where the players' noon falls on the same date.
    date_ms = (start_ms + _MORNING_TO_NOON_MS) // DAY_MS * DAY_MS
    with read_history(database, club_id) as history:
        tonight = (
            replace(result, id=hashed("tv", result.id))
            for result in history.listed((min(start_ms, date_ms), start_ms + DAY_MS))
            if result.counts and result.started_ms >= (date_ms if result.imported else start_ms)
        )
        return _gathered(tonight, Roster.of(history), {})


def _gathered(
    results: Iterable[Result], roster: Roster, luck: Mapping[tuple[str, int], Luck], player: str | None = None
) -> dict[str, Any]:
    plain, rule_sets = [], {}
    for result in results:
        plain.append(_plain(result, roster, luck, player))
        rule_sets[result.rules.fingerprint] = result.rules
    return {"results": plain, "rule_sets": {key: _words(rules) for key, rules in rule_sets.items()}}


def _plain(
    result: Result, roster: Roster, luck: Mapping[tuple[str, int], Luck], player: str | None
) -> dict[str, Any]:
    seats = []
    for at, score in enumerate(result.scores):
        name = score.name if score.bot else roster.name(score.name)
        seat: dict[str, Any] = {"name": name, "total": score.total, "rank": score.rank}
        if score.bot:
            seat["bot"] = score.bot
        if score.boxes:
            seat["yams"] = score.yams
        if len(score.bonuses) > 1:
            seat["best_column"] = score.best_column
        if name == player or result.seed:
            seat |= _details(score, result.rules, luck.get((result.id, at)))
        seats.append(seat)
    optional = {
        "elapsed_ms": result.elapsed_ms,
        "seed": result.seed,
        "challenge_day": day.isoformat() if (day := result.challenge_day) else None,
        "retry": result.retry,
        "hinted": result.hinted,
        "abandoned": result.abandoned,
        "paper": result.imported,
        "title": result.title,
        "reopened": bool(result.since_end),
        "app_dice": bool(player) and result.app_dice,
    }
    plain = {"id": result.id, "at": result.started_ms, "day": result.date, "rules": result.rules.fingerprint}
    return {**plain, "seats": seats, **{key: value for key, value in optional.items() if value}}


def _details(score: Score, rules: RuleSet, luck: Luck | None) -> dict[str, Any]:
    return {
        "bonuses": score.bonuses if rules.bonus else [],
        "played_ms": score.played_ms,
        "turns": len(score.boxes),
        "skips": score.skips,
        **(luck._asdict() if luck else {}),
    }


def _words(rules: RuleSet) -> dict[str, Any]:
    return {
        lang.code: {"title": lang.rules(rules), "columns": list(map(lang.column, rules.columns))}
        for lang in map(language, LANGUAGES)
    }
