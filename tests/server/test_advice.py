import pytest

from tests.server.visitors import house_rules, save_rules, visitor
from tests.serving import refusal
from yam.rules import built_in_rules

POSITION = {"rules": "reines", "sheet": {}, "dice": [1, 2, 2, 5, 4], "throw": 1}


def ask(caller, **changes):
    return caller.client.post("/api/adviser/advice", json=POSITION | changes)


def all_written_but(rules, *open_boxes):
    boxes = built_in_rules(rules).boxes
    return {box.name: box.row.possible_points[0] for box in boxes if box.name not in open_boxes}


@pytest.mark.slow
def test_the_last_box_is_advised_exactly(server):
    sheet = all_written_but("simple", "libre.yam")
    advice = ask(server, rules="simple", sheet=sheet, dice=[6, 6, 1, 6, 6], throw=2).json()
    aims = [{"row": "yam", "points": None, "chance": 0.1667}]
    assert advice["options"][0] == {
        "keep": [6] * 4,
        "expected": pytest.approx(50 / 6, abs=1e-3),
        "aims": aims,
    }
    assert advice["exact"]


@pytest.mark.slow
def test_saved_rules_without_a_network_are_marked_approximate(server):
    with visitor(server) as member:
        save_rules(member, house_rules("Mamie", "complexe", bonus={"points": 35, "threshold": 63}))
        advice = ask(member, rules="Mamie").json()
    assert (advice["exact"], advice["approximate"]) == (False, True)


@pytest.mark.parametrize("sec", [False, True])
def test_a_rethrow_of_all_five_dice_opens_sec_where_the_rules_say_so(server, sec):
    options = ask(server, rules="sommes", throw=2, sec=sec).json()["options"]
    assert any(option.get("write") == "sec.2" for option in options) == sec


@pytest.mark.parametrize(
    ("changes", "code", "reason"),
    [
        ({"sheet": {"montee.full": 30}}, "out_of_order", "Montée · Yam comes first"),
        ({"sheet": {"libre.2": 5}}, "impossible_points", "5 in Libre · 2"),
        ({"sheet": {"libre.brelan": 0}}, "unknown_box", "Libre · 3 of a kind"),
        ({"sheet": all_written_but("reines")}, "sheet_full", "full"),
        ({"sheet": all_written_but("reines", "sec.yam"), "throw": 2}, "unreachable_throw", "only Sec"),
        ({"dice": [1, 2, 3, 4, 7]}, "bad_dice", "1 2 3 4 7"),
        ({"throw": 4}, "bad_throw_count", "not 4"),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(server, changes, code, reason):
    answer = ask(server, **changes)
    assert refusal(answer)[1] == code
    assert reason in answer.json()["error"]["message"]
