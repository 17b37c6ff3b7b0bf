import pytest

from tests.club.playing import boards, play, start, store
from yam.club.house_rules import delete_rules, list_rules, save_rules
from yam.rules import IllegalError, rules_from_dict
from yam.store.clubs import MAX_HOUSE_RULES


def house(name, bonus=30):
    return rules_from_dict({"name": name, "base": "simple", "bonus": {"points": bonus, "threshold": 60}})


def test_editing_replaces_the_saved_rules_and_no_past_game(database, club, other_club):
    save_rules(database, club, house("Été", 40))
    store(database, club, play(start(["Ada"], house("Été", 40))))
    save_rules(database, club, house("ete", 50))
    save_rules(database, club, house("Automne"))
    assert list_rules(database, club) == [house("Automne"), house("ete", 50)]
    assert list_rules(database, other_club) == []
    delete_rules(database, other_club, "Automne")
    delete_rules(database, club, "ÉTÉ")
    assert list_rules(database, club) == [house("Automne")]
    assert boards(database, club)[0].rules == house("Été", 40)


def test_a_full_club_can_still_edit_its_rules(local):
    for number in range(MAX_HOUSE_RULES):
        save_rules(*local, house(f"Rules {number}"))
    with pytest.raises(IllegalError, match="too_many_house_rules"):
        save_rules(*local, house("One more"))
    save_rules(*local, house("Rules 0", 99))
    assert list_rules(*local)[0].bonus.points == 99
