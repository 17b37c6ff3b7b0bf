"""The flags that give `yam import` the powers of the preview page."""

import json
import re
import shlex

import pytest

from tests.cli.in_process import refusal, yam
from tests.club.test_corrections import CORRECTED, FIRST
from tests.paper.samples import HISTORIES, SIMPLE, as_csv, as_xlsx, boxes, player
from yam.paper import read_games

BAD_TABS, AVERAGE = HISTORIES / "09-two-bad-tabs.xlsx", HISTORIES / "01-average-column.csv"
DOUBTFUL = HISTORIES.with_name("doubtful")
EXPECTED = json.loads((DOUBTFUL / "expected.json").read_text())


@pytest.fixture(autouse=True)
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("YAM_HOME", str(tmp_path / "home"))
    return tmp_path / "yam.csv"


def facts(*arguments):
    run = yam("import", *arguments, "--json")
    assert run.status == 0, run.err
    return json.loads(run.out)


@pytest.mark.parametrize("command", ["import", "score"])
def test_one_run_names_every_fault(command):
    run = yam(command, BAD_TABS, "--json")
    assert (run.status, run.out) == (1, "")
    assert (
        "Mardi, cell B5: no dice can score “17”" in run.err
        and "Jeudi, cell C6: no dice can score “23”" in run.err
    )


def test_flags_leave_out_take_totals_and_skip(file):
    assert facts(BAD_TABS, "--skip-faulty", "--dry-run")["added"] == 1
    rows = [["", "Zoé"], *boxes(player("Zoé", SIMPLE))]
    six_dice = [*rows[:6], ["6", 36], *rows[7:], ["Total", 250]]
    file.write_bytes(as_xlsx({"Un": rows, "Six": six_dice}))
    assert facts(file, "--leave-out", "Un", "--totals-only", "Six")["added"] == 1
    assert "250" in yam("stats").out


def test_explain_shows_the_roles_which_set_changes():
    lines = yam("import", AVERAGE, "--explain", "--rules", "reines", "--set", "E=left_out").err.splitlines()
    assert "  01-average-column.csv!C1:C4  player  Its numbers look like scores." in lines
    assert "01-average-column.csv!A2  2024-03-14  Maëlle 612, Corentin 655" in lines
    assert "  01-average-column.csv!F1:F4  left_out  Its label announces a statistic or a remark." in lines
    assert facts("--list") == {"club": None, "imports": []}


@pytest.mark.parametrize(
    "flags", [["--leave-out", "Lundi"], ["--set", "F=plyer"], ["--set", "F"], ["--encoding", "plyer"]]
)
def test_a_slip_in_a_flag_adds_nothing(flags):
    assert flags[1].split("=")[-1] in refusal("import", AVERAGE, *flags)


def test_a_question_says_how_to_answer_it_and_an_import_can_be_undone(file):
    file.write_bytes(FIRST)
    first = facts(file)["import"]
    file.write_bytes(CORRECTED)
    run = yam("import", file)
    assert run.status == 1 and "Is this a correction?  [--set 'near_twin=replace|keep_ours|add']" in run.err
    assert facts(file, "--replace")["updated"] == 1
    assert "1 game was removed" in yam("import", "--undo").out
    assert facts("--list")["imports"] == [{"import": first, "games": 2}]
    assert facts("--undo", first)["removed"] == 2
    assert "no such import" in refusal("import", "--undo")


def test_an_encoding_may_be_given(file):
    file.write_bytes(as_csv([["Þór", "Zoé"], [612, 655]], encoding="cp861"))
    assert "Þór" in yam("score", file, "--encoding", "cp861").out
    assert "Þór" in yam("import", file, "--encoding", "cp861", "--explain").err


def in_the_club(file):
    assert yam("export", "-o", file).status == 0
    return read_games(file.read_bytes(), file.name).games


@pytest.mark.parametrize("name", EXPECTED)
def test_a_doubtful_file_goes_in_right_or_stops_and_says_why(name, file):
    case = EXPECTED[name]
    run = yam("import", DOUBTFUL / name, *(["--rules", case["rules"]] if "rules" in case else []))
    if run.status:
        assert [word for word in case["or_names"] if word not in run.err] == []
        assert facts("--list")["imports"] == []
        return
    games = in_the_club(file)
    assert sorted([one.total for one in game.players] for game in games) == sorted(case["totals"])
    names = {one.name for game in games for one in game.players}
    assert names == set(case.get("names", names))
    assert {game.rules.name for game in games} == {case.get("found_rules") or case["rules"]}
    assert case.get("not_title") not in {game.title for game in games}


@pytest.mark.parametrize("name", [name for name in EXPECTED if name[:2] in ("07", "13", "16", "18", "19")])
def test_the_flag_that_is_printed_answers_the_question(name, file):
    arguments = [DOUBTFUL / name, "--rules", EXPECTED[name]["rules"]]
    (flag,) = re.findall(r"\[(--set \S+)\]", yam("import", *arguments).err)
    option, answers = shlex.split(flag)
    facts(*arguments, option, answers.split("|")[0])
    games = in_the_club(file)
    assert [[one.total for one in game.players] for game in games] == EXPECTED[name]["totals"]
    assert "dates" not in EXPECTED[name] or [str(game.date) for game in games] == EXPECTED[name]["dates"]


def test_cells_are_corrected_once_until_she_asks_to_forget(file):
    name = "23-three-typos.csv"
    cells = [word for cell in ("B2=574", "C3=612", "C4=660") for word in ("--correct", f"{name}!{cell}")]
    assert facts(DOUBTFUL / name, "--rules", "reines", *cells)["added"] == 3
    assert facts(DOUBTFUL / name)["known"] == 3
    assert "6l2" in yam("import", DOUBTFUL / name, "--forget").err
