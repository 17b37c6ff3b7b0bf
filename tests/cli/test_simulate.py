import json

import pytest
from click.testing import CliRunner

from yam.cli import group
from yam.table import Record


def test_json_alone_and_records_that_verify(run_yam, tmp_path):
    folder = tmp_path / "games"
    run = run_yam("simulate", "--rules", "reines", "--games", 2, "--seed", 7, "--records", folder, "--json")
    result = json.loads(run.stdout)
    assert run.stderr == ""
    assert list(result) == ["games", "mean", "sd", "stderr", "adjusted_mean", "adjusted_stderr", "seconds"]
    paths = list(folder.glob("*.json"))
    assert result["mean"] == sum(Record.load(path).table.seats[0].total for path in paths) / 2
    assert run_yam("verify", paths[0]).returncode == 0


@pytest.mark.parametrize(
    ("lang", "games", "expected"),
    [("en", 1, ["1 game in", "without luck: 188.43"]), ("fr", 20, ["20 parties en", "188,43 ± 0,00"])],
)
def test_sentences(lang, games, expected):
    output = CliRunner().invoke(group, f"simulate --rules simple --games {games} --lang {lang}").output
    assert all(words in output for words in expected), output


def test_the_bot_can_be_chosen():
    output = CliRunner().invoke(group, "simulate --rules simple --games 200 --bot novice --json").output
    assert json.loads(output)["adjusted_mean"] < 180


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["--games", 0], "games"), (["--bot", "king"], "king"), (["--records", __file__], "folder")],
)
def test_a_refusal_is_one_line(run_yam, arguments, cause):
    run = run_yam("simulate", "--json", *arguments)
    assert (run.returncode != 0, run.stdout, run.stderr.count("\n")) == (True, "", 1)
    assert cause in run.stderr
