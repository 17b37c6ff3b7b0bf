import pytest

from yam.rules import IllegalError, MalformedError, Sheet, load_rules, ranks

RULES = load_rules("reines")
FIFTY_FOUR = {"libre.6": 30, "libre.5": 20, "libre.4": 4}


def test_the_bonus_counts_as_soon_as_it_is_reached_and_goes_with_its_write():
    sheet = Sheet(RULES, FIFTY_FOUR)
    assert (sheet.total, sheet.columns["libre"].missing) == (54, 6)
    assert sheet.write("libre.1", 5).total == 59
    reached = sheet.write("libre.3", 6)
    assert (reached.total, reached.columns["libre"].bonus, reached.columns["libre"].missing) == (90, 30, 0)
    assert reached.erase("libre.3") == sheet
    assert reached.correct("libre.6", 24).total == 54


def test_a_bonus_can_fall_out_of_reach():
    assert Sheet(RULES, {"libre.6": 0, "libre.3": 0}).columns["libre"].bonus_in_reach
    assert not Sheet(RULES, {"libre.6": 0, "libre.4": 0}).columns["libre"].bonus_in_reach


def test_the_difference_counts_once_both_boxes_are_written_and_may_be_negative():
    sheet = Sheet(RULES, {"libre.moins": 15})
    assert (sheet.total, sheet.columns["libre"].difference) == (0, None)
    assert sheet.write("libre.plus", 18).total == 3
    assert sheet.write("libre.plus", 9).total == -6


@pytest.mark.parametrize(
    ("column", "order"),
    [
        ("montee", "yam suite full carre plus moins 6 5 4 3 2 1"),
        ("descente", "1 2 3 4 5 6 moins plus carre full suite yam"),
    ],
)
def test_an_ordered_column_offers_one_box_at_a_time(column, order):
    sheet = Sheet(RULES)
    for row in order.split():
        (box,) = (box for box in sheet.next_boxes if box.column.name == column)
        assert box.row.name == row
        sheet = sheet.write(box.name, box.row.worst_points)


def test_a_gap_is_refused_with_the_box_that_comes_first():
    with pytest.raises(IllegalError) as refusal:
        Sheet(RULES, {"descente.1": 2}).write("descente.5", 10)
    assert refusal.value.details == {"box": "descente.5", "first": "descente.2"}
    with pytest.raises(IllegalError, match="out_of_order"):
        Sheet(RULES, {"montee.suite": 0})
    with pytest.raises(IllegalError, match="out_of_order"):
        Sheet(RULES, {"descente.1": 2, "descente.2": 4}).erase("descente.1")


@pytest.mark.parametrize(
    ("box", "points"), [("libre.4", 13), ("sec.moins", 0), ("libre.full", 25), ("libre.1", True)]
)
def test_points_that_no_dice_give_are_refused(box, points):
    with pytest.raises(MalformedError, match="impossible_points"):
        Sheet(RULES).write(box, points)


def test_equal_totals_share_a_rank():
    assert ranks([600, 500, 600]) == [1, 3, 1]
