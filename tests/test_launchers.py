"""The files to double-click, and the script that they run."""

import os
import runpy
import shutil
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from tests.documents import ROOT

MAC, WINDOWS = ROOT / "Jouer sur Mac.command", ROOT / "Jouer sur Windows.bat"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


def test_each_has_the_line_ends_and_the_mode_that_its_system_needs():
    assert WINDOWS.read_bytes().count(b"\r\n") == WINDOWS.read_bytes().count(b"\n")
    assert WINDOWS.read_bytes().isascii()
    assert b"\r" not in MAC.read_bytes()
    assert os.access(MAC, os.X_OK)


@pytest.fixture
def double_click(tmp_path):
    """Run the Mac's file, with a stand-in for scripts/run and only these Pythons."""
    folder, tools = tmp_path / "Jeux d’Inès & co (1)", tmp_path / "bin"
    (folder / "scripts").mkdir(parents=True)
    tools.mkdir()
    for name in ("dirname", "uname"):
        (tools / name).symlink_to(shutil.which(name))

    def run(script, **pythons):
        (folder / "scripts/run").write_text(script)
        for name, target in pythons.items():
            (tools / name).symlink_to(target)
        command = [shutil.copy(MAC, folder)]
        return subprocess.run(command, env={"PATH": str(tools)}, input=b"\n", capture_output=True)

    return run


@pytest.mark.slow
def test_the_mac_file_runs_from_any_folder_and_stays_open_on_an_error(double_click):
    done = double_click("print('ready')", python3=sys.executable)
    assert (done.returncode, done.stdout) == (0, b"ready\n")
    failed = double_click("raise SystemExit(3)")
    assert failed.returncode == 1
    assert b"Press Return" in failed.stdout


@pytest.mark.skipif(sys.platform == "darwin", reason="It would find this Mac's own Python.")
@pytest.mark.parametrize("pythons", [{}, {"python3": shutil.which("false")}], ids=["none", "too old"])
def test_without_a_python_it_says_where_to_get_one_in_both_languages(double_click, pythons):
    said = double_click("print('ready')", **pythons).stdout.decode()
    assert all(words in said for words in ("Téléchargez", "Download", "python.org", "Press Return"))


@pytest.mark.parametrize(("python", "wanted"), [("3.13", 1), ("3.14", 0)])
def test_an_intel_mac_is_asked_for_numba_only_where_there_is_one(python, wanted):
    mac = {"sys_platform": "darwin", "platform_machine": "x86_64", "python_version": python}
    needs = map(Requirement, PROJECT["dependencies"])
    assert sum(need.name == "numba" and need.marker.evaluate(mac) for need in needs) == wanted


def test_where_numba_cannot_be_installed_all_the_rest_is(monkeypatch):
    installed = []

    def call(command, **_):
        refused = any(str(word).startswith("numba") for word in command)
        installed.extend([] if refused else command)
        return int(refused)

    monkeypatch.setattr(subprocess, "call", call)
    runpy.run_path(str(ROOT / "scripts/run"))["install"](PROJECT, False)
    assert {need for need in PROJECT["dependencies"] if "numba" not in need} | {ROOT} < set(installed)
