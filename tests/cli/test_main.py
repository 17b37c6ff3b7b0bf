import subprocess
import sys

import pytest

from yam.cli import COMMANDS

HEAVY = {"numba", "numpy", "reportlab", "openpyxl"}


def imported_by(code):
    script = f"import sys\ntry:\n    {code}\nfinally:\n    print(*sys.modules)"
    return set(subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.split())


def test_the_library_loads_rules_and_table_alone():
    modules = imported_by("import yam")
    assert {name.split(".")[1] for name in modules if name.startswith("yam.")} == {"rules", "table"}
    assert not modules & {*HEAVY, "click", "babel"}


def test_help_lists_every_command_without_loading_the_solver():
    modules = imported_by("from yam.cli import main; sys.argv = ['yam', '--help']; main()")
    assert set(COMMANDS) <= modules
    assert not modules & {*HEAVY, "fastapi"}


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["dance"], "No such command"),
        (["verify"], "Missing argument"),
        (["--port", "http"], "--port"),
        (["play", "--rules", "reine"], "reines, complexe"),
        (["--database", "mysql://x/y", "backup"], "postgresql://"),
    ],
)
def test_a_refusal_is_one_line_on_standard_error(run_yam, arguments, said):
    refused = run_yam(*arguments)
    assert refused.returncode != 0
    assert (refused.stdout, refused.stderr.count("\n")) == ("", 1)
    assert said in refused.stderr
