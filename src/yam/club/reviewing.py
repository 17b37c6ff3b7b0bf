"""Review a club's games for its figures. Nothing here trains: a game waits until its rules are learnt."""

import logging
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from yam import solver
from yam.club.upkeep import sum_up
from yam.rules import RuleSet, YamError
from yam.solver.installed import has_numba, require_numba
from yam.store import Database, UnavailableError
from yam.store.games import load_record
from yam.store.history import read_history
from yam.store.reviews import is_brief, load_review, note_luck, save_review

log = logging.getLogger(__name__)


class Backlog(NamedTuple):
    reviewed: int
    unlearnt: list[RuleSet]
    """The rules whose games were passed over."""


def review(database: Database, game_id: str, *, brief: bool = False) -> dict[str, Any] | RuleSet:
    """A finished game's review, made and stored if need be; or its rules, if they must be learnt first.

    Its luck goes into the club's figures.
    """
    made = load_review(database, game_id)
    if made is None or (not brief and is_brief(made) and has_numba()):
        require_numba()
        from yam.solver.values.valuers import can_judge

        record = load_record(database, game_id)
        if record.table.settings.dice == "app" and not can_judge(record.rules):
            return record.rules
        made = solver.review(record, brief=brief).to_dict()
        save_review(database, game_id, made)
    note_luck(database, game_id, made["seats"])
    return made


def count_unreviewed(database: Database, club_id: str) -> int:
    with read_history(database, club_id) as history:
        return history.count_unreviewed() if has_numba() else 0  # They wait until there is a solver.


def review_some(
    database: Database,
    club_id: str,
    *,
    most: float = float("inf"),
    within_s: float = float("inf"),
    progress: Callable[[int], None] = lambda reviewed: None,
) -> Backlog:
    """The latest games first."""
    reviewed, stop_at = 0, time.monotonic() + within_s
    unlearnt: dict[str, RuleSet] = {}
    tried: set[str] = set()
    while has_numba() and reviewed < most and not (reviewed and time.monotonic() > stop_at):
        with read_history(database, club_id) as history:
            game_id = history.latest_unreviewed(but_for=list(unlearnt))
        if game_id is None or game_id in tried:
            break
        tried.add(game_id)
        if rules := _review_or_give_up(database, game_id):
            unlearnt[rules.fingerprint] = rules
        else:
            progress(reviewed := reviewed + 1)
    return Backlog(reviewed, list(unlearnt.values()))


def _review_or_give_up(database: Database, game_id: str) -> RuleSet | None:
    """One game that cannot be reviewed must not hold up all the others."""
    try:
        made = review(database, game_id, brief=True)
    except UnavailableError:
        raise
    except YamError as error:
        log.warning("A game could not be reviewed: %s", error)
        note_luck(database, game_id, [])
        sum_up(database, [game_id])  # It may have been damaged since it was summed up.
        return None
    return made if isinstance(made, RuleSet) else None
