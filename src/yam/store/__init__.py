"""Games and clubs on disk, in SQLite or PostgreSQL. Every call blocks: the server makes them from threads."""

from yam.live.errors import NotFoundError, UnavailableError
from yam.store.database import Database, open_database

__all__ = ["Database", "NotFoundError", "UnavailableError", "open_database"]
