import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.cli.in_process import yam
from tests.club.playing import SIMPLE, add, backup, ledger, many_games, past, play, read, start, store
from tests.club.test_exporting import zipped
from yam.club.imports.importing import import_from_phone, import_games, preview, undo_import
from yam.club.imports.json_backup import MAX_GAMES, read_backup, record_in
from yam.club.records import RecordReader
from yam.i18n import language
from yam.i18n.refusals import SENTENCES
from yam.rules import YamError
from yam.store import games, schema
from yam.store.history import read_history
from yam.store.results import Result
from yam.table import Command, Game, Settings, events
from yam.table import replay as replay_module
from yam.table.replay import apply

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


def test_a_damaged_game_is_named_and_the_flag_lets_the_others_in(local, tmp_path, monkeypatch):
    monkeypatch.setattr("yam.cli.import_.MAX_FILE_BYTES", 1000)  # So these files stay on disk.
    monkeypatch.setattr("yam.club.imports.json_backup._BLOCK_BYTES", 97)
    odd = play(start(['Zo"é} {\\']))
    records = [
        odd.record.to_dict(),
        with_edited_dice(),
        {**start(["Eva"]).record.to_dict(), "secret": "hers"},
    ]
    files = {f"games/{n}.json": json.dumps(record) for n, record in enumerate(records)}
    (tmp_path / "old.json").write_bytes(backup(*records))
    (tmp_path / "new.zip").write_bytes(zipped(files | {"yam-phone/names.json": "[]"}))
    for name, counts in (("old.json", [1, 0]), ("new.zip", [0, 1])):
        command = ["import", tmp_path / name, "--database", local[0].address, "--json"]
        refused = yam(*command)
        assert (refused.status, "Ada (" in refused.err, "--skip-faulty" in refused.err) == (1, True, True)
        report = json.loads(yam(*command, "--skip-faulty").out)
        assert [report["added"], report["known"], len(report["warnings"])] == [*counts, 2]
    assert games.load_record(local[0], past(*local)[0].id) == odd.record


def test_a_preview_and_its_import_replay_each_game_once(local, monkeypatch):
    game, applied = play(start(["Ada", "Bea"])), []
    monkeypatch.setattr(replay_module, "apply", lambda *given: applied.append(1) or apply(*given))
    content = zipped({"1.json": json.dumps(game.record.to_dict() | {"note": "once"})})
    applied.clear()
    assert preview(*local, read(*local, content, "a.zip")).outcomes == ("added",)
    assert add(*local, content, "a.zip") == (1, 0)
    assert len(applied) == game.table.seq - 1


def test_what_an_event_does_not_need_is_not_stored(database, club):
    record = THROWN.record.to_dict()
    for event in record["events"][::2]:
        event["note"] = "x" * 99
    assert send(database, club, record) == ["added"]
    with read_history(database, club) as history:
        assert history.record(*history.listed()) == THROWN.record.to_dict()


def test_sending_one_game_reads_only_the_games_that_resemble_it(local, monkeypatch):
    add(*local, ledger(*many_games(30)))
    loaded, from_dict = [], Result.from_dict
    monkeypatch.setattr(Result, "from_dict", lambda *given: loaded.append(given[0]) or from_dict(*given))
    assert send(*local, THROWN) == ["added"]
    assert len(loaded) == 1  # The game itself.


def test_a_hosted_game_that_nobody_has_looked_at_is_known(local):
    store(*local, THROWN)
    assert send(*local, THROWN) == ["known"]


def test_undoing_an_import_leaves_the_games_that_a_phone_sent_too(database, club):
    twin = play(start(["Bea"]))
    paper = ledger(("", {"Bea": twin.table.seats[0].total}), ("", {"Cléo": 99}))
    numbers = [
        import_games(database, club, read(database, club, *file)).import_id
        for file in ((backup(THROWN, REAL), "yam.json"), (paper,))
    ]
    assert send(database, club, THROWN, twin) == ["known", "known"]
    for number in numbers:
        undo_import(database, club, number)
    assert sorted((one.scores[0].name, one.app_dice) for one in past(database, club)) == [
        ("Ada", True),
        ("Bea", False),
    ]


def test_a_whole_copy_mends_a_damaged_game(local):
    game_id = store(*local, THROWN)
    past(*local)
    with local[0].write() as connection:
        connection.execute(schema.events.delete().filter_by(game_id=game_id, seq=9))
    assert send(*local, THROWN) == ["updated"]
    assert [games.load_record(local[0], one.id) for one in past(*local)] == [THROWN.record]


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
        ({"yam_backup": 1, "games": [0] * (MAX_GAMES + 1)}, "bad_list"),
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
        RecordReader(record_in).read(game.content)
    assert refusal.value.code in SENTENCES
