"""Reviews made with no network blamed the best play. They are dropped, to be made again."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    reviews = sa.table("reviews", sa.column("game_id"), sa.column("data", sa.Text))
    results = sa.table("results", sa.column("game_id"), sa.column("review_due", sa.Boolean))
    seats = sa.table("result_seats", sa.column("game_id"), sa.column("luck"), sa.column("lost"))
    is_approximate = reviews.c.data.like('%"method": "columns"%')
    games = sa.select(reviews.c.game_id).where(is_approximate)
    noted = sa.select(seats.c.game_id).where(seats.c.game_id.in_(games), seats.c.luck.is_not(None))
    op.execute(results.update().where(results.c.game_id.in_(noted)).values(review_due=True))
    op.execute(seats.update().where(seats.c.game_id.in_(games)).values(luck=sa.null(), lost=sa.null()))
    op.execute(reviews.delete().where(is_approximate))
