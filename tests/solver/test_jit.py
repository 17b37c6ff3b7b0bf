import importlib.util
import sys

import numba
import pytest

from yam.solver import jit

KERNEL = "from yam.solver.jit import njit\n\n@njit\ndef double(x):\n    return 2 * x\n"


@pytest.fixture
def fresh_kernel(tmp_path, monkeypatch):
    """Imports the same kernel anew at each call, as another process would."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "compiled"))
    (tmp_path / "kernel.py").write_text(KERNEL)

    def load():
        spec = importlib.util.spec_from_file_location("kernel", tmp_path / "kernel.py")
        module = importlib.util.module_from_spec(spec)
        monkeypatch.setitem(sys.modules, "kernel", module)
        spec.loader.exec_module(module)
        assert module.double(21) == 42
        return module.double

    return load


def was_cached(kernel):
    return bool(kernel.stats.cache_hits)


def test_a_kernel_is_compiled_once_until_its_sources_change(fresh_kernel, monkeypatch):
    assert [was_cached(fresh_kernel()) for _ in range(2)] == [False, True]
    monkeypatch.setattr(jit, "source_digest", lambda path: "a callee has changed")
    assert not was_cached(fresh_kernel())


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_damaged_cache_is_rebuilt(fresh_kernel, tmp_path, suffix):
    fresh_kernel()
    (path,) = (tmp_path / "compiled").rglob(f"*.{suffix}")
    path.write_bytes(path.read_bytes()[:40])
    assert [was_cached(fresh_kernel()) for _ in range(2)] == [False, True]


def test_a_kernel_runs_where_no_folder_is_writable(fresh_kernel, monkeypatch):
    def refuse(*args, **kwargs):
        raise PermissionError

    monkeypatch.setattr("tempfile.TemporaryFile", refuse)
    assert fresh_kernel().stats.cache_path is None


def test_the_digest_follows_imports_from_file_to_file(tmp_path):
    def digest(case, constants, unrelated):
        package = tmp_path / case / "yam"
        package.mkdir(parents=True)
        (package / "kernel.py").write_text("from yam import (\n    callee,\n)\n")
        (package / "callee.py").write_text("from yam.constants import SIZE\n")
        (package / "constants.py").write_text(constants)
        (package / "unrelated.py").write_text(unrelated)
        return jit.source_digest(package / "kernel.py", package.parent)

    assert digest("a", "SIZE = 1", "") == digest("b", "SIZE = 1", "x = 1") != digest("c", "SIZE = 2", "")
