import io
import json
import zipfile
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.club.playing import NOW_MS, ODD_NAMES, add, boards, found_club, ledger, past, play, start, store
from tests.paper.samples import HISTORIES
from tests.paper.test_families import family_games
from yam.club.exporting import export
from yam.club.house_rules import list_rules, save_rules
from yam.club.imports.sources import Upload, read_source
from yam.club.roster import edit_roster
from yam.i18n import language
from yam.i18n.refusals import SENTENCES
from yam.paper import MAX_UPLOAD_BYTES, read_games, write_csv
from yam.rules import YamError, rules_from_dict
from yam.store.clubs import edit_belongings, load_club
from yam.store.games import load_record
from yam.table import Command, Record

FRENCH = language("fr")
HOUSE = rules_from_dict({"name": "Chez Zoé", "base": "simple", "bonus": {"points": 45, "threshold": 50}})
RECORD = play(start(["Ada"]), turns=1).play(Command("abandon")).record.to_json()


@cache
def played():
    return (
        play(start(ODD_NAMES, HOUSE)),
        play(start(["Zoé", "Ada"], dice="real")),
        play(play(start(["Zoé", "Ada"], bots=["queen"]), turns=4).play(Command("leave", 1))),
        play(start(["Zoé"]), turns=3).play(Command("abandon")),
    )


def fill(database, club):
    """A club with a bit of everything. Returns its game under way."""
    edit_belongings(database, club, lambda ours: replace(ours, name="Les reines"))
    save_rules(database, club, HOUSE)
    add(database, club, ledger(("", {"Zozo": 150, "Ada": 120}), ("1999-12-31", {"Zoé": 99})))
    for game in played():
        store(database, club, game)
    edit_roster(database, club, lambda roster: roster.merged("Zozo", "Zoé").renamed("Zoé", "Zoé la Reine"))
    running = play(start(["Secret"]), turns=2)
    store(database, club, running)
    return running


@pytest.mark.slow
def test_other_families_rules_keep_their_totals_and_extra_yams_through_every_export(local):
    database, club = local
    papers = list(family_games(12))
    add(database, club, write_csv(papers, FRENCH))
    add(database, club, (HISTORIES / "06-extra-yahtzee-tick.csv").read_bytes())
    for paper in papers[:4]:
        store(database, club, play(start(["Ada"], paper.rules)))

    def sheets(club):
        scores = ((game.rules, one) for game in past(database, club) for one in game.scores)
        return Counter((one.name, one.total, one.yams, one.sheet(rules)) for rules, one in scores)

    ours = sheets(club)
    assert all(total == sheet.total for _, total, _, sheet in ours)
    assert [(total, yams) for name, total, yams, _ in ours if name == "Marlow"] == [(427, 2)]
    assert len(boards(database, club)) == len({paper.rules.fingerprint for paper in papers}) + 1
    for kind in ("csv", "zip"):
        other = found_club(database, kind, 2)
        add(database, other, export(database, club, kind, FRENCH).content, f"club.{kind}")
        assert sheets(other) == ours


def zipped(files, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def _no_spreadsheet(upload):
    read_games(upload.content, upload.file_name)


def read_file(content, name="club.zip", max_bytes=MAX_UPLOAD_BYTES):
    return read_source(Upload(content, name, max_bytes, FRENCH, NOW_MS), _no_spreadsheet)


def without_ids(database, club):
    def bare(feats):
        return [replace(feat, game_id="") for feat in feats]

    found = [replace(one, records=bare(one.records)) for one in boards(database, club)]
    return found, [replace(result, id="") for result in past(database, club)]


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_spreadsheets_read_back_to_the_same_totals(local, kind):
    fill(*local)
    content = export(*local, kind, FRENCH).content
    finished = [result for result in reversed(past(*local)) if not result.abandoned]
    read_back = read_games(content, f"club.{kind}").games
    assert [[(one.name, one.total) for one in game.players] for game in read_back] == [
        [(one.name, one.total) for one in result.finishers] for result in finished
    ]
    assert [game.date and str(game.date) for game in read_back] == [result.date for result in finished]
    assert add(*local, content, f"club.{kind}") == (0, 5)


@pytest.mark.slow
def test_an_archive_restores_a_club_whole(database, club, other_club):
    running = fill(database, club)
    content = export(database, club, "zip", FRENCH).content
    everything = "".join(unzipped(content).values())
    assert "Secret" not in everything
    assert f'"{running.secret}"' not in everything
    assert add(database, other_club, content, "club.zip") == (6, 0)
    assert without_ids(database, other_club) == without_ids(database, club)
    assert (load_club(database, other_club).name, list_rules(database, other_club)) == ("Les reines", [HOUSE])
    for ours, theirs in zip(past(database, club), past(database, other_club), strict=True):
        assert load_record(database, ours.id) == load_record(database, theirs.id)
    assert [add(database, one, content, "club.zip") for one in (club, other_club)] == [(0, 6), (0, 6)]


def test_the_archive_holds_ordinary_records(local):
    fill(*local)
    _, *texts = unzipped(export(*local, "zip", FRENCH).content).values()
    for text, result in zip(texts, reversed(past(*local)), strict=True):
        assert json.loads(text) == json.loads(load_record(local[0], result.id).to_json())
        Record.from_dict(json.loads(text)).verify()


def test_an_archive_overwrites_nothing_and_knows_its_own_spreadsheet(local):
    database, _ = local
    fill(*local)
    other = found_club(database, "their key", 2)
    edit_belongings(database, other, lambda ours: replace(ours, name="Ours"))
    save_rules(database, other, ours := rules_from_dict({"name": "chez zoe", "base": "yatzy"}))
    assert add(database, other, export(*local, "csv", FRENCH).content) == (5, 0)
    assert add(database, other, export(*local, "zip", FRENCH).content, "club.zip") == (1, 5)
    assert (load_club(database, other).name, list_rules(database, other)) == ("Ours", [ours])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_single_record_is_added_once(local, encoding):
    content = f"\r\n{RECORD}".encode(encoding)
    assert [add(*local, content, "game.txt") for _ in range(2)] == [(1, 0), (0, 1)]


def test_an_archive_zipped_again_on_a_mac(local):
    files = {
        "club/games/1.json": RECORD,
        "club/games/copy.JSON": RECORD,
        "__MACOSX/._1.json": "\0",
        "a.txt": "",
    }
    assert add(*local, zipped(files), "Archive") == (1, 1)


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda: zipped({"1.json": RECORD})[:-30], "damaged_archive"),
        (lambda: zipped({"1.json": RECORD}, zipfile.ZIP_BZIP2), "damaged_archive"),
        (lambda: zipped({"sheet.csv": "1;2"}), "archive_without_games"),
        (lambda: zipped({"1.json": " " * 9_000_000}), "file_too_large"),
        (lambda: zipped({f"{n}.json": " " * 7_000_000 for n in range(4)}), "archive_too_large"),
        (lambda: zipped({f"{n}.json": "" for n in range(2100)}), "archive_too_many_files"),
        (lambda: zipped({"1.json": "[" * 100_000}), "too_complex"),
        (lambda: zipped({"club.json": '{"format": 2}'}), "newer_format"),
        (lambda: zipped({"club.json": '{"format": 1, "players": [{"name": 3}]}'}), "bad_text"),
        (lambda: zipped({"1.json": RECORD.replace('"secret": "', '"secret": "x')}), "wrong_secret"),
        (lambda: zipped({"1.json": RECORD, "2.json": RECORD.replace('"points": ', '"points": 1')}), "2.json"),
    ],
)
def test_bad_archives_are_refused_with_their_cause(make, code):
    with pytest.raises(YamError) as refusal:
        read_file(make(), max_bytes=2**20).check()
    assert code in f"{refusal.value} {refusal.value.details.get('cause')}"


@pytest.mark.slow
@settings(max_examples=150, suppress_health_check=list(HealthCheck))
@given(st.lists(st.tuples(st.integers(-200, 60), st.integers(0, 255)), min_size=1, max_size=4))
def test_a_damaged_archive_is_read_or_refused(damage):
    content = bytearray(zipped({"club.json": '{"format": 1}', "1.json": RECORD}))
    for place, byte in damage:
        content[place] = byte
    try:
        assert len(read_file(bytes(content)).games) <= 1
    except YamError as error:
        assert error.code in SENTENCES
