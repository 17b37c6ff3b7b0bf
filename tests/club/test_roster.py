import pytest

from tests.club.playing import add, ledger, past, players
from yam.club.exporting import export
from yam.club.roster import edit_roster, load_roster
from yam.i18n import language
from yam.rules import YamError
from yam.store import games


def games_by_name(database, club):
    return {name: player.games for name, player in players(database, club).items()}


def test_case_and_accents_make_one_player_under_her_best_spelling(database, club):
    names = ["helene", "HELENE", "Hélène", "Helene"]
    add(database, club, ledger(*(("", {name: 100 + at}) for at, name in enumerate(names))))
    assert games_by_name(database, club) == {"Hélène": 4}
    assert len(past(database, club, "helene")) == 4


def test_a_renamed_player_keeps_her_games_under_both_names(database, club, other_club):
    for one in (club, other_club):
        add(database, one, ledger(("", {"Hélène": 100, "Zoé": 90})))
    edit_roster(database, club, lambda roster: roster.renamed("helene", " Léna "))
    add(database, club, ledger(("", {"Hélène": 110}), ("", {"lena": 120})))
    assert games_by_name(database, club) == {"Léna": 3, "Zoé": 1}
    assert {result.scores[0].name for result in past(database, club)} == {"Léna"}
    assert games_by_name(database, other_club) == {"Hélène": 1, "Zoé": 1}


def test_a_merge_can_be_undone(local):
    add(*local, ledger(("", {"Zoé": 100, "Ada": 90}), ("", {"Zozo": 80, "Ada": 95})))
    before = players(*local)
    edit_roster(*local, lambda roster: roster.merged("Zozo", "Zoé"))
    assert games_by_name(*local) == {"Zoé": 2, "Ada": 2}
    assert [vars(duel) for duel in players(*local)["Ada"].head_to_head] == [
        {"name": "Zoé", "ahead": 1, "level": 0, "behind": 1}
    ]
    edit_roster(*local, lambda roster: roster.separated("Zozo"))
    assert players(*local) == before


def test_separating_undoes_the_last_merge_whole_even_after_an_export(database, club, other_club):
    add(database, club, ledger(*(("", {name: 100}) for name in "XYZ")))
    edit_roster(database, club, lambda roster: roster.merged("X", "Y").renamed("Y", "Yvonne"))
    before = players(database, club)
    edit_roster(database, club, lambda roster: roster.merged("Y", "Z"))
    add(database, other_club, export(database, club, "zip", language("en")).content, "club.zip")
    for one, name in ((club, "Y"), (other_club, "Yvonne")):
        edit_roster(database, one, lambda roster, name=name: roster.separated(name))
        assert players(database, one) == before
        edit_roster(database, one, lambda roster: roster.separated("X"))
        assert games_by_name(database, one) == {"X": 1, "Yvonne": 1, "Z": 1}


def test_merged_names_that_sat_at_one_table_count_once_and_stay_apart_on_its_sheet(local):
    add(*local, ledger(("", {"Zoé": 100, "Zozo": 120})))
    edit_roster(*local, lambda roster: roster.merged("Zozo", "Zoé"))
    zoe = players(*local)["Zoé"]
    assert (zoe.games, zoe.mean, zoe.head_to_head) == (1, 120, ())
    assert [score.name for score in past(*local)[0].scores] == ["Zoé", "Zozo"]


def test_a_player_whose_games_have_gone_can_be_removed(local):
    add(*local, ledger(("2024-01-01", {"Ada": 90}), ("2024-01-02", {"Zoé": 100, "Zozo": 80})))
    edit_roster(*local, lambda roster: roster.merged("Zozo", "Zoé").renamed("Ada", "Adèle"))
    games.delete(local[0], past(*local)[0].id)
    assert load_roster(*local).without_games() == ["Zoé"]
    edit_roster(*local, lambda roster: roster.removed("zozo"))
    assert [person.name for person in load_roster(*local).people] == ["Adèle"]


@pytest.mark.parametrize(
    ("edit", "code"),
    [
        (lambda roster: roster.renamed("Ada", "zoe"), "player_exists"),
        (lambda roster: roster.removed("Ada"), "player_has_games"),
        (lambda roster: roster.renamed("Ada", " "), "bad_name"),
        (lambda roster: roster.renamed("Nobody", "Bea"), "unknown_player"),
        (lambda roster: roster.merged("Ada", "Nobody"), "unknown_player"),
    ],
)
def test_refused_edits_change_nothing(local, edit, code):
    add(*local, ledger(("", {"Zoé": 100, "Ada": 90})))
    with pytest.raises(YamError, match=code):
        edit_roster(*local, edit)
    assert games_by_name(*local) == {"Zoé": 1, "Ada": 1}
