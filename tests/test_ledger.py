"""The soak's judge must be able to find a fault."""

from benchmarks.ledger import Ledger
from tests.table.playing import do, started


def test_a_lost_move_and_a_doubled_one_are_each_counted_once():
    before = started()
    thrown = do(before, "throw", 0)
    paced = do(thrown, "pace", pace_ms=5)
    ledger = Ledger("id")
    ledger.note_shown(paced.record.to_dict()["events"])
    for command in ({"do": "throw", "seat": 0}, {"do": "pace"}):
        ledger.note_answered(command)
    twice = do(paced, "pace", pace_ms=5)
    audits = [ledger.audit(game.record.to_dict()) for game in (paced, twice, twice, before)]
    assert audits == [{}, {"doubled": 1}, {}, {"lost": 2}]
