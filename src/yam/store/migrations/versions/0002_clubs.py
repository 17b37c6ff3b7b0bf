"""What a club keeps: house rules, renames and merges, imports under way, and summaries of its games."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _club_key() -> sa.Column[str]:
    return sa.Column("club_id", sa.String, sa.ForeignKey("clubs.id"), primary_key=True)


def _game_key(parent: str) -> sa.Column[str]:
    return sa.Column("game_id", sa.String, sa.ForeignKey(parent, ondelete="CASCADE"), primary_key=True)


def _required(**types: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name, kind in types.items()]


def upgrade() -> None:
    op.create_table(
        "house_rules", _club_key(), sa.Column("key", sa.String, primary_key=True), *_required(rules=sa.Text)
    )
    op.create_table("rosters", _club_key(), *_required(data=sa.Text))
    op.create_table("imports", _club_key(), *_required(batch=sa.String, owner=sa.String, beat=sa.Integer))
    op.create_table(
        "results",
        _game_key("games.id"),
        *_required(club_id=sa.String, seq=sa.Integer, fingerprint=sa.String, played_ms=sa.BigInteger),
        *_required(listed=sa.Boolean, counted=sa.Boolean, review_due=sa.Boolean, stamp=sa.BigInteger),
        sa.Column("batch", sa.String),
        *_required(data=sa.Text),
    )
    for index, columns in (
        ("results_by_date", ["listed", "played_ms", "game_id", "fingerprint"]),
        ("results_by_rules", ["counted", "fingerprint", "played_ms", "game_id", "stamp"]),
        ("results_to_review", ["review_due", "played_ms", "game_id"]),
    ):
        op.create_index(index, "results", ["club_id", *columns])
    op.create_table(
        "result_seats",
        _game_key("results.game_id"),
        sa.Column("seat", sa.Integer, primary_key=True),
        *_required(club_id=sa.String, name=sa.String, fingerprint=sa.String),
        sa.Column("luck", sa.Double),
        sa.Column("lost", sa.Double),
        sqlite_with_rowid=False,
    )
    op.create_index(
        "result_seats_by_name", "result_seats", ["club_id", "name", "fingerprint", "luck", "lost"]
    )
    op.create_table(
        "tallies",
        _club_key(),
        sa.Column("fingerprint", sa.String, primary_key=True),
        *_required(data=sa.Text),
    )
