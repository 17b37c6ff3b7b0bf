"""Games and clubs on disk, in SQLite or PostgreSQL. Every call blocks: the server makes them from threads."""

from yam.store.database import Database, open_database
from yam.store.errors import NotFoundError, UnavailableError

__all__ = ["Database", "NotFoundError", "UnavailableError", "open_database"]
