import shutil

import pytest

from tests.club.playing import found_club
from yam.store import open_database


@pytest.fixture
def club(database):
    return found_club(database, "our key", 1)


@pytest.fixture
def other_club(database):
    return found_club(database, "their key", 2)


@pytest.fixture(scope="session")
def _founded(tmp_path_factory):
    path = tmp_path_factory.mktemp("club") / "founded.db"
    with open_database(str(path)) as database:
        return path, found_club(database, "our key", 1)


@pytest.fixture
def local(_founded, tmp_path):
    """A database and a club, for what does not depend on the kind of database."""
    path, club = _founded
    with open_database(str(shutil.copy(path, tmp_path / "local.db"))) as database:
        yield database, club
