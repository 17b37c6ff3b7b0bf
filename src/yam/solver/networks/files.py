"""Networks on disk: a header, the weights as little-endian float32, then a CRC-32 of both."""

import struct
import zlib
from functools import lru_cache
from pathlib import Path

import numpy as np

from yam.atomic_write import temporary_beside, write_atomically
from yam.rules import MalformedError, RuleSet
from yam.solver.kernels.vectors import LANES
from yam.solver.networks.model import Network, zero_weights
from yam.solver.networks.paths import CHECKSUM, MAX_BYTES, first_bytes, is_whole, network_path, version_of
from yam.solver.states import RULE_SETS_KEPT

# The first bytes, the games, the seed, and the two layers' widths.
_HEADER = struct.Struct("<24sQQHH")
_WIDTHS = range(2 * LANES, 1025, 2 * LANES)


def find_network(rules: RuleSet) -> Network | None:
    """The network for these rules. Its file is read again only once it has changed."""
    path = network_path(rules)
    return _read_once(path, rules, version_of(path)) if path else None


@lru_cache(RULE_SETS_KEPT)
def _read_once(path: Path, rules: RuleSet, _version: object) -> Network:
    return read_network(path, rules)


def read_network(path: Path, rules: RuleSet) -> Network:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES)
    except OSError as error:
        raise MalformedError("file_unreadable", path=str(path), reason=error.strerror) from None
    damaged = MalformedError("damaged_network", path=str(path))
    body = content[: -CHECKSUM.size]
    if len(body) < _HEADER.size or not is_whole(content, rules.fingerprint):
        raise damaged
    _, games, seed, width, top_width = _HEADER.unpack_from(body)
    # Kernels check no index, so every size must be one that they can take.
    if width not in _WIDTHS or top_width not in _WIDTHS:
        raise damaged
    weights, at = zero_weights(rules, width, top_width), _HEADER.size
    if len(body) != at + sum(matrix.nbytes for matrix in weights):
        raise damaged
    for matrix in weights:
        matrix[:] = np.frombuffer(body, "<f4", matrix.size, at).reshape(matrix.shape)
        at += matrix.nbytes
    if not all(np.isfinite(matrix).all() for matrix in weights):
        raise damaged
    return Network(rules, weights, games, seed)


def write_network(network: Network, path: Path) -> None:
    weights = network.weights
    widths = len(weights.second), weights.output.size
    body = _HEADER.pack(first_bytes(network.rules.fingerprint), network.games, network.seed, *widths)
    body += b"".join(matrix.astype("<f4").tobytes() for matrix in weights)
    write_atomically(path, body, CHECKSUM.pack(zlib.crc32(body)))


def check_writable(path: Path) -> None:
    """Make the file's folder, or refuse. Call it before a training, so that none is wasted."""
    if path.exists() and not path.is_file():
        raise MalformedError("not_a_network_file", path=str(path))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        probe = temporary_beside(path)
        probe.touch()
        probe.unlink()
    except OSError as error:
        raise MalformedError("system_error", path=str(path), reason=error.strerror) from None
