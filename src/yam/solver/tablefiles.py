"""Solved tables on disk: a checksum, then the values. A cache only: any failure means solving again."""

import os
import tempfile
import zlib
from contextlib import suppress
from pathlib import Path

import numpy as np

from yam.home import cache_folder
from yam.rules import RuleSet
from yam.solver import tables
from yam.solver.jit import source_digest
from yam.solver.tables import Table
from yam.solver.vectors import Floats

MAX_CACHE_BYTES = 512 << 20
MAX_CACHE_FILES = 64
_CHECKSUM_BYTES = 4


def path_of(rules: RuleSet) -> Path:
    # The layout of a table is whatever the code that made it says, so that code is part of the name.
    version = source_digest(Path(tables.__file__))[:8]
    return cache_folder() / "tables" / f"{rules.fingerprint}-{version}.table"


def load(table: Table) -> bool:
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


def save(table: Table) -> None:
    """Readers see the whole file or none. The files least recently used make room for it."""
    if table.values.nbytes + _CHECKSUM_BYTES > MAX_CACHE_BYTES:
        return
    path = path_of(table.rules)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        descriptor, draft = tempfile.mkstemp(dir=path.parent, suffix=".draft")
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(_checksum(table.rules, table.values))
                file.write(table.values.data)
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)
        _trim(path)


def _checksum(rules: RuleSet, values: Floats) -> bytes:
    return zlib.crc32(values.data, zlib.crc32(rules.fingerprint.encode())).to_bytes(_CHECKSUM_BYTES)


def _trim(newest: Path) -> None:
    files = {path: path.stat() for path in newest.parent.iterdir() if path.suffix in (".table", ".draft")}
    size = 0
    for count, path in enumerate(sorted(files, key=lambda path: (path != newest, -files[path].st_mtime)), 1):
        size += files[path].st_size
        if size > MAX_CACHE_BYTES or count > MAX_CACHE_FILES:
            path.unlink(missing_ok=True)
