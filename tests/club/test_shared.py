"""Results that a member's phone passes on from friends' links."""

import json

import pytest

from tests.club.playing import NOW_MS, past, play, start
from tests.club.test_backups import REMATCH, corrected, send
from tests.web.sharing.asking import SIMPLE_KIT, ask, link_of
from yam.club.imports.importing import import_shared, undo_import
from yam.store import bin
from yam.store.results import Result
from yam.table import Command, events

PLAYED = play(start(["Ada", "Bea"], dice="real"))
CORRECTED = corrected(PLAYED)


def as_received(*games):
    return ask("read", [SIMPLE_KIT], [link_of(*games)])[0]


@pytest.fixture(scope="module")
def versions():
    return [as_received(game)[0] for game in (PLAYED, CORRECTED)]


def pass_on(database, club, *games):
    outcomes, number = import_shared(database, club, json.dumps({"games": games}).encode(), NOW_MS)
    return [getattr(outcomes[game["origin"]], "code", outcomes[game["origin"]]) for game in games], number


def totals(database, club):
    return [result.scores[0].total for result in past(database, club)]


def test_a_shared_game_has_the_figures_of_the_game_that_was_played(database, club):
    under_way = play(start(["Ada", "Bea", "Cléo"], hints=True), turns=4)
    at_ms = under_way.table.at_ms
    under_way = under_way.play(Command("throw", 1), at_ms=at_ms)
    games = [
        play(start(["Ada"], bots=["queen"])),
        play(under_way.after([events.Hint(1)], at_ms).play(Command("leave", 1), at_ms=at_ms)),
        PLAYED,
        play(start(["Ada", "Bea"], dice="real")),  # The same scores, and yet another game.
    ]
    received = as_received(*games)
    assert [pass_on(database, club, *received)[0] for _ in range(2)] == [["added"] * 4, ["known"] * 4]

    def figures(result):
        scores = [
            (one.name, one.bot, one.total, one.rank, one.boxes, one.yams, one.played_ms)
            for one in result.finishers
        ]
        return result.origin, result.date, result.started_ms, result.counts, result.elapsed_ms, scores

    assert sorted(map(figures, past(database, club))) == sorted(
        figures(Result.of("", game)) for game in games
    )


def test_a_correction_replaces_it_in_any_order_and_can_be_undone(local, versions):
    first, second = versions
    before, after = (game.table.seats[0].total for game in (PLAYED, CORRECTED))
    assert pass_on(*local, first)[0] == ["added"]
    outcomes, number = pass_on(*local, second)
    assert (outcomes, pass_on(*local, first)[0], totals(*local)) == (["updated"], ["known"], [after])
    undo_import(*local, number)
    assert totals(*local) == [before]


def test_the_whole_record_replaces_it_unless_that_is_older(local, versions):
    pass_on(*local, versions[1])
    assert send(*local, PLAYED.play(REMATCH, at_ms=PLAYED.table.at_ms)) == ["known"]
    assert send(*local, CORRECTED) == ["updated"]
    assert pass_on(*local, {**versions[1], "revision": 999})[0] == ["known"]
    assert [result.shared_revision for result in past(*local)] == [None]


def test_a_link_brings_back_no_game_that_the_club_deleted(local, versions):
    send(*local, PLAYED)
    (result,) = past(*local)
    bin.put(*local, result.id, result.origin, None, NOW_MS)
    assert (pass_on(*local, versions[1])[0], totals(*local)) == (["deleted"], [])


def test_a_bad_result_is_named_and_stops_no_other(local, versions):
    good = versions[0]
    seat = good["seats"][0]
    faults = {
        "club_lacks_rules": {"fingerprint": "0" * 16},
        "wrong_points": {"seats": [{**seat, "total": seat["total"] + 1}]},
        "bad_total": {"seats": [{"name": "Ada", "rank": 1, "total": 10**6}]},
        "name_taken": {"seats": [seat, seat]},
        "game_not_over": {"seats": [{"name": "Ada"}]},
        "bad_game_date": {"day": "2099-01-01"},
        "bad_number": {"played_at": 2 * NOW_MS},
    }
    bad = [{**good, **fault, "origin": f"{place:022}"} for place, fault in enumerate(faults.values())]
    assert pass_on(*local, *bad, good)[0] == [*faults, "added"]
