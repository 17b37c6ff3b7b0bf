import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.club.playing import SIMPLE, add, backup, past, play, read, start, store
from tests.club.test_exporting import zipped
from yam.club.imports.importing import import_from_phone
from yam.club.records import MAX_BACKUP_GAMES, RecordReader, read_backup
from yam.i18n import language
from yam.i18n.refusals import SENTENCES
from yam.rules import YamError
from yam.store import games, schema
from yam.table import Command, Game, Settings, events

THROWN = play(start(["Ada"]))
REAL = play(start(["Ada"], dice="real"))
REMATCH = Command("rematch")


def corrected(game, box="libre.yam", points=50):
    return game.play(Command("correct", 0, box=box, points=points), at_ms=game.table.at_ms)


def send(database, club, *played):
    answers = import_from_phone(database, club, read_backup(backup(*played)))
    return [getattr(answer, "code", answer) for _, answer in sorted(answers.items())]


def with_edited_dice():
    """Every move is still legal: only the secret tells."""
    record = THROWN.record.to_dict()
    throw = next(event for event in record["events"] if len(set(event.get("dice", ()))) > 1)
    throw["dice"] = throw["dice"][1:] + throw["dice"][:1]
    return record


def with_a_huge_total():
    game = Game.new(SIMPLE, ["Ada"], Settings(dice="real"))
    return game.after([events.Start(), events.Fill(0, {}, 10**9)]).record.to_dict()


@pytest.mark.slow
@pytest.mark.parametrize("name", ["yam.json", "yam.txt"])
def test_a_backup_adds_its_finished_games_once_and_says_what_it_left(local, name):
    content = backup(THROWN, REAL, play(start(["Secret"]), turns=2))
    (warning,) = read(*local, content, name).warnings
    assert language("en").explain(warning) == "Games left out because they are not over: 1."
    assert [add(*local, content, name) for _ in range(2)] == [(2, 0), (0, 2)]
    assert send(*local, THROWN, REAL) == ["known", "known"]
    assert add(*local, THROWN.record.to_json().encode(), "game.json") == (0, 1)
    assert games.load_record(local[0], past(*local)[-1].id) == THROWN.record


@pytest.mark.parametrize(
    ("make", "code"), [(with_edited_dice, "wrong_dice"), (with_a_huge_total, "bad_total")]
)
def test_a_forged_record_is_refused_however_it_comes(local, make, code):
    text = json.dumps(make())
    for content in (text.encode(), zipped({"1.json": text}), backup(REAL, make())):
        with pytest.raises(YamError) as refusal:
            add(*local, content, "file")
        assert refusal.value.details.get("cause", refusal.value).code == code
    assert past(*local) == []
    assert send(*local, make(), REAL) == [code, "added"]


def test_a_corrected_game_replaces_its_earlier_self_and_never_the_reverse(database, club):
    once, otherwise = corrected(REAL), corrected(corrected(REAL, "libre.full", 30), "libre.6", 6)
    for game, outcome, total in (
        (REAL.play(REMATCH), "added", 0),
        (REAL, "known", 0),
        (once, "updated", 50),
        (REAL, "known", 50),
        (once.play(REMATCH), "known", 50),
        (otherwise, "known", 50),
        (once.play(Command("undo", 0)), "game_not_over", 50),
        (corrected(once.play(REMATCH), "libre.6", 6), "updated", 56),
    ):
        assert send(database, club, game) == [outcome]
        assert [result.scores[0].total for result in past(database, club)] == [total]


def test_of_two_versions_in_one_file_the_later_is_kept(local):
    assert send(*local, REAL, corrected(REAL), REAL) == ["known", "added", "known"]
    assert [result.scores[0].total for result in past(*local)] == [50]


def test_a_game_that_was_played_on_the_server_is_not_replaced(local):
    game_id = store(*local, REAL)
    with local[0].write() as connection:
        connection.execute(schema.grants.insert().values(game_id=game_id, player="Ada", token_hash="hers"))
    assert send(*local, corrected(REAL)) == ["known"]
    assert [(result.id, result.scores[0].total) for result in past(*local)] == [(game_id, 0)]


def test_deleted_and_blank_games(local):
    blank = start(["Ada"]).play(Command("abandon"))
    assert [send(*local, REAL, blank) for _ in range(2)] == [["added"] * 2, ["known"] * 2]
    games.delete(local[0], past(*local)[0].id)
    assert send(*local, corrected(REAL)) == ["added"]


def test_bad_ids_and_an_id_that_comes_twice(local):
    listed = [{"id": one, "record": REAL.record.to_dict()} for one in ("a" * 22, "a" * 22, "short\ud800", 7)]
    answers = import_from_phone(*local, read_backup(json.dumps({"yam_backup": 1, "games": listed}).encode()))
    assert (answers.pop("a" * 22), list(answers)) == ("added", ["short", "?"])
    assert {error.code for error in answers.values()} == {"bad_game_id"}


@pytest.mark.parametrize(
    ("data", "code"),
    [
        ({"yam_backup": 2, "games": []}, "newer_format"),
        ({"yam_backup": 1}, "missing_key"),
        ({"yam_backup": 1, "games": [0] * (MAX_BACKUP_GAMES + 1)}, "bad_list"),
    ],
)
def test_what_is_refused_before_any_game_is_read(data, code):
    with pytest.raises(YamError, match=code):
        read_backup(json.dumps(data).encode())


KEYS = st.sampled_from(["id", "record", "format", "events", "rules"])
ANYTHING = st.recursive(
    st.sampled_from([None, 1, "a" * 22, []]), lambda inner: st.dictionaries(KEYS, inner), max_leaves=8
)


@settings(max_examples=60)
@given(ANYTHING)
def test_anything_in_place_of_a_record_is_refused_in_words(record):
    (game,) = read_backup(
        json.dumps({"yam_backup": 1, "games": [{"id": "a" * 22, "record": record}]}).encode()
    )
    with pytest.raises(YamError) as refusal:
        RecordReader().read(game.load)
    assert refusal.value.code in SENTENCES
