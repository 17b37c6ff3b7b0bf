"""How one player's rating and her points lost have moved."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean

from yam.club.boards import Board
from yam.club.challenges import first_tries
from yam.club.counters import MAX_PERIODS, Duels, add_duels
from yam.club.rating import ratings
from yam.club.roster import Roster
from yam.store import Database
from yam.store.history import read_history

# Each point fits everyone's rating again, so a crowded club gets fewer points.
_MOST_PAIRS_FITTED = 2000


@dataclass(frozen=True)
class PointsLost:
    """Her mean in each period of her own games, or None where it has none of that kind."""

    in_games: list[float | None]
    in_challenges: list[float | None]
    dates: list[str | None]
    period_games: int


def rating_over_time(board: Board, key: str) -> list[float | None]:
    """Her rating as it stood after the board's periods in which she met someone, and after the last."""
    hers = [at for at, duels in enumerate(board.duels) if key in duels]
    if not hers:
        return []
    pairs = {(player, other) for duels in board.duels for player in duels for other in duels[player]}
    stride = -(-len(hers) * len(pairs) // _MOST_PAIRS_FITTED)
    fitted = {*hers[::stride], len(board.duels) - 1}
    so_far: Duels = {}
    line: list[float | None] = []
    for at, duels in enumerate(board.duels):
        add_duels(so_far, duels)
        line.append(ratings(so_far)[key] if at in fitted else None)
    return line


def points_lost_over_time(
    database: Database, club_id: str, roster: Roster, name: str, fingerprint: str, year: int | None
) -> PointsLost:
    with read_history(database, club_id) as history:
        outings = history.during(year).reviewed(roster.typed_names(name), fingerprint)
    tried = {one.game_id for one in first_tries((one for one in outings if one.total is not None), roster)}
    outings = [one for one in outings if one.total is None or one.game_id in tried]
    size = max(1, -(-len(outings) // MAX_PERIODS))
    lines: dict[bool, list[float | None]] = defaultdict(list)
    periods = [outings[start : start + size] for start in range(0, len(outings), size)]
    for period in periods:
        for challenge in (False, True):
            lost = [one.lost or 0 for one in period if (one.game_id in tried) == challenge]
            lines[challenge].append(fmean(lost) if lost else None)
    return PointsLost(lines[False], lines[True], [period[-1].date for period in periods], size)
