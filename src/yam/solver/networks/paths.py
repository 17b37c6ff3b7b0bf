"""Where networks are. This loads no NumPy, so a server can hand their files to browsers."""

import logging
import struct
import zlib
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from yam.home import data_folder
from yam.rules import BUILT_IN_RULES, RuleSet, built_in_rules

SHIPPED = Path(__file__).with_name("shipped")
FORMAT = 1
"""Weights only make sense with the inputs that they learned from: a change of inputs is a new format."""
CHECKSUM = struct.Struct("<I")
MAX_BYTES = 16 << 20

log = logging.getLogger(__name__)


def trained_folder() -> Path:
    return data_folder() / "networks"


def trained_path(rules: RuleSet) -> Path:
    return trained_folder() / f"{rules.fingerprint}.network"


def network_path(rules: RuleSet) -> Path | None:
    """The network trained on this machine for these rules, or else the one that comes with Yam."""
    return path_by_fingerprint(rules.fingerprint)


def path_by_fingerprint(fingerprint: str) -> Path | None:
    """A damaged file counts as missing, so that it is trained again."""
    trained = trained_folder() / f"{fingerprint}.network"
    with suppress(OSError):
        if _is_usable(trained, version_of(trained)):
            return trained
    return _shipped_paths().get(fingerprint)


def version_of(path: Path) -> object:
    """Differs once the file has changed."""
    status = path.stat()
    return status.st_ino, status.st_mtime_ns, status.st_size


def first_bytes(fingerprint: str) -> bytes:
    """How the file of a network for those rules begins."""
    return b"YAMNET" + struct.pack("<H", FORMAT) + fingerprint.encode()


def is_whole(content: bytes, fingerprint: str) -> bool:
    body, checksum = content[: -CHECKSUM.size], content[-CHECKSUM.size :]
    return body.startswith(first_bytes(fingerprint)) and checksum == CHECKSUM.pack(zlib.crc32(body))


@lru_cache(maxsize=256)
def _is_usable(path: Path, _version: object) -> bool:
    with path.open("rb") as file:
        if is_whole(file.read(MAX_BYTES), path.stem):
            return True
    log.warning("The network %s is damaged, or was made for other rules. It is not used.", path)
    return False


@cache
def _shipped_paths() -> dict[str, Path]:
    return {built_in_rules(name).fingerprint: SHIPPED / f"{name}.network" for name in BUILT_IN_RULES}
