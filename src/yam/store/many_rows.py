"""One statement for many rows.

Row by row, PostgreSQL costs a round trip for each, and sqlite3 gives up the GIL several times, which a busy
server is slow to hand back. SQLAlchemy would compile such a statement anew each time, so these are text.
"""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa


def run_on_rows(connection: sa.Connection, sql: str, rows: Sequence[tuple[Any, ...]], most: int = 200) -> int:
    """Run `sql` with the rows in place of `{rows}`. Gives the number of rows that it changed."""
    changed = 0
    for some in (rows[first : first + most] for first in range(0, len(rows), most)):
        marks = ", ".join(["?" if connection.dialect.name == "sqlite" else "%s"] * len(some[0]))
        values = tuple(value for row in some for value in row)
        result = connection.exec_driver_sql(sql.format(rows=", ".join([f"({marks})"] * len(some))), values)
        changed += result.rowcount
    return changed
