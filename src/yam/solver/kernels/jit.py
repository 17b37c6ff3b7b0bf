"""Compilation by Numba, and where its results are kept.

Numba's cache watches only a kernel's own file, so it would go stale when a subroutine or a constant changes
in another. Each version of the source therefore gets a folder of its own.
"""

import hashlib
import shutil
from collections.abc import Callable
from contextlib import suppress
from functools import partial, wraps
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np

from yam.home import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])

_SOLVER = Path(__file__).parents[1]
_COMPILED_FROM = ("../rules", "kernels", "mechanisms", "states.py", "multisets.py")
"""All that a kernel can import, as `lint-imports` checks."""


def source_hash(*more: str) -> str:
    """Of the source that kernels are compiled from, and of these other folders of the solver."""
    places = [_SOLVER / name for name in (*_COMPILED_FROM, *more)]
    files = [path for place in places for path in (place, *sorted(place.rglob("[!.]*.py"))) if path.is_file()]
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:16]


_CACHE_NAME = f"kernels-{source_hash()}"

as_int = cast(Callable[[int], int], np.int64)
as_float = cast(Callable[[float], float], np.float32)
"""Numba compiles a subroutine again for each constant or other type that it is given, unless cast."""

_compiled = partial(numba.njit, error_model="numpy", no_cfunc_wrapper=True)


def kernel(function: Function) -> Function:
    """Compiled on first call. It releases the GIL, so ordinary threads run it side by side."""
    cached, uncached = _cached(function), _compiled(function, nogil=True)

    @wraps(function)
    def run(*arguments: object) -> object:
        nonlocal cached
        if tried := cached:
            try:
                return tried(*arguments)
            except Exception:  # A damaged cache may raise anything. The next process fills it again.
                cached = None
                shutil.rmtree(tried.stats.cache_path, ignore_errors=True)
        return uncached(*arguments)

    return cast(Function, run)


def subroutine(function: Function) -> Function:
    """A function that only kernels call. It compiles faster, and is cached within its callers."""
    return cast(Function, _compiled(function, no_cpython_wrapper=True))


def _cached(function: Function) -> Any:
    """The function, cached in the first writable folder, or None. Numba's setting is left as it was."""
    setting = numba.config.CACHE_DIR
    for parent in filter(None, (setting, _SOLVER / "__pycache__", cache_folder())):
        numba.config.CACHE_DIR = folder = str(Path(parent, _CACHE_NAME))
        try:
            with suppress(RuntimeError):
                cached = _compiled(function, nogil=True, cache=True)
                if cached.stats.cache_path.startswith(folder):  # Else Numba fell back on one with no hash.
                    return cached
        finally:
            numba.config.CACHE_DIR = setting
    return None
