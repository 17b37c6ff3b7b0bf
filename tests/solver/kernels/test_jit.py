"""Each test works on a copy of `jit.py` in a tiny package, whose kernel calls into another file."""

import importlib
import shutil
import sys
from pathlib import Path

import numba
import pytest

from yam.solver.kernels import jit

pytestmark = pytest.mark.slow

SOURCES = {
    "rules/dice.py": "FACTOR = 2",
    "solver/kernels/callee.py": """
from tiny.rules.dice import FACTOR
from tiny.solver.kernels.jit import subroutine
@subroutine
def scaled(x):
    return FACTOR * x
""",
    "solver/kernels/caller.py": """
from tiny.solver.kernels.callee import scaled
from tiny.solver.kernels.jit import kernel
@kernel
def compute(x):
    return scaled(x)
""",
}


@pytest.fixture
def package(tmp_path, monkeypatch):
    root = tmp_path / "tiny"
    for folder in ("solver/kernels", "rules"):
        (root / folder).mkdir(parents=True)
    shutil.copy(jit.__file__, root / "solver/kernels")
    for name, source in SOURCES.items():
        (root / name).write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "compiled"))
    monkeypatch.setenv("YAM_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "user"))
    return root


def run():
    """Import the kernel anew, as another process would. Returns its result, and whether it compiled."""
    try:
        with numba.core.event.install_recorder("numba:compile") as compilations:
            return importlib.import_module("tiny.solver.kernels.caller").compute(21), bool(
                compilations.buffer
            )
    finally:
        for name in [name for name in sys.modules if name.partition(".")[0] == "tiny"]:
            del sys.modules[name]


def block(path):
    """A file where a folder should be stops even the superuser, unlike permissions."""
    path.parent.mkdir(exist_ok=True)
    path.write_text("")


def edit(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def test_a_kernel_is_compiled_once_until_a_callee_or_a_constant_changes(package):
    assert [run(), run()] == [(42, True), (42, False)]
    edit(package / "solver/kernels/callee.py", "*", "+")
    assert run() == (23, True)
    edit(package / "rules/dice.py", "2", "3")
    assert run() == (24, True)
    (package / "solver/advice.py").write_text("NOT_IN_A_KERNEL = 1")
    assert run() == (24, False)


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_damaged_cache_is_rebuilt(package, tmp_path, suffix):
    run()
    (path,) = tmp_path.rglob(f"*.{suffix}")
    path.write_bytes(path.read_bytes()[:40])
    assert [run(), run(), run()] == [(42, True), (42, True), (42, False)]


def test_a_read_only_install_uses_the_cache_folder(package, tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    block(package / "solver/__pycache__")
    assert [run(), run()] == [(42, True), (42, False)]
    assert list(tmp_path.rglob("*.nbi")) == list(tmp_path.glob("home/cache/kernels-*/*/*.nbi"))


@pytest.mark.parametrize("numbas_own", ["user/numba", "unrelated"])
def test_without_a_writable_folder_of_its_own_a_kernel_is_not_cached(package, tmp_path, numbas_own):
    for path in ("compiled", "tiny/solver/__pycache__", "home", numbas_own):
        block(tmp_path / path)
    assert run() == (42, True)
    assert not list(tmp_path.rglob("*.nbi"))


def test_the_cache_of_a_programs_own_functions_stays_where_it_was(package, tmp_path):
    run()
    assert Path(numba.njit(edit, cache=True).stats.cache_path).parent == tmp_path / "compiled"
