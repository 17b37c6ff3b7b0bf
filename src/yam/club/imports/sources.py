"""Files that hold games: spreadsheets, records, backups and archives. All of a file is checked first."""

import datetime
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial

from yam.club.imports.archive import Archive
from yam.club.imports.matching import Incoming
from yam.club.paper_games import as_game, seat_names
from yam.club.records import PhoneGame, RecordReader, checked_game, read_backup
from yam.club.roster import key_of
from yam.i18n import Language
from yam.live.keys import new_id
from yam.paper import MAX_FILE_BYTES
from yam.paper.reading.context import Context
from yam.paper.reading.proposal import Choices, Note, Proposal
from yam.paper.reading.reader import propose
from yam.paper.reading.tabs import Budget
from yam.rules import IllegalError, MalformedError, RuleSet, YamError
from yam.rules.fields import parse_json
from yam.rules.text import is_json
from yam.store.clubs import Belongings
from yam.store.results import DAY_MS, EPOCH, Result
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
    proposal: Proposal = field(default_factory=Proposal)
    """How a spreadsheet was understood. Its good games are `games`, in the same order."""
    choices: Choices = field(default_factory=Choices)

    def obstacles(self) -> list[list[Note]]:
        """The faults and questions that she has not yet dealt with, by kind."""
        decided = self.upload.decisions if self.upload else Decisions()
        dealt_with = {"fault": decided.skip_faulty, "question": decided.accept}
        return self.proposal.grouped(*(level for level, done in dealt_with.items() if not done))

    def check(self) -> None:
        if obstacles := self.obstacles():
            raise obstacles[0][0].error
        if self.upload and self.proposal.tabs and not self.proposal.games:
            raise MalformedError("no_games", file=self.upload.file_name)


def read_source(upload: Upload, house_rules: Sequence[RuleSet]) -> Source:
    content = upload.content
    if len(content) > upload.max_bytes:
        raise MalformedError("file_too_large", limit_kb=upload.max_bytes // 1024)
    if archive := _as_archive(upload):
        source = _read_archive(archive)
    elif not is_json(content, upload.file_name):
        source = _read_paper(upload, house_rules)
    elif (games := read_backup(content)) is not None:
        source = _read_phone_games(games)
    elif len(content) > MAX_RECORD_BYTES:
        raise MalformedError("file_too_large", limit_kb=MAX_RECORD_BYTES // 1024)
    else:
        source = Source([over(RecordReader().read(lambda: parse_json(content)))])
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


def _read_paper(upload: Upload, house_rules: Sequence[RuleSet]) -> Source:
    budget, choices = Budget(min(upload.max_bytes, MAX_FILE_BYTES)), Choices(upload.decisions.choices)
    context = Context(upload.rules, house_rules, "struck", budget, choices)
    today = EPOCH + datetime.timedelta(upload.now_ms // DAY_MS)
    proposal = propose(upload.content, upload.file_name, context, upload.decisions.encoding, today)
    source = Source(proposal=proposal, choices=choices)
    # The games of one day keep the file's order, and follow those that were added earlier in the day.
    first_ms = min(upload.now_ms % DAY_MS, DAY_MS - len(proposal.games))
    for place, found in enumerate(proposal.good_games):
        names = seat_names(found.game, upload.lang)
        try:
            game = as_game(found.game, names, first_ms + place)
        except YamError as cause:
            found.refuse(found.start.problem("bad_cell", cause=cause))
            continue
        nameless = [name for name, player in zip(names, found.players, strict=True) if not player.name]
        # The sheets are kept by the events too, but the table also keeps what was worked out from them.
        stored = partial(checked_game, found.rules, game.entries, "finished", game.secret)
        source.games.append(Incoming(Result.of(new_id(), game), stored, found.start.place, nameless))
    if nameless_games := sum(bool(one.nameless) for one in source.games):
        example = next(name for one in source.games for name in one.nameless)
        proposal.notes.append(Note("warning", YamError("names_made_up", count=nameless_games, name=example)))
    return source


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
