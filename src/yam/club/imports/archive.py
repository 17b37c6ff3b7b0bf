"""A whole club as a zip: `club.json`, and one record a game under `games/`."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path, PurePosixPath

from yam.club.roster import MAX_MERGES, MAX_SPELLINGS, key_of
from yam.rules import MalformedError, rules_from_dict, rules_to_dict
from yam.rules.fields import Fields, parse_json
from yam.rules.text import tidy
from yam.store.clubs import MAX_HOUSE_RULES, Belongings, Person
from yam.table.checks import player_name
from yam.table.record import MAX_RECORD_BYTES
from yam.table.state import MAX_NAME

FORMAT = 1
MAX_CLUB_NAME = 60
CLUB_FILE = "club.json"
PHONE_FOLDER = "yam-phone"
"""What a phone's backup holds beside its games, which only a phone needs."""
# Records shrink about tenfold, and sheets from paper less.
MAX_SHRINKING = 20
_BYTES_A_FILE = 500
_FILE_SIGNATURE = b"PK\x01\x02"


def club_name(typed: str) -> str:
    if len(name := tidy(typed[: 10 * MAX_CLUB_NAME])) > MAX_CLUB_NAME:
        raise MalformedError("bad_club_name", longest=MAX_CLUB_NAME)
    return name


class ArchiveWriter:
    def __init__(self, belongings: Belongings) -> None:
        club = {
            "format": FORMAT,
            "name": belongings.name,
            "players": list(map(_person_to_dict, belongings.people)),
            "house_rules": list(map(rules_to_dict, belongings.house_rules)),
        }
        self._file, self._games = io.BytesIO(), 0
        self._zip = zipfile.ZipFile(self._file, "w", zipfile.ZIP_DEFLATED)
        self._zip.writestr(CLUB_FILE, json.dumps(club, ensure_ascii=False, indent=1))

    def add(self, date: str | None, record: object) -> None:
        self._games += 1
        text = json.dumps(record, ensure_ascii=False, separators=(",", ":"))
        self._zip.writestr(f"games/{self._games:05}-{date or 'undated'}.json", text)

    def finish(self, left_out: Sequence[str] = ()) -> bytes:
        """`left_out` names the games that could not be read."""
        if left_out:
            self._zip.writestr("damaged.txt", "".join(f"{line}\n" for line in left_out))
        self._zip.close()
        return self._file.getvalue()


class Archive:
    """The JSON files of a zip, wherever they stand in it: people unpack archives and zip them again."""

    def __init__(self, file: bytes | Path, max_bytes: int) -> None:
        # Counted before the zip's directory is read, which takes memory for each entry.
        if isinstance(file, bytes) and file.count(_FILE_SIGNATURE) > (most := max_bytes // _BYTES_A_FILE):
            raise MalformedError("archive_too_many_files", most=most)
        with _checked():
            self._zip = zipfile.ZipFile(io.BytesIO(file) if isinstance(file, bytes) else file)
        files = sorted(filter(_is_json, self._zip.infolist()), key=lambda file: file.filename)
        self._unpacked_bytes = sum(file.file_size for file in files)
        self._most_bytes = max_bytes * MAX_SHRINKING
        self._club = next((file for file in files if PurePosixPath(file.filename).name == CLUB_FILE), None)
        self.records = [file for file in files if file is not self._club]
        names = self._zip.namelist()
        is_phones = any(f"{PHONE_FOLDER}/" in name for name in names)
        self.holds_games = bool(files or is_phones) and "[Content_Types].xml" not in names

    def belongings(self) -> Belongings:
        fields = Fields(parse_json(self.read(self._club)) if self._club else {"format": FORMAT})
        fields.check_format("format", FORMAT)
        return Belongings(
            fields.text("name", MAX_CLUB_NAME) if "name" in fields else None,
            tuple(_player(Fields(item, key)) for key, item in fields.items("players", 0, MAX_SPELLINGS)),
            tuple(rules_from_dict(item) for _, item in fields.items("house_rules", 0, MAX_HOUSE_RULES)),
        )

    def read(self, file: zipfile.ZipInfo) -> bytes:
        if self._unpacked_bytes > self._most_bytes:
            raise MalformedError("archive_too_large", limit_mb=self._most_bytes // 2**20)
        if file.file_size > MAX_RECORD_BYTES:
            raise MalformedError("file_too_large", limit_kb=MAX_RECORD_BYTES // 1024)
        # The other methods unpack a whole block at once, however little is asked for.
        if file.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise MalformedError("damaged_archive")
        with _checked(), self._zip.open(file) as opened:
            return opened.read(file.file_size)


def _is_json(file: zipfile.ZipInfo) -> bool:
    """macOS adds a hidden twin of each file."""
    *folders, name = file.filename.replace("\\", "/").split("/")
    return name.lower().endswith(".json") and not name.startswith(".") and PHONE_FOLDER not in folders[-2:]


def _person_to_dict(person: Person) -> dict[str, object]:
    merged = {"merged": list(map(_person_to_dict, person.merged))} if person.merged else {}
    return {"name": person.name, "spellings": person.spellings, **merged}


def _player(fields: Fields) -> Person:
    person = _person(fields)
    merged = (_person(Fields(item, key)) for key, item in fields.items("merged", 0, MAX_MERGES))
    # Undoing a merge must not take a name from another player.
    hers = set(person.spellings)
    return replace(person, merged=tuple(one for one in merged if hers > set(one.spellings)))


def _person(fields: Fields) -> Person:
    name = player_name(fields.text("name", MAX_NAME))
    listed = fields.items("spellings", 1, MAX_SPELLINGS)
    typed = [player_name(Fields({key: item}).text(key, MAX_NAME)) for key, item in listed]
    return Person(name, tuple({key_of(spelling): spelling for spelling in (*typed, name)}.values()))


@contextmanager
def _checked() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, OverflowError, RuntimeError, ValueError):
        raise MalformedError("damaged_archive") from None
