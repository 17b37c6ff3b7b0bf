"""Files that hold games: spreadsheets, records, backups and archives. All of a file is checked first."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial

from yam.club.imports.archive import Archive
from yam.club.imports.matching import Incoming
from yam.club.imports.spreadsheets import Spreadsheet
from yam.club.records import PhoneGame, RecordReader, read_backup
from yam.club.roster import key_of
from yam.i18n import Language
from yam.paper.reading.choices import Note
from yam.rules import IllegalError, MalformedError, RuleSet, YamError
from yam.rules.fields import parse_json
from yam.rules.text import is_json
from yam.store.clubs import Belongings
from yam.table.record import MAX_RECORD_BYTES

MAX_NAMES = 1000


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


@dataclass
class Source:
    games: list[Incoming] = field(default_factory=list)
    warnings: list[YamError] = field(default_factory=list)
    unfinished: int = 0
    """The games of a backup that were left out, as they are not over."""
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
        sheet = read_sheet(upload)
        source = Source(sheet.games, sheet=sheet)
    elif (games := read_backup(content)) is not None:
        source = _read_phone_games(games)
    elif len(content) > MAX_RECORD_BYTES:
        raise MalformedError("file_too_large", limit_kb=MAX_RECORD_BYTES // 1024)
    elif not (isinstance(data := parse_json(content), dict) and data.keys() & {"format", "events"}):
        raise MalformedError("foreign_json", file=upload.file_name)
    else:
        source = Source([over(RecordReader().read(lambda: data))])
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
            archive = Archive(upload.content, upload.max_bytes)
            return archive if archive.holds_games else None
        return None
    archive = Archive(upload.content, upload.max_bytes)
    if not archive.holds_games:
        raise MalformedError("archive_without_games")
    return archive


def _read_archive(archive: Archive) -> Source:
    source, reader = Source(belongings=archive.belongings()), RecordReader()
    for file in archive.records:
        with _naming(file.filename):
            source.games += filter(None, [reader.read(partial(archive.read, file))])
    return source


def _read_phone_games(games: Sequence[PhoneGame]) -> Source:
    source, reader = Source(), RecordReader()
    for game in games:
        with _naming(game.name):
            if incoming := reader.read(game.load):
                source.games.append(incoming)
    source.unfinished = len(games) - len(source.games)
    if source.unfinished:
        source.warnings.append(YamError("unfinished_left_out", count=source.unfinished))
    return source


@contextmanager
def _naming(game: str) -> Iterator[None]:
    try:
        yield
    except YamError as error:
        raise MalformedError("bad_game", game=game, cause=error) from error
