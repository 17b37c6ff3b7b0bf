import json
import sys

import pytest

from tests.cli.in_process import refusal, yam

pytestmark = pytest.mark.slow

BOT = """
from yam.solver import Write

def greedy(position):
    return Write(*max(position.legal.items(), key=lambda item: item[1]))
"""


def test_a_bot_of_the_current_folder_plays_a_match(tmp_path, monkeypatch):
    (tmp_path / "my_first_bot.py").write_text(BOT)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    arguments = "match", "--rules", "simple", "--games", 4, "--seed", 1, "my_first_bot:greedy", "steady"
    result = json.loads(yam(*arguments, "--json").out)
    assert list(result) == ["games", "shares", "adjusted_shares", "adjusted_stderr", "means"]
    assert result["means"][0] < result["means"][1]
    lines = yam(*arguments, "--lang", "fr").out.splitlines()
    assert lines[0].endswith("4 parties.")
    assert [line.split()[0] for line in lines[1:]] == ["Robot", "my_first_bot:greedy", "steady"]
    assert "my_first_bot:greedy, " in yam("simulate", *arguments[1:5], "--bot", "my_first_bot:greedy").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "2 to 12"),
        (["queen"] * 13, "2 to 12"),
        (["queen", "king"], "king"),
        (["queen"] * 2 + ["--games", 0], "games"),
    ],
)
def test_a_refusal_is_one_line(arguments, cause):
    assert cause in refusal("match", "--lang", "en", *arguments)


def test_advice_takes_a_target_or_rivals(tmp_path):
    position = {"rules": "simple", "dice": [1, 2, 2, 5, 4], "throw": 1}
    goals = [
        {"target": 200},
        {"rivals": [{"libre.yam": 50}]},
        {"rivals": [{}, {"libre.1": 9}]},
        {"rivals": {}},
    ]
    lines = "\n".join(json.dumps(position | goal) for goal in goals)
    run = yam("advise", "--batch", "--lang", "en", stdin=lines.encode())
    target, rivals, bad_sheet, no_list = map(json.loads, run.out.splitlines())
    assert 0.2 < target["options"][0]["chance"] < 0.5
    assert 0.1 < rivals["options"][0]["chance"] < 0.3
    assert ("Rival 2:" in bad_sheet["error"]["message"], no_list["error"]["code"]) == (True, "bad_rivals")

    (rival := tmp_path / "rival.json").write_text('{"libre.yam": 50}')
    asked = "advise", "--rules", "simple", "--dice", 12254
    assert json.loads(yam(*asked, "--rival", rival, "--json").out) == rivals
    assert "Chance of" in yam(*asked, "--target", 200, "--lang", "en").out
