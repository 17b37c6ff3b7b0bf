"""A club's figures are counted afresh, so its stored totals go, with the columns that served them alone."""

from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.drop_table("tallies")
    for index in ("results_by_year", "results_by_rules", "result_seats_by_name"):
        op.drop_index(index)
    for column in ("counted", "stamp", "year", "challenge_total"):
        op.drop_column("results", column)
    op.drop_column("result_seats", "fingerprint")
    op.create_index("result_seats_by_name", "result_seats", ["club_id", "name", "luck", "lost"])
