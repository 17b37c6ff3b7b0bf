"""Importing part of a file, correcting a game by importing it again, and undoing an import."""

import pytest

from tests.club.playing import NOW_MS, add, ledger, many_games, past, players
from tests.club.test_importing import stored_games
from tests.paper.samples import HISTORIES, SIMPLE, as_csv, boxes, player
from yam.club.exporting import export
from yam.club.imports import importing
from yam.club.imports.sources import Decisions, Upload
from yam.club.roster import load_roster
from yam.i18n import language
from yam.paper import MAX_UPLOAD_BYTES
from yam.rules import YamError
from yam.store.imports import past_imports

FIRST = ledger(("2024-01-01", {"Ada": 150, "Bea": 120}), ("2024-01-02", {"Ada": 130, "Bea": 140}))
CORRECTED = FIRST.replace(b"150", b"105")


def take(database, club, content, *choices, **decided):
    upload = Upload(
        content, "games.csv", MAX_UPLOAD_BYTES, language("en"), NOW_MS, None, Decisions(choices, **decided)
    )
    return importing.import_upload(database, club, upload, dry_run=False)


def totals(database, club):
    return sorted([score.total for score in result.scores] for result in past(database, club))


def test_the_good_games_go_in_only_once_she_says_so(local):
    content = (HISTORIES / "09-two-bad-tabs.xlsx").read_bytes()
    with pytest.raises(YamError, match="impossible_score"):
        take(*local, content)
    report = take(*local, content, skip_faulty=True)
    assert [result.title for result in past(*local)] == ["Lundi"]
    assert [warning.details["value"] for warning in report.warnings] == ["17", "23"]


def test_nothing_goes_in_while_a_question_waits(local):
    content = ledger(("2024-01-01", {"Ada": 150}), ("2042-01-01", {"Ada": 160}))
    with pytest.raises(YamError, match="future_date"):
        take(*local, content, skip_faulty=True)
    assert stored_games(local[0]) == 0
    take(*local, content, ("games.csv!A3", "no_date"))
    assert [result.date for result in past(*local)] == ["2024-01-01", None]


@pytest.mark.parametrize("kind", ["csv", "zip"])
def test_titles_are_kept_and_exported(database, club, other_club, kind):
    take(database, club, (HISTORIES / "15-occasions.csv").read_bytes(), ("*", "rules:reines"))
    add(database, other_club, export(database, club, kind, language("fr")).content, f"club.{kind}")
    assert [result.title for result in past(database, other_club)] == ["Pâques 2020", "Noël 2019"]


def test_a_near_twin_is_offered_as_a_replacement_which_can_be_undone(database, club):
    first = take(database, club, FIRST).import_id
    before = past(database, club)
    with pytest.raises(YamError, match=r"near_twin.*before='Ada 150, Bea 120', after='Ada 105, Bea 120'"):
        take(database, club, CORRECTED)
    report = take(database, club, CORRECTED, ("*", "replace"))
    assert report.counts() == {"added": 0, "updated": 1, "known": 1}
    assert totals(database, club) == [[105, 120], [130, 140]]
    assert players(database, club)["Ada"].games == 2
    assert take(database, club, CORRECTED).import_id is None
    with pytest.raises(YamError, match="import_corrected"):
        importing.undo_import(database, club, first)
    importing.undo_import(database, club, report.import_id)
    assert (past(database, club), stored_games(database)) == (before, 2)
    assert past_imports(database, club) == {first: 2}


def test_a_near_twin_may_be_another_game(local):
    take(*local, FIRST)
    assert take(*local, CORRECTED, ("games.csv!A2", "add")).counts()["added"] == 1
    assert take(*local, ledger(("2024-01-03", {"Ada": 150, "Bea": 99}))).counts()["added"] == 1


def test_a_corrected_box_makes_a_near_twin_too(local):
    rows = [["", "Ada"], *boxes(player("Ada", SIMPLE))]
    take(*local, as_csv(rows))
    rows[1][1] = (rows[1][1] + 1) % 6
    assert take(*local, as_csv(rows), accept=True).counts()["updated"] == 1
    assert take(*local, as_csv([["", "Ada"], *boxes(player("Ada", SIMPLE, 2))])).counts()["added"] == 1


def test_a_whole_import_is_undone_once_and_by_its_own_club(database, club, other_club):
    wrong = take(database, club, ledger(*many_games(25, names=("Moy", "Zed")))).import_id
    later = take(database, club, FIRST).import_id
    assert list(past_imports(database, club).items()) == [(later, 2), (wrong, 25)]
    with pytest.raises(YamError, match="import_not_found"):
        importing.undo_import(database, other_club, wrong)
    importing.undo_import(database, club, wrong)
    assert (stored_games(database), load_roster(database, club).names()) == (2, ["Ada", "Bea"])
    assert set(players(database, club)) == {"Ada", "Bea"}
    with pytest.raises(YamError, match="import_not_found"):
        importing.undo_import(database, club, wrong)


def test_the_slices_of_a_file_are_undone_together(local):
    first = take(*local, FIRST).import_id
    take(*local, ledger(*many_games(3)), continues=first)
    assert past_imports(*local) == {first: 5}
    assert take(*local, FIRST, continues=first).counts()["added"] == 2  # Lookalikes of an earlier slice
