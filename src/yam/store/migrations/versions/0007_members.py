"""Keepers and members in place of ranks, who added each game, and the bin."""

import re

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def _club(*, primary_key: bool = False) -> sa.Column[str]:
    return sa.Column("club_id", sa.String, sa.ForeignKey("clubs.id"), primary_key=primary_key, nullable=False)


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())


def _number(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, nullable=False, server_default="0")


def upgrade() -> None:
    _add_tables()
    _copy_keys()
    _note_hosts()
    op.drop_table("sittings")
    op.drop_table("club_keys")
    op.drop_column("clubs", "unsure")
    op.drop_column("clubs", "shut_ms")


def _add_tables() -> None:
    op.add_column("clubs", _number("link_round"))
    op.add_column("clubs", _flag("members_unchecked"))
    op.add_column("games", sa.Column("added_by", sa.String))
    op.add_column("games", sa.Column("awaited_club_id", sa.String))
    op.add_column("games", sa.Column("code_shown_ms", sa.BigInteger))
    op.add_column("house_rules", sa.Column("added_by", sa.String))
    op.create_table(
        "members",
        _club(primary_key=True),
        sa.Column("device", sa.String, primary_key=True),
        sa.Column("role", sa.String, nullable=False),
        *(sa.Column(name, sa.String) for name in ("name", "model")),
        *map(_number, ("joined_ms", "opened_ms", "played_ms")),
        sa.Column("invited_by", sa.String),
    )
    op.create_index("members_by_device", "members", ["device"])
    op.create_table(
        "club_links",
        sa.Column("key_hash", sa.String, primary_key=True),
        _club(),
        sa.Column("made_by", sa.String),
        _flag("for_keeper"),
    )
    op.create_table(
        "seat_devices",
        sa.Column("token_hash", sa.String, primary_key=True),
        sa.Column("device", sa.String, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "deleted_games",
        sa.Column("game_id", sa.String, primary_key=True),
        _club(),
        *(sa.Column(name, sa.String) for name in ("origin", "deleted_by")),
        _number("deleted_ms"),
    )
    op.create_index("deleted_by_origin", "deleted_games", ["club_id", "origin"])


def _copy_keys() -> None:
    # Founders had the lowest rank, 0. Where none is left, the most senior devices keep the club.
    op.execute("""
        INSERT INTO members (club_id, device, role, name, model, joined_ms, opened_ms, played_ms)
        SELECT club_id, key_hash,
            CASE WHEN ended THEN 'removed'
                WHEN "rank" = (SELECT min("rank") FROM club_keys AS others
                    WHERE others.club_id = club_keys.club_id AND others.is_device AND NOT others.ended)
                THEN 'keeper' ELSE 'member' END,
            player, model, joined_ms, joined_ms, coalesce(latest.played_ms, 0)
        FROM club_keys LEFT JOIN (
            SELECT key_hash, max(created_ms) AS played_ms
            FROM sittings JOIN grants USING (token_hash) JOIN games ON games.id = game_id GROUP BY key_hash
        ) AS latest USING (key_hash)
        WHERE is_device
    """)
    op.execute("""
        INSERT INTO members (club_id, device, role, name, model)
        SELECT shut_out_of, key_hash, 'removed', player, model FROM club_keys
        WHERE is_device AND shut_out_of IN (SELECT id FROM clubs) AND shut_out_of <> club_id
    """)
    op.execute("""
        INSERT INTO club_links (key_hash, club_id)
        SELECT key_hash, club_id FROM club_keys WHERE NOT is_device AND NOT ended
    """)
    op.execute("INSERT INTO seat_devices (token_hash, device) SELECT token_hash, key_hash FROM sittings")
    op.execute("""
        UPDATE clubs SET members_unchecked = TRUE WHERE id IN (
            SELECT club_id FROM members WHERE role <> 'removed' GROUP BY club_id HAVING count(*) > 1)
    """)


def _note_hosts() -> None:
    """A game that was played here was added by its host's device. Any other is left to the keepers."""
    connection = op.get_bind()
    # A host's seat is a game's second event, or among the first nine of a rematch.
    seats = connection.execute(
        sa.text("""
            SELECT grants.game_id, player, device, data FROM grants JOIN seat_devices USING (token_hash)
            JOIN events ON events.game_id = grants.game_id AND seq < 10 WHERE data LIKE :hosting
        """),
        {"hosting": '%"host":true%'},
    )
    # Not parsed, so that one damaged event cannot stop the upgrade.
    hosts = [
        {"id": game_id, "device": device}
        for game_id, player, device, data in seats
        if re.search(f'"player":"{re.escape(player)}"', data)
    ]
    if hosts:
        connection.execute(sa.text("UPDATE games SET added_by = :device WHERE id = :id"), hosts)
