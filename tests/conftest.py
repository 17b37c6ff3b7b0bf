import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.postgres import Postgres
from tests.serving import Server
from yam.store import open_database

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# Compiled kernels are shared by every test and every process that one starts.
os.environ.setdefault("NUMBA_CACHE_DIR", str(Path(__file__).parent.parent / ".numba_cache"))
os.environ["YAM_LANG"] = "en"
os.environ.pop("YAM_DATABASE", None)


@pytest.fixture(scope="session", autouse=True)
def _never_the_users_own_folders(tmp_path_factory):
    os.environ["YAM_HOME"] = str(tmp_path_factory.mktemp("home"))


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for the tests that do it no harm. Its bots play without delay."""
    shared = Server(tmp_path_factory.mktemp("server"), "--bot-pace", "0", warm=True)
    try:
        yield shared.start()
    finally:
        shared.close()
    assert "Traceback" not in shared.log, shared.log


@pytest.fixture
def start_server(tmp_path):
    """Start servers with these flags. Unless given a `home`, they share the test's."""
    with ExitStack() as servers:

        def start(*flags, home=None, wait=True, **options):
            options.setdefault("warm", "env" not in options)  # Imports may depend on the environment.
            started = Server(home or tmp_path / "home", *flags, **options)
            servers.callback(started.close)
            return started.start() if wait else started.launch()

        yield start


@pytest.fixture
def run_yam(tmp_path):
    """Run the real command, with the same home as `start_server`'s."""

    def run(*arguments, stdin="", **env):
        return subprocess.run(
            [sys.executable, "-m", "yam", *map(str, arguments)],
            env={**os.environ, "YAM_HOME": str(tmp_path / "home"), **env},
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )

    return run


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def database_url(request, tmp_path):
    """An empty database of each kind in turn."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/yam.db"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def database(database_url):
    with open_database(database_url) as opened:
        yield opened
