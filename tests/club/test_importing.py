import datetime
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa

from tests.club.playing import (
    NOW_MS,
    SHEETS,
    SIMPLE,
    add,
    boards,
    ledger,
    many_games,
    past,
    play,
    players,
    read,
    start,
    store,
)
from yam.club.exporting import export
from yam.club.imports import importing
from yam.club.paper_games import add_typed, typed_game
from yam.club.roster import edit_roster, load_roster
from yam.i18n import language
from yam.live.keys import new_id
from yam.rules import YamError
from yam.store import games, imports, schema
from yam.store.clubs import first_club, list_clubs

TOTALS = {"Ada": 150, "Bea": 120}
EXPECTED = json.loads((SHEETS / "expected.json").read_text())


def stored_games(database):
    with database.read() as connection:
        return connection.scalar(sa.select(sa.func.count()).select_from(schema.games))


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name, case in EXPECTED.items() if "totals" in case])
def test_each_layout_imports_once(local, name):
    content, totals = (SHEETS / name).read_bytes(), EXPECTED[name]["totals"]
    assert add(*local, content, name) == (len(totals), 0)
    assert add(*local, content, name, lang="fr") == (0, len(totals))
    assert [[score.total for score in result.scores] for result in reversed(past(*local))] == totals


def test_an_import_overwrites_nothing_and_a_preview_adds_nothing(database, club):
    store(database, club, play(start(["Ada", "Bea"])))
    add(database, club, ledger(*many_games(3)))
    before = past(database, club)
    report = importing.preview(database, club, read(database, club, ledger(*many_games(5))))
    assert report.outcomes == ("known",) * 3 + ("added",) * 2
    assert past(database, club) == before
    assert add(database, club, ledger(*many_games(5))) == (2, 3)
    assert [result for result in past(database, club) if result in before] == before


def test_games_that_look_alike_can_all_be_entered(local):
    twins = ledger(("2024-01-01", TOTALS), ("2024-01-01", TOTALS))
    assert add(*local, twins) == (2, 0)
    assert add(*local, twins) == (0, 2)
    assert add(*local, ledger(("2024-01-01", {"Ada": 120, "Bea": 150}))) == (1, 0)


def test_a_vague_game_does_not_take_the_twin_of_a_precise_one(local):
    add(*local, ledger(("2024-01-01", TOTALS)))
    mixed = ledger(("2024-01-01", {"Bea": 120, "ADA": 150}))
    undated = ledger(("", TOTALS))
    assert [add(*local, content) for content in (mixed, undated)] == [(0, 1), (0, 1)]
    later = b"Date,Rules,Player,Total,Game\n,simple,Ada,150,1\n,simple,Bea,120,1\n"
    later += b"2024-05-05,simple,Ada,150,2\n2024-05-05,simple,Bea,120,2\n"
    assert [add(*local, later) for _ in range(3)] == [(1, 1), (0, 2), (0, 2)]


def test_same_totals_with_other_boxes_are_another_game(local):
    def sheet(ones, twos):
        rows = {1: ones, 2: twos, 3: 9, 4: 12, 5: 15, 6: 18, "Moins": 10, "Plus": 20}
        rows |= dict.fromkeys(("Carré", "Full", "Suite", "Yam"), 0)
        return "\n".join([";Ada", *(f"{row};{points}" for row, points in rows.items())]).encode()

    assert [add(*local, content) for content in (sheet(4, 2), sheet(2, 4), sheet(4, 2))] == [
        (1, 0),
        (1, 0),
        (0, 1),
    ]
    assert {result.scores[0].total for result in past(*local)} == {100}


def test_a_file_is_still_known_after_a_rename_and_returns_after_a_deletion(local):
    content = ledger(("2024-01-01", TOTALS))
    add(*local, content)
    edit_roster(*local, lambda roster: roster.renamed("Ada", "Adèle"))
    assert add(*local, content) == (0, 1)
    assert add(*local, export(*local, "xlsx", language("fr")).content, "club.xlsx") == (0, 1)
    games.delete(local[0], past(*local)[0].id)
    assert add(*local, content) == (1, 0)


@pytest.mark.parametrize(
    ("last", "code"),
    [
        ({"Ada": 9999}, "impossible_total"),
        ({f"Player {letter}": 100 for letter in "ABCDEFGHIJKLM"}, "table_full"),
    ],
)
def test_one_bad_game_refuses_the_file(local, last, code):
    with pytest.raises(YamError, match=code):
        add(*local, ledger(*many_games(9), ("2024-01-01", last)))
    assert stored_games(local[0]) == 0


@pytest.mark.slow
def test_staged_games_are_hidden_and_go_if_the_import_fails(database, club, monkeypatch):
    monkeypatch.setattr(imports, "_GAMES_A_WRITE", 4)
    add(database, club, ledger(("2024-01-01", {"Zoé": 100})))
    before = boards(database, club), past(database, club)

    def fail_midway(done, _total):
        assert stored_games(database) == 1 + done
        assert (boards(database, club), past(database, club)) == before
        assert load_roster(database, club).names() == ["Zoé"]
        if done == 12:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        importing.import_games(database, club, read(database, club, ledger(*many_games(14))), fail_midway)
    assert stored_games(database) == 1
    assert add(database, club, ledger(*many_games(14))) == (14, 0)


def test_an_import_that_stalls_is_taken_over_and_adds_nothing(database, club, monkeypatch):
    monkeypatch.setattr(imports, "SILENCE_S", 0.1)
    monkeypatch.setattr(imports, "_GAMES_A_WRITE", 4)
    content = ledger(*many_games(9))

    def stall(_done, _total):
        assert add(database, club, content) == (9, 0)

    with pytest.raises(YamError, match="import_running"):
        importing.import_games(database, club, read(database, club, content), stall)
    assert (len(past(database, club)), stored_games(database)) == (9, 9)


def test_two_imports_at_once_add_each_game_once(database):
    content = ledger(*many_games(17))
    with ThreadPoolExecutor(2) as threads:
        outcomes = threads.map(lambda _: add(database, first_club(database, 1), content), range(2))
        assert sorted(outcomes) == [(0, 17), (17, 0)]
    assert (len(list_clubs(database)), stored_games(database)) == (1, 17)


def test_a_typed_game_is_added_once_unless_it_is_said_to_be_another(database, club):
    def typed():
        return typed_game(SIMPLE, list(TOTALS.items()), datetime.date(2024, 1, 1), NOW_MS)

    game_id = new_id()
    for _ in range(2):
        add_typed(database, club, game_id, typed())
    with pytest.raises(YamError, match="game_already_there"):
        add_typed(database, club, new_id(), typed())
    add_typed(database, club, new_id(), typed(), again=True)
    assert players(database, club)["Ada"].games == 2
    assert add(database, club, ledger(("2024-01-01", TOTALS))) == (0, 1)


@pytest.mark.parametrize(
    ("totals", "date", "code"),
    [
        ([("Ada", 5000)], None, "bad_total"),
        ([("Hélène", 100), ("helene", 90)], None, "name_taken"),
        ([("", 100)], None, "bad_name"),
        ([("Ada", 100)], datetime.date(2042, 1, 1), "bad_game_date"),
        ([("Ada", 100)], datetime.date(24, 1, 1), "bad_game_date"),
    ],
)
def test_impossible_typed_games(totals, date, code):
    with pytest.raises(YamError, match=code):
        typed_game(SIMPLE, totals, date, NOW_MS)
