"""The tables as they are today. `migrations/` gets a database there."""

import sqlalchemy as sa

metadata = sa.MetaData()


def game_key() -> sa.Column[str]:
    """The first key of a table whose rows go when their game does."""
    return sa.Column("game_id", sa.String, sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True)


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
)

club_keys = sa.Table(
    "club_keys",
    metadata,
    sa.Column("key_hash", sa.String, primary_key=True),
    sa.Column("club_id", sa.String, sa.ForeignKey("clubs.id"), nullable=False),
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
    sa.Index("games_by_club", "club_id", "status"),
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
