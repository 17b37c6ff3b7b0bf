import pytest

from tests.web.coach.asking import coach_in


@pytest.fixture(scope="session")
def french(tmp_path_factory):
    with coach_in("fr", tmp_path_factory.mktemp("coach")) as ask:
        yield ask


@pytest.fixture(scope="session")
def english(tmp_path_factory):
    with coach_in("en", tmp_path_factory.mktemp("coach")) as ask:
        yield ask
