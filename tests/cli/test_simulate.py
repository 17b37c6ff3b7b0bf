import json

import pytest

from tests.cli.in_process import refusal, yam
from yam.table import Record

pytestmark = pytest.mark.slow


def test_json_alone_and_records_that_verify(tmp_path):
    folder = tmp_path / "games"
    run = yam("simulate", "--rules", "reines", "--games", 2, "--seed", 7, "--records", folder, "--json")
    result = json.loads(run.out)
    assert run.err == ""
    assert list(result) == ["games", "mean", "sd", "stderr", "adjusted_mean", "adjusted_stderr", "seconds"]
    paths = list(folder.glob("*.json"))
    assert result["mean"] == sum(Record.load(path).table.seats[0].total for path in paths) / 2
    assert yam("verify", paths[0]).status == 0


@pytest.mark.parametrize(
    ("lang", "games", "expected"),
    [("en", 1, ["1 game in", "without luck: 188.43"]), ("fr", 20, ["20 parties en", "188,43 ± 0,00"])],
)
def test_sentences(lang, games, expected):
    output = yam("simulate", "--rules", "simple", "--games", games, "--lang", lang).out
    assert all(words in output for words in expected), output


def test_the_bot_can_be_chosen():
    output = yam("simulate", "--rules", "simple", "--games", 200, "--bot", "novice", "--json").out
    assert json.loads(output)["adjusted_mean"] < 180


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["--games", 0], "games"), (["--bot", "king"], "king"), (["--records", __file__], "folder")],
)
def test_a_refusal_is_one_line(arguments, cause):
    assert cause in refusal("simulate", "--json", *arguments)
