"""Deleting a game, and restoring it from the bin."""

from yam.club import upkeep
from yam.rules import IllegalError
from yam.store import Database, NotFoundError, bin, damage, games
from yam.store.history import read_history
from yam.store.history_writing import renew_results
from yam.store.members import Member, reading
from yam.table.state import OVER


def delete_game(database: Database, caller: Member, game_id: str, now_ms: int) -> None:
    with reading(database) as rows:
        game = rows.game(game_id)
    if game.club_id != caller.club_id:
        raise NotFoundError("game_not_found")
    caller.check_may_undo(game.added_by)
    if game.status not in OVER and game_id not in damage.marked(database, caller.club_id):
        raise IllegalError("game_not_over")
    _put_in_bin(database, caller.club_id, game_id, caller.device, now_ms)


def delete_any_game(database: Database, game_id: str, now_ms: int) -> bool:
    """For whoever runs the server. Says whether it went to a bin, as only a club's ended games do."""
    with reading(database) as rows:
        game = rows.game(game_id)
    if game.club_id and game.status in OVER:
        _put_in_bin(database, game.club_id, game_id, None, now_ms)
        return True
    games.delete(database, game_id)
    return False


def restore_game(database: Database, caller: Member, game_id: str, now_ms: int) -> None:
    bin.erase_old(database, now_ms)
    binned = next((one for one in bin.contents(database, caller.club_id) if one.game_id == game_id), None)
    if binned is None:
        raise NotFoundError("game_not_found")
    caller.check_may_undo(binned.deleted_by)
    bin.take_out(database, caller.club_id, game_id)


def _put_in_bin(database: Database, club_id: str, game_id: str, by: str | None, now_ms: int) -> None:
    with read_history(database, club_id) as history:
        is_behind = game_id in history.out_of_date()
    if is_behind:
        renew_results(database, club_id, upkeep.sum_up(database, [game_id]))
    with read_history(database, club_id) as history:
        result = history.one(game_id)
    bin.put(database, club_id, game_id, result.origin if result else None, by, now_ms)
