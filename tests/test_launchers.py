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


@pytest.fixture
def launcher(tmp_path):
    """scripts/run in a folder of its own, with a pip that fails as long as `fails` says so."""
    root = tmp_path / "yam"
    (root / "scripts").mkdir(parents=True)
    for name in ("scripts/run", "pyproject.toml", "requirements-dev.txt"):
        shutil.copy(ROOT / name, root / name)
    (root / ".venv-run").mkdir()

    def parts(fails=lambda arguments: False, root=root):
        def pip_install(folder, arguments):
            folder.mkdir()
            (folder / "asked").write_text(" ".join(arguments))
            return not fails(arguments)

        installed_parts = runpy.run_path(str(root / "scripts/run"))["installed_parts"]
        installed_parts.__globals__["pip_install"] = pip_install
        return [part and (part / "asked").read_text() for part in installed_parts(False)]

    parts.root = root
    return parts


def test_one_failed_download_is_tried_again_with_the_tested_versions(launcher):
    failures = iter([True])
    _, libraries = launcher(lambda _: next(failures, False))
    assert "numba" in libraries and "requirements-dev.txt" in libraries


def test_yam_runs_without_numba_and_asks_for_it_again_at_the_next_start(launcher):
    _, libraries = launcher(lambda arguments: "numba" in " ".join(arguments[2:]))
    assert "fastapi" in libraries and "numba>" not in libraries
    assert "numba>" in launcher()[1]


def test_with_no_network_a_moved_or_updated_folder_keeps_its_installation(launcher):
    assert launcher(lambda _: True) == [None, None]
    working = launcher()
    moved = launcher.root.rename(launcher.root.with_name("Jeux"))
    assert launcher(lambda _: pytest.fail("Nothing needs installing."), moved) == working
    with (moved / "pyproject.toml").open("a") as settings:
        settings.write("# A later version\n")
    assert launcher(lambda _: True, moved) == working
