"""Trained networks are files, and take long to make again. A backup carries them in a table of its own."""

import logging
import re

import sqlalchemy as sa

from yam.atomic_write import write_atomically
from yam.solver.networks.paths import trained_folder

# No migration makes it, so that it can be added to the copy of any release's database.
_CARRIED = sa.Table(
    "carried_networks",
    sa.MetaData(),
    sa.Column("name", sa.String, primary_key=True),
    sa.Column("content", sa.LargeBinary, nullable=False),
)
_FILE_NAME = re.compile(r"[0-9a-f]{16}\.network")

log = logging.getLogger(__name__)


def pack_networks(copy: sa.Connection) -> int:
    """Put this machine's networks in a copy of its database, and say how many there are."""
    files = [path for path in trained_folder().glob("*.network") if _FILE_NAME.fullmatch(path.name)]
    for path in files:
        _CARRIED.create(copy, checkfirst=True)
        copy.execute(_CARRIED.delete().filter_by(name=path.name))
        copy.execute(_CARRIED.insert(), {"name": path.name, "content": path.read_bytes()})
    return len(files)


def unpack_networks(connection: sa.Connection) -> None:
    """Give this machine those that it lacks."""
    if not sa.inspect(connection).has_table(_CARRIED.name):
        return
    for name in connection.scalars(sa.select(_CARRIED.c.name)).all():
        if _FILE_NAME.fullmatch(name) and not (path := trained_folder() / name).exists():
            content = connection.execute(sa.select(_CARRIED.c.content).filter_by(name=name)).scalar_one()
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(path, content)
            except OSError as error:
                log.warning("The network %s could not be restored: %s", path, error.strerror)


def drop_networks(connection: sa.Connection) -> None:
    _CARRIED.drop(connection, checkfirst=True)
