import gc
import os
from contextlib import ExitStack
from pathlib import Path
from subprocess import CompletedProcess

import pytest
from hypothesis import HealthCheck, settings

from tests.postgres import Postgres
from tests.serving import Server
from tests.warm import WarmProcess, without_compiling
from yam.store import open_database

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# Compiled kernels are shared by every test and every process that one starts.
os.environ.setdefault("NUMBA_CACHE_DIR", str(Path(__file__).parent.parent / ".numba_cache"))
os.environ["YAM_LANG"] = "en"
os.environ["YAM_TRAINING_GAMES"] = "0"  # Or each test of house rules would leave a training running.
os.environ.pop("YAM_DATABASE", None)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "postgres" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    # Every library is loaded by now, and the collector would walk through them all again and again.
    gc.freeze()
    gc.set_threshold(20_000)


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
def run_yam(tmp_path, tmp_path_factory):
    """Run the real command in a forked process, with the same home as `start_server`'s."""

    def run(*arguments, stdin="", **env):
        arguments, folder = list(map(str, arguments)), tmp_path_factory.mktemp("run")
        env = {**os.environ, "YAM_HOME": str(tmp_path / "home"), **env}
        (folder / "in").write_text(stdin, "utf-8")
        process = WarmProcess(arguments, env, folder / "out", folder / "in", folder / "err")
        try:
            status = process.wait(300)
        finally:
            process.kill()
        out, err = ((folder / name).read_text("utf-8") for name in ("out", "err"))
        return CompletedProcess(arguments, status, out, without_compiling(err))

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
