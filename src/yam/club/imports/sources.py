"""Files that hold games: spreadsheets, records, backups and archives. All of a file is checked first."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from yam.club.imports.archive import Archive
from yam.club.imports.json_backup import PhoneGame, read_backup, record_in
from yam.club.imports.matching import Incoming
from yam.club.imports.spreadsheets import Spreadsheet
from yam.club.records import RecordReader
from yam.club.roster import key_of
from yam.i18n import Language
from yam.paper import MAX_FILE_BYTES
from yam.paper.reading.choices import Note
from yam.rules import IllegalError, MalformedError, RuleSet, YamError
from yam.rules.fields import Fields, parse_json
from yam.rules.text import is_json, tidy
from yam.store.clubs import Belongings
from yam.table.record import MAX_RECORD_BYTES
from yam.table.state import MAX_NAME, MAX_SEATS

MAX_NAMES = 1000
_LONGEST_PLACE = 100
# These are about the file, though one of its games brings them to light.
_LIMITS_OF_A_FILE = ("archive_too_large", "archive_too_many_rules")


@dataclass(frozen=True)
class Decisions:
    """What the user has said about a file."""

    choices: tuple[tuple[str, str], ...] = ()
    accept: bool = False
    """Whether each question takes its first answer."""
    skip_faulty: bool = False
    encoding: str | None = None
    forget: bool = False
    """Whether to ask again what was answered for an earlier version of the file."""
    continues: int | None = None
    """The import of which this file is a further slice."""


@dataclass(frozen=True)
class Upload:
    content: bytes
    file_name: str
    max_bytes: int
    lang: Language
    """For the names of sheets that bear none."""
    now_ms: int
    rules: RuleSet | None = None
    """The rules of a spreadsheet's games, if they are not to be recognised."""
    decisions: Decisions = field(default_factory=Decisions)
    large_file: Path | None = None
    """A zip or a backup that stays on disk. `content` is then only its start."""


@dataclass
class Source:
    games: list[Incoming] = field(default_factory=list)
    warnings: list[YamError] = field(default_factory=list)
    unfinished: int = 0
    """The games of a backup that were left out, as they are not over."""
    damaged: list[YamError] = field(default_factory=list)
    """Each names a game of a zip or a backup that cannot be taken."""
    belongings: Belongings = field(default_factory=Belongings)
    upload: Upload | None = None
    """None for what a phone sends by itself."""
    shared_at_ms: int | None = None
    """When a phone passed on these results of friends' links. She may undo that."""
    sheet: Spreadsheet | None = None

    def obstacles(self) -> list[list[Note]]:
        """The faults and questions that she has not yet dealt with, by kind."""
        if not (self.sheet and self.upload):
            return []
        return self.sheet.obstacles(self.upload.decisions)

    def check(self) -> None:
        if self.damaged and not (self.upload and self.upload.decisions.skip_faulty):
            raise self.damaged[0]
        if obstacles := self.obstacles():
            raise obstacles[0][0].error
        if self.upload and self.sheet and not self.sheet.proposal.games:
            raise MalformedError("no_games", file=self.upload.file_name)


def read_source(upload: Upload, read_sheet: Callable[[Upload], Spreadsheet]) -> Source:
    content = upload.content
    if len(content) > upload.max_bytes:
        raise MalformedError("file_too_large", limit_kb=upload.max_bytes // 1024)
    if archive := _as_archive(upload):
        source = _read_archive(archive)
    elif not is_json(content, upload.file_name):
        if upload.large_file:
            raise MalformedError("file_too_large", limit_kb=MAX_FILE_BYTES // 1024)
        sheet = read_sheet(upload)
        source = Source(sheet.games, sheet=sheet)
    elif (games := read_backup(upload.large_file or content)) is not None:
        source = _read_phone_games(games)
    elif upload.large_file or len(content) > MAX_RECORD_BYTES:
        raise MalformedError("file_too_large", limit_kb=MAX_RECORD_BYTES // 1024)
    elif not (isinstance(data := parse_json(content), dict) and data.keys() & {"format", "events"}):
        raise MalformedError("foreign_json", file=upload.file_name)
    else:
        source = Source([over(RecordReader().read(lambda: content))])
    if len({key_of(score.name) for one in source.games for score in one.result.scores}) > MAX_NAMES:
        raise MalformedError("too_many_names", most=MAX_NAMES)
    source.upload = upload
    return source


def over(incoming: Incoming | None) -> Incoming:
    if incoming is None:
        raise IllegalError("game_not_over")
    return incoming


def _as_archive(upload: Upload) -> Archive | None:
    """A workbook is a zip too."""
    if not upload.content.startswith(b"PK\x03\x04"):
        return None
    if not upload.file_name.lower().endswith(".zip"):
        with suppress(YamError):
            archive = Archive(upload.large_file or upload.content, upload.max_bytes)
            return archive if archive.holds_games else None
        return None
    archive = Archive(upload.large_file or upload.content, upload.max_bytes)
    if not archive.holds_games:
        raise MalformedError("archive_without_games")
    return archive


def _read_archive(archive: Archive) -> Source:
    source, reader = Source(belongings=archive.belongings()), RecordReader()
    for file in archive.records:
        _take(source, reader, partial(archive.read, file), file.filename)
    return _noting_unfinished(source)


def _read_phone_games(games: Sequence[PhoneGame]) -> Source:
    source, reader = Source(), RecordReader(record_in)
    for game in games:
        _take(source, reader, game.content, game)
    return _noting_unfinished(source)


def _take(source: Source, reader: RecordReader, load: Callable[[], bytes], named: str | PhoneGame) -> None:
    try:
        incoming = reader.read(load)
    except YamError as error:
        if error.code in _LIMITS_OF_A_FILE:
            raise
        place = tidy(named[-_LONGEST_PLACE:]) if isinstance(named, str) else named.name
        game = f"{players} ({place})" if (players := _players_in(load)) else place
        # A traceback would keep the whole record in memory.
        source.damaged.append(MalformedError("bad_game", game=game, cause=copy(error)))
    else:
        source.games += [incoming] if incoming else []
        source.unfinished += incoming is None


def _players_in(load: Callable[[], bytes]) -> str:
    """As far as a damaged game says."""
    with suppress(YamError):
        fields = Fields(parse_json(load()))
        record = fields.table("record") if "record" in fields else fields
        return ", ".join(
            Fields(seat).text("name", MAX_NAME) for _, seat in record.items("seats", 0, MAX_SEATS)
        )
    return ""


def _noting_unfinished(source: Source) -> Source:
    if source.unfinished:
        source.warnings.append(YamError("unfinished_left_out", count=source.unfinished))
    return source
