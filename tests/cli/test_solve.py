import json
import subprocess
import sys

import pytest

from tests.cli.in_process import refusal, yam

pytestmark = pytest.mark.slow


def test_json_holds_the_optimum(run_yam):
    run = run_yam("solve", "--rules", "simple", "--threads", 2, "--no-cache", "--json")
    solution = json.loads(run.stdout)
    assert (run.returncode, run.stderr) == (0, "")
    assert (solution["expected"], solution["states"]) == (pytest.approx(188.429035, abs=0.0002), 121_216)
    assert solution["seconds"] > 0


def test_a_rule_file_is_solved_then_read_from_the_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("YAM_HOME", str(tmp_path))
    (rules := tmp_path / "chez nous.toml").write_text('base = "reines"\ncolumns = ["montee"]\n')
    first, second = (yam("solve", "--rules", rules, "--lang", lang).out for lang in ("en", "fr"))
    assert "chez nous: the best play averages 88.232 points." in first
    assert "solved in" in first
    assert "88,232" in second
    assert "cache" in second


def test_a_terminal_gets_a_progress_bar_apart_from_the_json(monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    run = yam("solve", "--rules", "simple", "--no-cache", "--json")
    assert "100%" in run.err
    assert json.loads(run.out)["states"] == 121_216


def test_refusals():
    line = refusal("solve", "--json")
    assert "Too large" in line
    assert "GB" in line
    assert "threads" in refusal("solve", "--rules", "simple", "--threads", 0)


def test_listing_the_solvers_commands_loads_no_numerics():
    script = (
        "import sys, yam.cli.advise, yam.cli.review, yam.cli.solve;"
        "sys.exit(bool({'numba', 'numpy'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
