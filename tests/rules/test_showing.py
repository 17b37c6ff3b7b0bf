from yam import Sheet
from yam.rules import rules_from_dict


def test_a_sheet_prints_as_a_grid_and_shows_itself_in_a_notebook():
    rules = rules_from_dict({"name": "<Nous>", "base": "reines"})
    sheet = Sheet(rules, {"libre.6": 24, "montee.yam": 0})
    lines = str(sheet).splitlines()
    assert lines[0] == "<Nous>: 24  libre  montee  descente  sec"
    assert lines[6] == "6              24       .         .    ."
    assert lines[-1].split() == ["TOTAL", "24", "0", "0", "0"]
    assert "<tr><th>yam</th><td>.</td><td>0</td>" in sheet._repr_html_()
    assert "&lt;Nous&gt;" in sheet._repr_html_()
