"""The server's own secret, from which ids and tokens are derived."""

import sqlalchemy as sa

from yam.live.keys import Keymaker
from yam.store.database import Database
from yam.store.schema import server_values


def load_keymaker(database: Database) -> Keymaker:
    query = sa.select(server_values.c.value).where(server_values.c.name == "pepper")
    with database.read() as connection:
        return Keymaker(connection.execute(query).scalar_one())
