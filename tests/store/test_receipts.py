from tests.store.test_games import store
from tests.table.playing import finish, started
from yam.live.keys import new_id
from yam.live.ports import Append, GameIds, Receipt
from yam.store import games
from yam.store.receipts import drop_receipts, games_with_old_receipts
from yam.store.results import DAY_MS
from yam.table import Command
from yam.table.game import Draft
from yam.table.replay import replay


def test_receipts_go_a_day_after_a_games_last_event_and_its_first_stays(database):
    def stored(game, first_events=2):
        ids = GameIds(new_id())
        head, rest = game.entries[:first_events], game.entries[first_events:]
        opened = Draft(replay(game.table.rules, head), game.secret, head)
        store(database, Append(ids, opened, receipt=Receipt("create", "made")))
        store(database, Append(ids, Draft(game.table, game.secret, rest), receipt=Receipt("move", "moved")))
        return ids.id

    ended = finish(started())
    now_ms = ended.table.at_ms + DAY_MS + 1
    old, _under_way = stored(ended), stored(started())
    _touched_today = stored(ended.play(Command("rematch"), at_ms=now_ms - 5))
    assert games_with_old_receipts(database, now_ms - 2) == []
    assert games_with_old_receipts(database, now_ms) == [old]
    drop_receipts(database, old)
    assert [games.receipt_digest(database, old, key) for key in ("create", "move")] == ["made", None]
    assert games_with_old_receipts(database, now_ms) == []
