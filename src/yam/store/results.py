"""What a club remembers of one game, and the form in which it is stored."""

import datetime
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from yam.live.keys import hashed
from yam.rules import MalformedError, RuleSet, Sheet
from yam.rules.sheet import EXTRA_YAMS
from yam.rules.text import tidy
from yam.table import Challenge, Game, Record, Seat
from yam.table.events import Create, Shared, Start
from yam.table.replay import apply, open_table
from yam.table.settings import BotLevel

# A new form raises FORMAT, with a migration that deletes the older results: upkeep then makes them again.
FORMAT = 1
# The stored keys, which no change to a class may alter. The first results bore no "format".
_KEYS = ("origin", "date", "abandoned", "hinted", "imported", "app_dice", "elapsed_ms")
_SCORE_KEYS = (
    "player", "name", "bot", "total", "rank", "boxes", "yams", "bonuses", "best_column", "played_ms", "skips",
)  # fmt: skip

DAY_MS = 24 * 3600 * 1000
# A game whose date nobody wrote down is stored on the day where time starts.
EPOCH = datetime.date(1970, 1, 1)


@dataclass(frozen=True)
class Score:
    """One seat at the end of a game."""

    player: str
    name: str
    bot: BotLevel | None
    total: int
    rank: int | None
    """None if she left, or if the game was abandoned."""
    boxes: list[int | None]
    """The points in the rule set's order; empty when only the total is known."""
    yams: int
    bonuses: list[bool]
    best_column: int
    played_ms: int
    skips: int
    extra_yams: int = 0
    """They are among `yams` too. Stored only if there are some."""

    def sheet(self, rules: RuleSet) -> Sheet:
        written = zip(rules.boxes, self.boxes, strict=False)
        boxes = {box.name: points for box, points in written if points is not None}
        return Sheet(rules, boxes | {EXTRA_YAMS: self.extra_yams})


@dataclass(frozen=True)
class Result:
    id: str
    seq: int
    """How many of the game's events it sums up."""
    rules: RuleSet
    origin: str
    """The same for every copy of a game's record, in any club."""
    started_ms: int
    """Stored as `played_ms`."""
    date: str | None
    """As `2024-12-25`."""
    abandoned: bool
    hinted: bool
    imported: bool
    app_dice: bool
    elapsed_ms: int
    scores: tuple[Score, ...]
    title: str = ""
    seed: str | None = None
    """None unless it is a challenge."""
    retry: bool = False
    since_end: int = 0
    """How many of those events follow its end: a game of real dice may have been reopened."""
    shared_revision: int | None = None
    """None unless the game came by a friend's link, without its moves."""
    zone: str | None = None
    """The players' time zone, if the game noted it."""

    @classmethod
    def at_last_end(cls, game_id: str, record: Record) -> "Result":
        """The result of a game that is over, or has been."""
        if record.table.over:
            return cls.of(game_id, record)
        tables = accumulate(record.entries[1:], apply, initial=open_table(record.rules, record.entries[0]))
        end = max(table.seq for table in tables if table.over)
        result = cls.of(game_id, replace(record, entries=record.entries[:end]))
        return replace(result, seq=record.table.seq, since_end=record.table.seq - end)

    @classmethod
    def of(cls, game_id: str, played: Game | Record) -> "Result":
        """The result of a game that is over."""
        table, started_ms = played.table, played.entries[0].at_ms
        abandoned, date = (
            table.status == "abandoned",
            date_of(started_ms, table.zone, imported=table.imported),
        )
        ranks = [None] * len(table.seats) if abandoned else table.ranks
        # Friends and clubs know a game by its origin from its first end on, whoever joins it later.
        first_players = [seat.player for seat in table.seats if not seat.came_after_end]
        result = cls(
            id=game_id,
            seq=table.seq,
            rules=table.rules,
            origin=hashed(str(started_ms), table.commitment or "", *first_players),
            started_ms=started_ms,
            date=date.isoformat() if date else None,
            abandoned=abandoned,
            hinted=table.hinted,
            imported=table.imported,
            app_dice=table.settings.dice == "app",
            elapsed_ms=table.elapsed_ms,
            scores=tuple(map(_score, table.seats, ranks)),
            title=title_of(played),
            seed=table.seed,
            retry=table.retry,
            zone=table.zone,
        )
        first = played.entries[0].event
        if len(played.entries) > 1 and isinstance(second := played.entries[1].event, Shared):
            result = replace(
                result,
                origin=second.origin,
                date=second.day,
                imported=False,
                elapsed_ms=second.elapsed_ms,
                shared_revision=second.revision,
            )
        if isinstance(first, Create) and first.arrived_at is not None:
            result = result.started_at(first.arrived_at)
        return result

    @classmethod
    def from_dict(cls, game_id: str, seq: int, rules: RuleSet, data: dict[str, Any]) -> "Result":
        if data.get("format", 1) != FORMAT:
            raise MalformedError("newer_format", format=data["format"])
        scores = tuple(Score(**seat) for seat in data["scores"])
        return cls(
            game_id,
            seq,
            rules,
            started_ms=data["played_ms"],
            scores=scores,
            title=data.get("title", ""),
            seed=data.get("seed"),
            retry=data.get("retry", False),
            since_end=data.get("since_end", 0),
            shared_revision=data.get("shared_revision"),
            zone=data.get("zone"),
            **{key: data[key] for key in _KEYS},
        )

    def to_dict(self) -> dict[str, Any]:
        scores = [
            {key: getattr(score, key) for key in (*_SCORE_KEYS, *["extra_yams"] * bool(score.extra_yams))}
            for score in self.scores
        ]
        return {
            "format": FORMAT,
            "played_ms": self.started_ms,
            **{key: getattr(self, key) for key in _KEYS},
            "scores": scores,
            **({"title": self.title} if self.title else {}),
            **({"seed": self.seed, "retry": self.retry} if self.seed else {}),
            **({"zone": self.zone} if self.zone else {}),
            **({"since_end": self.since_end} if self.since_end else {}),
            **({} if self.shared_revision is None else {"shared_revision": self.shared_revision}),
        }

    def started_at(self, at_ms: int) -> "Result":
        date = date_of(at_ms, self.zone, imported=self.imported)
        return replace(self, started_ms=at_ms, date=date.isoformat() if date else None)

    def in_club_zone(self, zone: str | None) -> "Result":
        """Dated by its club's time zone, unless it has a date or a zone of its own."""
        if not zone or self.zone or self.imported or self.shared_revision is not None:
            return self
        date = date_of(self.started_ms, zone)
        return replace(self, date=date.isoformat() if date else None)

    @property
    def totals(self) -> str:
        """What any copy of the game on paper has in common with it."""
        return " ".join(map(str, sorted(score.total for score in self.finishers)))

    @property
    def listed(self) -> bool:
        return not self.abandoned or any(score.boxes for score in self.scores)

    @property
    def counts(self) -> bool:
        return not (self.abandoned or self.hinted or self.seed)

    @property
    def challenge_day(self) -> datetime.date | None:
        """The day in whose ranking it stands."""
        if not self.seed or self.retry or self.abandoned:
            return None
        return Challenge(self.seed, self.rules).day

    @property
    def reviewable(self) -> bool:
        ranked = self.counts or self.challenge_day is not None
        return ranked and self.app_dice and any(not score.bot for score in self.finishers)

    @property
    def finishers(self) -> list[Score]:
        return [score for score in self.scores if score.rank]

    @property
    def standing(self) -> list[Score]:
        """Best first, then those who left."""
        return sorted(self.scores, key=lambda score: score.rank or len(self.scores) + 1)


def title_of(played: Game | Record) -> str:
    return next((tidy(one.event.title or "") for one in played.entries if isinstance(one.event, Start)), "")


def date_of(started_ms: int, zone: str | None, *, imported: bool = False) -> datetime.date | None:
    """The day of a game: as written on paper, or else in this time zone, or failing that in the machine's."""
    if 0 <= started_ms < DAY_MS:
        return None
    if imported or started_ms < 0:
        return EPOCH + datetime.timedelta(days=started_ms // DAY_MS)
    return datetime.datetime.fromtimestamp(started_ms / 1000, zone_named(zone)).date()


def zone_named(name: str | None) -> ZoneInfo | None:
    try:
        return ZoneInfo(name) if name else None
    except (ZoneInfoNotFoundError, OSError, ValueError):
        return None


def _score(seat: Seat, rank: int | None) -> Score:
    sheet, boxes = seat.sheet.to_dict(), seat.sheet.rules.boxes
    columns = seat.sheet.columns.values() if sheet else ()
    return Score(
        player=seat.player,
        name=seat.name,
        bot=seat.bot,
        total=seat.total,
        rank=rank,
        boxes=[sheet.get(box.name) for box in boxes] if sheet else [],
        yams=sum(bool(sheet.get(box.name)) for box in boxes if box.row.is_yam) + seat.sheet.extra_yams,
        bonuses=[not column.missing for column in columns],
        best_column=max((column.total for column in columns), default=0),
        played_ms=seat.played_ms,
        skips=seat.skips,
        extra_yams=seat.sheet.extra_yams,
    )
