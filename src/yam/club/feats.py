"""The club's records and the personal bests that one game broke, and still holds."""

from dataclasses import dataclass

from yam.club.boards import Board
from yam.club.challenges import first_tries
from yam.club.counters import Feat, contend
from yam.club.roster import Roster
from yam.store import Database
from yam.store.history import read_history
from yam.store.results import Result


@dataclass(frozen=True)
class Broken:
    club: list[Feat]
    personal: list[Feat]

    @classmethod
    def by(cls, game_id: str, club: list[Feat], personal: list[Feat]) -> "Broken":
        """A first game breaks nothing, and the club's best score need not be called a personal best too."""
        club, personal = (
            [feat for feat in feats if feat.game_id == game_id and feat.beaten is not None]
            for feats in (club, personal)
        )
        crowned = [feat.players for feat in club if feat.kind == "best"]
        return cls(club, [feat for feat in personal if feat.players not in crowned])


def broken_on(board: Board, game_id: str) -> Broken:
    return Broken.by(game_id, [feat for feat in board.records if feat.kind != "worst"], list(board.bests))


def broken_in_challenges(database: Database, club_id: str, result: Result) -> Broken:
    """Among the first tries at the day's challenges of the same length."""
    with read_history(database, club_id) as history:
        tries = first_tries(history.tries(), Roster.of(history))
    club: dict[str, Feat] = {}
    personal: dict[str, Feat] = {}
    for one in (one for one in tries if one.fingerprint == result.rules.fingerprint):
        feat = Feat("best", one.total or 0, [one.name], one.game_id, one.date)
        contend(club, feat.kind, feat)
        contend(personal, one.name, feat)
    return Broken.by(result.id, list(club.values()), list(personal.values()))
