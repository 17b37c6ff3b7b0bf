"""The tables as they are today. `migrations/` gets a database there."""

import sqlalchemy as sa

metadata = sa.MetaData()


def game_key() -> sa.Column[str]:
    """The first key of a table whose rows go when their game does."""
    return sa.Column("game_id", sa.String, sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True)


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())


def _number(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, nullable=False, server_default="0")


server_values = sa.Table(
    "server_values",
    metadata,
    sa.Column("name", sa.String, primary_key=True),
    sa.Column("value", sa.String, nullable=False),
)

clubs = sa.Table(
    "clubs",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("name", sa.String),
    sa.Column("created_ms", sa.BigInteger, nullable=False),
    # How many times it has ended its links.
    _number("link_round"),
    # Its devices came in under older rules, and no keeper has looked them over since.
    _flag("members_unchecked"),
    # The time zone of its games that have none of their own.
    sa.Column("zone", sa.String),
)

# `members.Member` describes the columns.
members = sa.Table(
    "members",
    metadata,
    sa.Column("club_id", sa.String, sa.ForeignKey("clubs.id"), primary_key=True),
    sa.Column("device", sa.String, primary_key=True),
    sa.Column("role", sa.String, nullable=False),
    sa.Column("name", sa.String),
    sa.Column("model", sa.String),
    _number("joined_ms"),
    _number("opened_ms"),
    _number("played_ms"),
    sa.Column("invited_by", sa.String),
    sa.Index("members_by_device", "device"),
)

club_links = sa.Table(
    "club_links",
    metadata,
    sa.Column("key_hash", sa.String, primary_key=True),
    sa.Column("club_id", sa.String, sa.ForeignKey("clubs.id"), nullable=False),
    sa.Column("made_by", sa.String),
    _flag("for_keeper"),
)

# Which device holds a seat's token. Tokens follow their players into rematches.
seat_devices = sa.Table(
    "seat_devices",
    metadata,
    sa.Column("token_hash", sa.String, primary_key=True),
    sa.Column("device", sa.String, nullable=False),
    sqlite_with_rowid=False,
)

# A row outlives its game, which is in the bin for as long as it exists.
deleted_games = sa.Table(
    "deleted_games",
    metadata,
    sa.Column("game_id", sa.String, primary_key=True),
    sa.Column("club_id", sa.String, sa.ForeignKey("clubs.id"), nullable=False),
    sa.Column("origin", sa.String),
    sa.Column("deleted_by", sa.String),
    _number("deleted_ms"),
    sa.Index("deleted_by_origin", "club_id", "origin"),
)

games = sa.Table(
    "games",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("watch_id", sa.String, nullable=False, unique=True),
    sa.Column("code", sa.String, unique=True),
    sa.Column("club_id", sa.String, sa.ForeignKey("clubs.id")),
    sa.Column("next_id", sa.String),
    sa.Column("seq", sa.Integer, nullable=False),
    sa.Column("status", sa.String, nullable=False),
    sa.Column("created_ms", sa.BigInteger, nullable=False),
    sa.Column("secret", sa.String, nullable=False),
    sa.Column("rules", sa.Text, nullable=False),
    sa.Column("added_by", sa.String),
    # The club that a guest's rematch enters once a member plays in it.
    sa.Column("awaited_club_id", sa.String),
    sa.Column("code_shown_ms", sa.BigInteger),
    sa.Index("games_by_club", "club_id", "status"),
    sa.Index("games_by_time", "club_id", "created_ms"),
)

events = sa.Table(
    "events",
    metadata,
    game_key(),
    sa.Column("seq", sa.Integer, primary_key=True),
    sa.Column("data", sa.Text, nullable=False),
    sqlite_with_rowid=False,
)

# Which token holds which seat.
grants = sa.Table(
    "grants",
    metadata,
    game_key(),
    sa.Column("player", sa.String, primary_key=True),
    sa.Column("token_hash", sa.String, nullable=False),
    sqlite_with_rowid=False,
)

# The requests already carried out, so that a repeat does nothing.
receipts = sa.Table(
    "receipts",
    metadata,
    game_key(),
    sa.Column("key", sa.String, primary_key=True),
    sa.Column("digest", sa.String, nullable=False),
    sqlite_with_rowid=False,
)

reviews = sa.Table("reviews", metadata, game_key(), sa.Column("data", sa.Text, nullable=False))

damaged = sa.Table("damaged", metadata, game_key())


def _club_key() -> sa.Column[str]:
    return sa.Column("club_id", sa.String, sa.ForeignKey("clubs.id"), primary_key=True)


house_rules = sa.Table(
    "house_rules",
    metadata,
    _club_key(),
    sa.Column("key", sa.String, primary_key=True),
    sa.Column("rules", sa.Text, nullable=False),
    sa.Column("added_by", sa.String),
)

# A club's renames and merges.
rosters = sa.Table("rosters", metadata, _club_key(), sa.Column("data", sa.Text, nullable=False))

# The import under way in a club. The results of its batch stay hidden as long as this row exists.
imports = sa.Table(
    "imports",
    metadata,
    _club_key(),
    sa.Column("batch", sa.String, nullable=False),
    sa.Column("owner", sa.String, nullable=False),
    sa.Column("beat", sa.Integer, nullable=False),
)

# The answers given about a file, under the number of its import.
import_answers = sa.Table(
    "import_answers",
    metadata,
    sa.Column("club_id", sa.String, sa.ForeignKey("clubs.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("number", sa.BigInteger, primary_key=True),
    sa.Column("data", sa.Text, nullable=False),
)

# The result of a game from paper before each correction. Its file still says that.
earlier_versions = sa.Table(
    "earlier_versions",
    metadata,
    game_key(),
    sa.Column("earlier_id", sa.String, primary_key=True),
    sa.Column("rules", sa.Text, nullable=False),
    sa.Column("data", sa.Text, nullable=False),
)

# The two tables below hold nothing that cannot be worked out again from events and reviews.
results = sa.Table(
    "results",
    metadata,
    game_key(),
    sa.Column("club_id", sa.String, nullable=False),
    sa.Column("seq", sa.Integer, nullable=False),
    sa.Column("fingerprint", sa.String, nullable=False),
    sa.Column("played_ms", sa.BigInteger, nullable=False),
    sa.Column("listed", sa.Boolean, nullable=False),
    sa.Column("review_due", sa.Boolean, nullable=False),
    sa.Column("batch", sa.String),
    sa.Column("data", sa.Text, nullable=False),
    # Set for a finished first try at the day's challenge, and for nothing else.
    sa.Column("challenge_day", sa.String),
    sa.Index("results_by_challenge", "club_id", "challenge_day"),
    # By these two, an import finds the games that it may be bringing again.
    sa.Column("origin", sa.String),
    sa.Column("totals", sa.String),
    sa.Index("results_by_origin", "club_id", "origin"),
    sa.Index("results_by_totals", "club_id", "totals"),
    sa.Index("results_by_date", "club_id", "listed", "played_ms", "game_id", "fingerprint"),
    sa.Index("results_to_review", "club_id", "review_due", "played_ms", "game_id"),
)

result_seats = sa.Table(
    "result_seats",
    metadata,
    sa.Column("game_id", sa.String, sa.ForeignKey("results.game_id", ondelete="CASCADE"), primary_key=True),
    sa.Column("seat", sa.Integer, primary_key=True),
    sa.Column("club_id", sa.String, nullable=False),
    sa.Column("name", sa.String, nullable=False),
    sa.Column("luck", sa.Double),
    sa.Column("lost", sa.Double),
    sa.Index("result_seats_by_name", "club_id", "name", "luck", "lost"),
    sqlite_with_rowid=False,
)
