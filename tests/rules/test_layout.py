import json

from yam.rules import BUILT_IN_RULES, Sheet, Solitaire, layout_of, load_rules, rules_from_dict
from yam.rules.dice import DISTINCT_THROWS


def names(lines):
    return " ".join(getattr(line, "name", line) for line in lines)


def test_each_sum_follows_the_rows_that_it_needs():
    layout = layout_of(load_rules("reines"))
    assert list(map(names, layout.parts)) == [
        "1 2 3 4 5 6 upper bonus",
        "moins plus difference carre full suite yam total",
    ]
    assert [layout.mark(column) for column in layout.rules.columns] == ["any", "up", "down", "sec"]


def test_a_sheet_has_no_line_for_what_its_rules_lack():
    no_bonus = rules_from_dict({"name": "a", "base": "classique", "bonus": False})
    assert [line for line in layout_of(no_bonus).lines if isinstance(line, str)] == ["upper", "total"]
    rows = [{"name": "tout", "pattern": "any", "add": "sum"}]
    one_row = rules_from_dict({"name": "b", "columns": ["libre"], "rows": rows})
    assert list(map(names, layout_of(one_row).parts)) == ["tout total"]


def test_the_yam_is_known_by_its_dice_and_not_by_its_name():
    for name in BUILT_IN_RULES:
        assert [row.name for row in load_rules(name).rows if row.is_yam] == ["yam"]
    rows = [
        {"name": "yam", "pattern": "alike", "count": 4, "points": 9},
        {"name": "cinq", "pattern": "alike", "count": 5, "add": "sum"},
    ]
    rules = rules_from_dict({"name": "a", "columns": ["libre"], "rows": rows})
    assert [row.is_yam for row in rules.rows] == [False, True]


def test_the_layout_is_plain_data_that_scores_every_throw():
    data = layout_of(load_rules("reines")).to_dict()
    assert json.loads(json.dumps(data)) == data
    boxes = {box["name"]: box for box in data["boxes"]}
    full = data["rows"][boxes["montee.full"]["row"]]
    assert full["scores"][DISTINCT_THROWS.index((2, 2, 2, 3, 3))] == 30
    assert data["boxes"][boxes["montee.full"]["after"]]["name"] == "montee.suite"
    assert [name for name, box in boxes.items() if box["free"]] == ["sec.moins", "sec.plus"]


def test_positions_under_other_rules_differ():
    reines, complexe = load_rules("reines"), load_rules("complexe")
    assert Solitaire.start(reines) != Solitaire.start(complexe)
    assert Solitaire.start(reines) == Solitaire.start(rules_from_dict({"name": "ours", "base": "reines"}))
    assert Sheet(reines, {"libre.1": 2}) == {"libre.1": 2}
