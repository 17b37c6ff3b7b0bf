"""A key for each device of a club, the tables at which devices sat, and the year of each result."""

import re

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())


def _time(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, nullable=False, server_default="0")


def upgrade() -> None:
    op.add_column("clubs", _flag("unsure"))
    op.add_column("clubs", _time("shut_ms"))
    # The keys so far were links, which browsers also kept as their cookie.
    for name in ("is_device", "ended"):
        op.add_column("club_keys", _flag(name))
    for name in ("rank", "joined_ms", "seen_ms"):
        op.add_column("club_keys", _time(name))
    for name in ("player", "model", "shut_out_of"):
        op.add_column("club_keys", sa.Column(name, sa.String))
    op.create_index("keys_by_club", "club_keys", ["club_id"])
    op.create_table(
        "sittings",
        sa.Column("token_hash", sa.String, primary_key=True),
        sa.Column("key_hash", sa.String, sa.ForeignKey("club_keys.key_hash"), nullable=False),
        _flag("guests"),
        sqlite_with_rowid=False,
    )
    op.create_index("sittings_by_key", "sittings", ["key_hash"])
    op.add_column("results", sa.Column("year", sa.Integer))
    _note_years()
    op.create_index("results_by_year", "results", ["club_id", "counted", "fingerprint", "year"])


def _note_years() -> None:
    connection = op.get_bind()
    rows = connection.execute(sa.text("SELECT game_id, data FROM results"))
    # Not parsed, so that one damaged result cannot stop the upgrade.
    dates = ((game_id, re.search(r'"date":"(\d{4})', data)) for game_id, data in rows)
    if years := [{"id": game_id, "year": int(date[1])} for game_id, date in dates if date]:
        connection.execute(sa.text("UPDATE results SET year = :year WHERE game_id = :id"), years)
