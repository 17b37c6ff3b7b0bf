import json
from pathlib import Path

import pytest

from tests.cli.in_process import yam as run_yam

pytestmark = pytest.mark.slow

HOUSE_RULES = """
base = "complexe"
bonus = { points = 30, threshold = 45 }
rows = [
  { name = "4", pattern = "face", face = 4 },
  { name = "5", pattern = "face", face = 5 },
  { name = "6", pattern = "face", face = 6 },
  { name = "full", pattern = "full", points = 30 },
]
"""


@pytest.fixture
def rules_file(tmp_path, monkeypatch):
    monkeypatch.setenv("YAM_HOME", str(tmp_path / "home"))
    path = tmp_path / "maison.toml"
    path.write_text(HOUSE_RULES)
    return path


def yam(*arguments):
    run = run_yam(*arguments)
    assert run.status == 0, run.err
    return run.out


def test_house_rules_get_a_stronger_bot_and_a_damaged_one_is_passed_over(rules_file):
    simulation = ("simulate", "--rules", rules_file, "--games", 250, "--json")
    before = json.loads(yam(*simulation))["adjusted_mean"]
    said = yam("train", "--rules", rules_file, "--games", 2000)
    assert json.loads(yam(*simulation))["adjusted_mean"] > before + 3
    path = Path(said.partition("now use the network, which is in ")[2].rstrip(".\n"))

    assert "ne fait pas mieux" in yam("train", "--rules", rules_file, "--games", 1, "--lang", "fr")

    path.write_bytes(path.read_bytes()[:1000])
    assert json.loads(yam(*simulation))["adjusted_mean"] == before


def test_an_output_file_leaves_the_bots_alone(rules_file, tmp_path):
    output = tmp_path / "maison.network"
    result = json.loads(
        yam("train", "--rules", rules_file, "--games", 20, "--seed", 4, "-o", output, "--json")
    )
    assert (result["games"], result["seed"], result["path"]) == (20, 4, str(output))
    assert result["strength"]["games"] == result["previous"]["games"]
    assert output.is_file()
    assert not (tmp_path / "home" / "networks").exists()


def test_a_terminal_shows_a_progress_bar(rules_file, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    result = run_yam("train", "--rules", rules_file, "--games", 20, "--json")
    assert "Training" in result.err
    assert "100%" in result.err
    assert json.loads(result.out)["games"] == 20
