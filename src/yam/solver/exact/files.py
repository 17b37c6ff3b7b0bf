"""Solved tables on disk: a checksum, then the values. A cache only: any failure means solving again."""

import os
import zlib
from contextlib import suppress
from pathlib import Path

import numpy as np

from yam.atomic_write import write_atomically
from yam.home import cache_folder
from yam.rules import RuleSet
from yam.solver.exact.tables import ValueTable
from yam.solver.kernels.jit import source_hash
from yam.solver.states import Floats

MAX_CACHE_BYTES = 512 << 20
MAX_CACHE_FILES = 64
_CHECKSUM_BYTES = 4
_SOURCE_HASH = source_hash("exact")


def path_of(rules: RuleSet) -> Path:
    # Another version of the code may number the states differently.
    return cache_folder() / "tables" / f"{rules.fingerprint}-{_SOURCE_HASH}.table"


def load(table: ValueTable) -> bool:
    """Give a whole game's table its values, unless the file is missing or damaged."""
    path = path_of(table.rules)
    try:
        with path.open("rb") as file:
            checksum = file.read(_CHECKSUM_BYTES)
            values = np.empty(table.shape, np.float32)
            whole = file.readinto(values.data) == values.nbytes and not file.read(1)
    except OSError:
        return False
    if not whole or checksum != _checksum(table.rules, values):
        return False
    table.values = values
    with suppress(OSError):
        os.utime(path)
    return True


def save(table: ValueTable) -> None:
    """The files least recently used make room for it."""
    if table.values.nbytes + _CHECKSUM_BYTES > MAX_CACHE_BYTES:
        return
    path = path_of(table.rules)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, _checksum(table.rules, table.values), table.values.data)
        _trim(path)


def _checksum(rules: RuleSet, values: Floats) -> bytes:
    return zlib.crc32(values.data, zlib.crc32(rules.fingerprint.encode())).to_bytes(_CHECKSUM_BYTES)


def _trim(newest: Path) -> None:
    files = {path: path.stat() for path in newest.parent.iterdir() if path.suffix in (".table", ".partial")}
    size = 0
    for count, path in enumerate(sorted(files, key=lambda path: (path != newest, -files[path].st_mtime)), 1):
        size += files[path].st_size
        if size > MAX_CACHE_BYTES or count > MAX_CACHE_FILES:
            path.unlink(missing_ok=True)
