"""What a club ranks the day's challenges by."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("results", sa.Column("challenge_day", sa.String))
    op.add_column("results", sa.Column("challenge_total", sa.Integer))
    op.create_index("results_by_challenge", "results", ["club_id", "challenge_day"])
