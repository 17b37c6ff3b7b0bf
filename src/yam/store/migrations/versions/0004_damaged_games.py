"""The games that can no longer be read."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    game = sa.ForeignKey("games.id", ondelete="CASCADE")
    op.create_table("damaged", sa.Column("game_id", sa.String, game, primary_key=True))
