import json
import subprocess
import sys

import openpyxl
import pytest

from tests.cli.in_process import refusal, yam
from yam.rules import Sheet, Solitaire, load_rules, rules_to_dict, rules_to_toml
from yam.solver import advise

pytestmark = pytest.mark.slow

SIMPLE = load_rules("simple")
SHEET = {"libre.1": 3, "libre.carre": 40}
POSITION = {"rules": "simple", "sheet": SHEET, "dice": [1, 2, 2, 5, 4], "throw": 1}
ARGUMENTS = ("advise", "--rules", "simple", "--dice", "12254", "--throw", 1)
LABELS = [1, 2, 3, 4, 5, 6, "Moins", "Plus", "Carré", "Full", "Suite", "Yam"]
GRID = [[None, "Libre"], *([label, {1: 3, "Carré": 40}.get(label)] for label in LABELS)]


def typed(separator):
    return "".join(separator.join(str(cell or "") for cell in row) + "\r\n" for row in GRID)


@pytest.fixture(scope="module")
def wanted():
    return advise(Solitaire.at(Sheet(SIMPLE, SHEET), POSITION["dice"], 1)).to_dict()


def batch(*lines, encoding="utf-8", newline="\n"):
    text = newline.join(line if isinstance(line, str) else json.dumps(line) for line in lines)
    run = yam("advise", "--batch", stdin=text.encode(encoding))
    return run, [json.loads(line) for line in run.out.splitlines()]


def test_json_lists_every_option():
    advice = json.loads(yam("advise", "--dice", "1 2 2 5 4", "--json").out)
    assert advice["exact"] is False
    assert {tuple(option) for option in advice["options"]} == {
        ("keep", "expected"),
        ("keep", "expected", "aims"),
        ("write", "points", "expected"),
        ("write", "points", "expected", "reason"),
    }
    assert len(advice["options"]) == 23 + 12 + 1 + 1 + 12


def test_the_best_options_are_shown_in_words():
    english, french = (yam(*ARGUMENTS, "--lang", lang).out.splitlines() for lang in ("en", "fr"))
    assert english[1].startswith("Keep 2 2")
    assert english[-2:] == ["--json lists 25 more options.", "These values are exact."]
    assert french[1].startswith("Garder 2 2")


def test_an_announcement_is_offered_and_then_binds():
    arguments = "advise", "--rules", "cinq", "--dice", "66621"
    assert "Announce" in yam(*arguments, "--lang", "en").out
    assert "Announce" not in yam(*arguments, "--announced", "annonce.carre", "--lang", "en").out
    position = {"rules": "cinq", "dice": [6, 6, 6, 2, 1], "throw": 1}
    _, (free, bound, wrong) = batch(
        position, position | {"announced": "annonce.6"}, position | {"announced": 6}
    )
    offers = {option["announce"]: option["expected"] for option in free["options"] if "announce" in option}
    assert len(offers) == 12
    assert bound["options"][0]["expected"] == offers["annonce.6"]
    assert [option["write"] for option in bound["options"] if "keep" not in option] == ["annonce.6"]
    assert "announced" in wrong["error"]["message"]


def test_a_later_throw_of_all_five_dice_is_sec_where_the_rules_say_so():
    def sec_is_offered(*arguments):
        return "sec.suite" in yam("advise", "--dice", 12345, "--throw", 2, "--json", *arguments).out

    assert sec_is_offered("--rules", "sommes", "--sec")
    assert not sec_is_offered("--rules", "sommes")
    assert not sec_is_offered("--rules", "complexe", "--sec")
    _, (advice,) = batch({"rules": "sommes", "dice": [1, 2, 3, 4, 5], "throw": 2, "sec": True})
    assert advice["options"][0]["write"] == "sec.suite"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("sheet.json", json.dumps(SHEET).encode()),
        (
            "sheet.txt",
            json.dumps({"libre.1": "3", "libre.carre": 40.0, "libre.2": None}, indent=1).encode("utf-16"),
        ),
        ("sheet.csv", typed(";").encode("cp1252")),
        ("sheet.tsv", typed("\t").encode("utf-8-sig")),
    ],
    ids=["json", "json in utf-16", "csv", "tsv"],
)
def test_a_sheet_is_read_from_a_file(tmp_path, wanted, name, content):
    (tmp_path / name).write_bytes(content)
    assert json.loads(yam(*ARGUMENTS, "--sheet", tmp_path / name, "--json").out) == wanted


def test_a_sheet_is_read_from_a_workbook(tmp_path, wanted):
    book = openpyxl.Workbook()
    for row in GRID:
        book.active.append(row)
    book.save(tmp_path / "sheet.xlsx")
    assert json.loads(yam(*ARGUMENTS, "--sheet", tmp_path / "sheet.xlsx", "--json").out) == wanted


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ('{"libre.2": 3}', "No dice can score 3"),
        ('{"montee.1": 3}', "comes first"),
        ('{"libre.7": 7}', "no box"),
        ('{"libre.1": 3.5}', "No dice can score 3.5"),
        ("[]", "sheet"),
        ('{"libre.1": 3,\n', "line 2"),
    ],
)
def test_an_impossible_sheet_is_refused_with_the_reason(tmp_path, content, reason):
    (tmp_path / "sheet.json").write_text(content)
    assert reason in refusal("advise", "--dice", 12254, "--sheet", tmp_path / "sheet.json")


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ((), "yam advise 22355"),
        (("--dice", 12257), "not five dice"),
        (("--dice", 12254, "--throw", 4), "1, 2 or 3"),
        (("--dice", 12254, "--sheet", "nowhere.json"), "nowhere.json"),
        (("--batch", "--dice", 12254), "standard input"),
    ],
)
def test_bad_arguments_are_refused(arguments, reason):
    assert reason in refusal("advise", *arguments)


def test_a_position_names_its_rules_in_any_of_three_ways(tmp_path, wanted):
    (file := tmp_path / "two  spaces.toml").write_text(rules_to_toml(SIMPLE))
    ways = ("simple", str(file), rules_to_dict(SIMPLE))
    run, answers = batch(*({**POSITION, "rules": rules, "note": "ignored"} for rules in ways))
    assert (run.status, run.err, answers) == (0, "", [wanted] * 3)


def test_a_batch_saved_on_windows_reads_like_any_other(wanted):
    assert batch(POSITION, "", POSITION, "", encoding="utf-8-sig", newline="\r\n")[1] == [wanted] * 2


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("{", "bad_json"),
        ("[" * 100_000, "too_complex"),
        (" " * 1_000_000, "position_too_long"),
        ([1], "not_a_table"),
        ({**POSITION, "rules": 5}, "bad_text"),
        ({**POSITION, "rules": "a\0.toml"}, "bad_text"),
        ({**POSITION, "rules": "nowhere"}, "unknown_rules"),
        ({**POSITION, "rules": {"name": "x"}}, "missing_key"),
        ({**POSITION, "dice": [1, 2, 3, 4, True]}, "bad_dice"),
        ({**POSITION, "dice": {"a": 1}}, "bad_dice"),
        ({**POSITION, "throw": None}, "missing_key"),
        ({**POSITION, "throw": 0}, "bad_throw_count"),
        ({**POSITION, "sec": "yes"}, "bad_choice"),
        ({**POSITION, "sheet": [1]}, "not_a_table"),
        ({**POSITION, "sheet": {"libre.1": [3]}}, "impossible_points"),
        ({**POSITION, "sheet": {box.name: box.row.worst_points for box in SIMPLE.boxes}}, "sheet_full"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_line_is_named_and_the_others_are_answered(wanted, line, code):
    run, (before, refused, after) = batch(POSITION, line, POSITION)
    assert (run.status, before, after) == (1, wanted, wanted)
    assert (refused["error"]["code"], refused["error"]["line"]) == (code, 2)
    assert run.err == f"yam: {refused['error']['message']}\n"
    assert run.err.startswith("yam: Line 2: ")


def test_each_line_is_answered_before_the_next_is_sent(wanted):
    command = [sys.executable, "-m", "yam", "advise", "--batch"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        print(json.dumps(POSITION), file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline()) == wanted
    assert process.returncode == 0


def test_the_dice_need_no_flag():
    assert yam("advise", 22355).out == yam("advise", 2, 2, 3, 5, 5).out == yam("advise", "--dice", 22355).out
    assert "--dice" in refusal("advise", 22355, "--dice", 12345)
