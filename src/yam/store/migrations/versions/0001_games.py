"""Games, their events, and who may play them."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _game_key() -> sa.Column[str]:
    return sa.Column("game_id", sa.String, sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True)


def upgrade() -> None:
    values = op.create_table(
        "server_values",
        sa.Column("name", sa.String, primary_key=True),
        sa.Column("value", sa.String, nullable=False),
    )
    op.bulk_insert(values, [{"name": "pepper", "value": secrets.token_hex(32)}])
    op.create_table(
        "clubs",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("name", sa.String),
        sa.Column("created_ms", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "club_keys",
        sa.Column("key_hash", sa.String, primary_key=True),
        sa.Column("club_id", sa.String, sa.ForeignKey("clubs.id"), nullable=False),
    )
    op.create_table(
        "games",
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
    )
    op.create_index("games_by_club", "games", ["club_id", "status"])
    for table, key, key_type, value, value_type in (
        ("events", "seq", sa.Integer(), "data", sa.Text()),
        ("grants", "player", sa.String(), "token_hash", sa.String()),
        ("receipts", "key", sa.String(), "digest", sa.String()),
    ):
        op.create_table(
            table,
            _game_key(),
            sa.Column(key, key_type, primary_key=True),
            sa.Column(value, value_type, nullable=False),
            sqlite_with_rowid=False,
        )
    op.create_table("reviews", _game_key(), sa.Column("data", sa.Text, nullable=False))
