"""Compilation by Numba, with a disk cache that is safe to rely on.

Numba's own cache watches only a kernel's file, so it goes stale when a callee or a constant changes
elsewhere. It also raises where no folder is writable, and on a damaged file. This one uses the same
folders (`NUMBA_CACHE_DIR`, else `__pycache__`, else the user's cache) without those faults.
"""

import hashlib
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache, IndexDataCacheFile

Function = TypeVar("Function", bound=Callable[..., Any])

_SOURCE_ROOT = Path(__file__).parents[2]
_IMPORT = re.compile(r"^from (yam[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


def njit(function: Function) -> Function:
    """Compile on first call. The kernel releases the GIL, so ordinary threads run it side by side."""
    kernel = numba.njit(function, nogil=True, error_model="numpy", no_cfunc_wrapper=True)
    with suppress(RuntimeError, OSError):  # No writable folder: compile in each process.
        kernel._cache = _Cache(function)
    return cast(Function, kernel)


def subroutine(function: Function) -> Function:
    """A function that only kernels call. It compiles faster, and is cached within its callers."""
    return cast(
        Function,
        numba.njit(function, error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True),
    )


class _Cache(FunctionCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        stamp = source_digest(Path(function.__code__.co_filename))
        self._cache_file = IndexDataCacheFile(self.cache_path, self._impl.filename_base, stamp)

    def load_overload(self, sig: object, target_context: object) -> object:
        try:
            return super().load_overload(sig, target_context)
        except Exception:  # Unpickling a damaged file may raise anything.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: object, data: object) -> None:
        with suppress(OSError):
            super().save_overload(sig, data)


@cache
def source_digest(path: Path, root: Path = _SOURCE_ROOT) -> str:
    """A hash of a module and of every module of Yam that it imports, directly or not."""
    found, waiting = set(), [path]
    while waiting:
        if (source := waiting.pop()) not in found:
            found.add(source)
            waiting += _imported(source, root)
    return hashlib.sha256(b"".join(source.read_bytes() for source in sorted(found))).hexdigest()


@cache
def _imported(path: Path, root: Path) -> list[Path]:
    modules = []
    for module, names in _IMPORT.findall(path.read_text("utf-8")):
        modules += [module, *(f"{module}.{name}" for name in re.findall(r"\w+", names))]
    files = (root.joinpath(*module.split(".")).with_suffix(".py") for module in modules)
    return [file for file in files if file.is_file()]
