import json
import unicodedata
from dataclasses import replace

import pytest
from hypothesis import given, settings

from tests.mutating import damaged
from tests.table.playing import SECRET, do, finish, refusal, started, turn
from yam import Record, YamError
from yam.i18n import language
from yam.live.ports import Append, GameIds, Stored
from yam.table import events
from yam.table.codec import entry_from_dict, entry_to_dict
from yam.table.events import KINDS
from yam.table.game import Draft
from yam.table.making import Occasion
from yam.table.state import HANDLERS, MAX_EVENTS

GAME = finish(do(do(turn(started(2, "simple", clock_s=5)).time_out(1), "throw", 0), "throw", 0, hold=(0, 3)))


def verified(data):
    return Record.from_dict(data).verify()


def first(data, kind, where=lambda event: True):
    return next(event for event in data["events"] if event["type"] == kind and where(event))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_record_reads_back_and_verifies(tmp_path, encoding):
    file = tmp_path / "game.json"
    file.write_text(unicodedata.normalize("NFD", GAME.record.to_json()), encoding)
    assert Record.load(file).table == GAME.table
    assert Record.load(file).verify() == 25


def test_the_secret_stays_out_until_the_game_is_over():
    running = turn(started())
    assert SECRET not in running.record.to_json()
    assert refusal(running.record.verify) == "secret_not_revealed"
    assert do(running, "abandon").record.verify() == 1


def test_a_die_that_the_secret_did_not_give_is_found():
    data = GAME.record.to_dict()
    throw = first(data, "throw")
    throw["dice"] = throw["dice"][1:] + throw["dice"][:1]
    assert refusal(verified, data) == "wrong_dice"


@pytest.mark.parametrize(
    ("tamper", "code"),
    [
        (lambda data: data.update(secret="0" * 64), "wrong_secret"),
        (lambda data: data.update(secret=None), "secret_not_revealed"),
        (lambda data: data.update(format=3), "newer_format"),
        (lambda data: data.pop("events"), "not_a_record"),
        (lambda data: data["seats"][0].update(total=999), "seats_disagree"),
        (lambda data: data["events"].pop(9), "bad_event"),
        (lambda data: first(data, "write").update(points=5), "bad_event"),
        (lambda data: first(data, "write").update(seat=1), "bad_event"),
        (lambda data: first(data, "skip").update(box="libre.1", points=5), "bad_event"),
        (lambda data: first(data, "throw", lambda e: e["hold"]).update(hold=[0, 1, 2, 3]), "bad_event"),
    ],
)
def test_tampering_is_found(tamper, code):
    data = GAME.record.to_dict()
    tamper(data)
    assert refusal(verified, data) == code


@pytest.mark.slow
@settings(max_examples=120)
@given(damaged(json.loads(GAME.record.to_json())))
def test_a_damaged_record_is_refused_or_has_the_same_totals(data):
    try:
        record = Record.from_dict(data)
        record.verify()
    except YamError as error:
        assert error.code not in language("en").explain(error)
    else:
        assert [seat.total for seat in record.table.seats] == [seat.total for seat in GAME.table.seats]


def test_no_game_outgrows_what_a_record_can_hold():
    game = started(1, dice="real")
    crowded = replace(game, table=replace(game.table, seq=MAX_EVENTS))
    assert refusal(do, crowded, "break", 0) == "too_many_events"
    assert turn(crowded).table.seats[0].sheet
    full = replace(game, table=replace(game.table, seq=2 * MAX_EVENTS - 2))
    assert refusal(do, full, "skip", 0) == "too_many_events"
    last = do(do(full, "abandon"), "rematch").entries[-1]
    assert entry_from_dict(entry_to_dict(last)) == last


def test_events_keep_their_stored_names():
    released = """create join reorder start go pause resume abandon rematch remove salt throw write move
        correct undo skip break back leave handover hint fill"""
    for name in released.split():
        assert KINDS[name].stored_name == name
        assert KINDS[name] is getattr(events, name.capitalize())
    assert set(KINDS.values()) == {events.Create, *HANDLERS}


def test_no_value_prints_the_dice_secret():
    game = finish(started(1, "simple"))
    assert game.record.secret == SECRET
    draft, ids = Draft(game.table, SECRET), GameIds("id")
    for value in (
        game,
        game.record,
        Occasion(game.table, SECRET),
        Stored(ids, draft, {}),
        Append(ids, game),
    ):
        assert SECRET not in repr(value)
