"""A backup as one JSON text: what a phone sends by itself, and what version 1.1 saved.

Years of games would not fit in memory, so the text is only scanned for where each game stands.
"""

import io
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from yam.rules import MalformedError, YamError
from yam.rules.fields import Fields, parse_json
from yam.rules.text import tidy
from yam.table.record import MAX_RECORD_BYTES

FORMAT = 1
MAX_GAMES = 200_000
_MOST_KITS = 1000
_BLOCK_BYTES = 4 * 1024 * 1024
_MAX_OUTLINE_BYTES = 4 * 1024 * 1024
_FEW_BRACKETS = 50_000
_UP_TO_A_BRACE = re.compile(rb'(?:[^"{}]++|"(?:[^"\\]++|\\.)*+")*+([{}])', re.DOTALL)


@dataclass(frozen=True)
class PhoneGame:
    """One game of a backup, not yet read."""

    file: bytes | Path
    start: int
    end: int

    def content(self) -> bytes:
        if self.end - self.start > MAX_RECORD_BYTES:
            raise MalformedError("file_too_large", limit_kb=MAX_RECORD_BYTES // 1024)
        with _opened(self.file) as file:
            file.seek(self.start)
            return file.read(self.end - self.start) or b"{}"

    @property
    def name(self) -> str:
        """Its id, fit to be shown even if it is no good."""
        try:
            game_id = parse_json(self.content()).get("id")
        except YamError:
            return "?"
        return tidy(game_id[:64]) if isinstance(game_id, str) else "?"


def record_in(game: object) -> object:
    fields = game if isinstance(game, dict) else {}
    if not isinstance(game_id := fields.get("id"), str) or not re.fullmatch(r"[A-Za-z0-9_-]{22}", game_id):
        raise MalformedError("bad_game_id")
    return fields.get("record")


def read_backup(file: bytes | Path, most_games: int = MAX_GAMES) -> list[PhoneGame] | None:
    """None if this is no backup."""
    if isinstance(file, bytes) and not (encoding := json.detect_encoding(file)).startswith("utf-8"):
        file = file.decode(encoding, "replace").encode()
    with _opened(file) as opened:
        outline, spans = _cut_out_objects(opened)
    if b'"yam_backup"' not in outline:
        return None
    try:
        fields = Fields(parse_json(outline))
    except YamError:
        raise MalformedError("not_a_backup") from None
    fields.check_format("yam_backup", FORMAT)
    fields.value("games")
    items = (item for _, item in fields.items("games", 0, most_games))
    return [PhoneGame(file, *(spans[item["span"]] if isinstance(item, dict) else (0, 0))) for item in items]


def _cut_out_objects(file: BinaryIO) -> tuple[bytes, list[tuple[int, int]]]:
    """The text with `{"span": N}` for each object that stands directly in another, and the spans."""
    outline, spans = bytearray(), list[tuple[int, int]]()
    depth = start = offset = 0
    rest = b""
    while block := file.read(_BLOCK_BYTES):
        text, at = rest + block, 0
        # A record has one of these in 25 characters.
        if sum(map(block.count, b"{}[")) > _FEW_BRACKETS + len(block) // 12:
            raise MalformedError("too_complex")
        while found := _UP_TO_A_BRACE.match(text, at):
            opens, end = found[1] == b"{", found.end()
            if depth < 2:
                outline += text[at : end - (opens and depth == 1)]
                start = offset + end - 1
            depth += 1 if opens else -1
            if depth == 1 and not opens:
                outline += b'{"span":%d}' % len(spans)
                spans.append((start, offset + end))
            at = end
        rest, offset = text[at:], offset + at
        if len(spans) > MAX_GAMES + _MOST_KITS:
            raise MalformedError("bad_list", key="games", low=0, high=MAX_GAMES)
        if len(outline) > _MAX_OUTLINE_BYTES or len(rest) > MAX_RECORD_BYTES:
            raise MalformedError("too_complex")
    return bytes(outline + rest), spans


def _opened(file: bytes | Path) -> BinaryIO:
    return io.BytesIO(file) if isinstance(file, bytes) else file.open("rb")
