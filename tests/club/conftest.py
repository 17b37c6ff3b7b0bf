import pytest

from yam.store import open_database
from yam.store.clubs import found_club


@pytest.fixture
def club(database):
    return found_club(database, "our key", 1)


@pytest.fixture
def other_club(database):
    return found_club(database, "their key", 2)


@pytest.fixture
def local(tmp_path):
    """A database and a club, for what does not depend on the kind of database."""
    with open_database(str(tmp_path / "local.db")) as database:
        yield database, found_club(database, "our key", 1)
