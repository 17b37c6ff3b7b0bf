import datetime
from dataclasses import replace

import pytest

from tests.club.playing import (
    NOW_MS,
    SIMPLE,
    add,
    backup,
    find_club,
    ledger,
    past,
    play,
    players,
    start,
    store,
)
from yam.club.house_rules import list_rules, save_rules
from yam.club.members import devices, links
from yam.club.members.devices import Device
from yam.club.members.uniting import unite
from yam.club.paper_games import add_typed, typed_game
from yam.club.roster import edit_roster
from yam.live.keys import hashed
from yam.rules import YamError, built_in_rules
from yam.store import schema
from yam.store.clubs import count_started, list_clubs, load_club
from yam.store.games import EndedGame
from yam.store.imports import Staging, past_imports
from yam.store.members import Member
from yam.store.results import Result


def united(database):
    kept, brought = (find_club(database, key) for key in ("our key", "their key"))
    link = links.link_of(database, Member(kept, hashed("our key")), "our key")
    links.open_link(database, Device("their key"), link, None, NOW_MS)
    unite(database, hashed("their key"), brought, kept, NOW_MS)
    (club,) = list_clubs(database)
    assert find_club(database, "our key") == find_club(database, "their key") == club.id
    return club.id


def leave_a_killed_import(database, club):
    game = play(start(["Nobody"]))
    Staging(database, club).__enter__().add(
        [(Result.of("k" * 22, game), EndedGame.of(game))], lambda done: None
    )


def test_nothing_is_lost_or_doubled(database, club, other_club):
    shared, twice = ("2024-01-01", {"Zoé": 100, "Ada": 90}), ("2024-01-02", {"Ada": 80})
    add(database, club, ledger(shared, twice, twice, ("", {"Ada": 70}), ("2024-02-02", {"Zozo": 60})))
    add(
        database, other_club, ledger(shared, twice, ("2024-03-03", {"Ada": 70}), ("2024-04-04", {"Zaza": 60}))
    )
    game = play(start(["Ada"]))
    add(database, club, backup(game), "yam.txt")
    played_here = store(database, other_club, game)
    with database.write() as connection:
        connection.execute(schema.grants.insert(), {"game_id": played_here, "player": "a", "token_hash": "t"})
    edit_roster(database, club, lambda roster: roster.merged("Zozo", "Zoé"))
    edit_roster(database, other_club, lambda roster: roster.merged("Zaza", "Zoé").renamed("Ada", "Adèle"))
    for one, named in (
        (club, {"A": SIMPLE, "B": SIMPLE}),
        (other_club, {"a": SIMPLE, "B": built_in_rules("yatzy")}),
    ):
        for name, rules in named.items():
            save_rules(database, one, replace(rules, name=name))

    club = united(database)
    dates = ["2024-04-04", "2024-03-03", "2024-02-02", "2024-01-02", "2024-01-02", "2024-01-01"]
    assert [result.date for result in past(database, club)][1:] == dates
    assert past(database, club)[0].id == played_here
    assert {name: one.games for name, one in players(database, club).items()} == {"Zoé": 3, "Adèle": 5}
    assert [rules.name for rules in list_rules(database, club)] == ["A", "B", "B 2"]
    edit_roster(database, club, lambda roster: roster.separated("Zaza"))
    assert players(database, club)["Zoé"].games == 2


def test_a_request_that_a_union_overtakes_is_refused_cleanly(database, club, other_club):
    (gone,) = {club, other_club} - {united(database)}
    with pytest.raises(YamError, match="no_club"):
        load_club(database, gone)


def test_a_union_that_cannot_keep_everything_changes_nothing(database, club, other_club, monkeypatch):
    for one, name in ((club, "A"), (other_club, "B")):
        add(database, one, ledger(("", {"Ada": 70})))
        save_rules(database, one, replace(SIMPLE, name=name))
    monkeypatch.setattr("yam.store.clubs.MAX_HOUSE_RULES", 1)
    with pytest.raises(YamError, match="too_many_house_rules"):
        united(database)
    assert [len(past(database, one)) for one in (club, other_club)] == [1, 1]


def test_a_killed_import_is_neither_counted_nor_revealed(database, club, other_club, monkeypatch):
    monkeypatch.setattr("yam.store.imports.SILENCE_S", 0)
    add(database, club, ledger(("", {"Ada": 70})))
    leave_a_killed_import(database, other_club)
    assert [count_started(database, one) for one in (club, other_club)] == [1, 0]
    assert count_started(database, united(database)) == 1


def test_undoing_an_import_keeps_the_game_that_the_other_club_had_typed(database, club, other_club):
    add(database, club, ledger(("2024-01-01", {"Ada": 70}), ("2024-01-02", {"Ada": 80})))
    (number,) = past_imports(database, club)
    typed = typed_game(SIMPLE, [("Ada", 70)], datetime.date(2024, 1, 1), NOW_MS)
    add_typed(database, other_club, "t" * 22, typed)
    with Staging(database, united(database)) as staging:
        staging.undo(number)
    assert [result.date for result in past(database, club)] == ["2024-01-01"]


def test_a_union_lets_back_no_removed_device_and_ends_the_brought_clubs_links(database, club, other_club):
    ours, theirs = Member(club, hashed("our key")), Member(other_club, hashed("their key"))
    their_link = links.link_of(database, theirs, "their key")
    for link in (their_link, links.link_of(database, ours, "our key")):
        links.open_link(database, Device("pest"), link, None, NOW_MS)
    devices.open_club(database, Device("pest"), club, NOW_MS, as_keeper=False)
    devices.remove(database, ours, hashed("pest"))
    united(database)
    assert find_club(database, "pest") is None
    with pytest.raises(YamError, match="bad_club_link"):
        links.open_link(database, Device("pest"), their_link, None, NOW_MS)


def test_an_import_that_corrected_a_game_can_be_undone_after_a_union(database, club, other_club):
    add(database, club, ledger(*(("", {"Ada": total}) for total in (70, 71))))
    old, new = (play(start([name])) for name in ("Bae", "Bea"))
    old_id = store(database, other_club, old)
    past(database, other_club)
    with Staging(database, other_club) as staging:
        staging.allow_undo(NOW_MS + 1)
        staging.add([(Result.of("n" * 22, new), EndedGame.of(new))], lambda done: None)
        staging.reveal(lambda ours: ours, [old_id])
    with Staging(database, club := united(database)) as staging:
        staging.undo(NOW_MS + 1)
    assert set(players(database, club)) == {"Ada", "Bae"}
