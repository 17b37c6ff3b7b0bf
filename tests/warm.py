"""Start `yam` by forking a process that has done the server's imports, which take most of its start-up."""

import atexit
import gc
import importlib
import json
import os
import signal
import subprocess
import sys
import time
from functools import cache
from pathlib import Path

PRELOADED = (
    "yam.server.app", "yam.server.running", "yam.cli.serve", "alembic.command", "alembic.config", "segno",
    "uvicorn.protocols.http.h11_impl", "uvicorn.protocols.websockets.websockets_sansio_impl",
    "sqlalchemy.dialects.sqlite",
)  # fmt: skip


def without_compiling(errors):
    """Whichever test comes first is told that the solver is being compiled."""
    return "".join(line for line in errors.splitlines(True) if not line.startswith("Compil"))


class WarmProcess:
    """The part of `subprocess.Popen` that tests use. Its output goes to `log_file`, and so do its errors."""

    def __init__(self, arguments, env, log_file, input_file=os.devnull, error_file=None):
        self._status_file, parent = Path(f"{log_file}.status"), _parent()
        self._status_file.unlink(missing_ok=True)
        files = [str(file) for file in (input_file, log_file, error_file or log_file)]
        print(json.dumps([arguments, env, *files]), file=parent.stdin, flush=True)
        self.pid = int(parent.stdout.readline())

    def poll(self):
        return int(self._status_file.read_text()) if self._status_file.exists() else None

    def wait(self, timeout=60):
        give_up_at = time.monotonic() + timeout
        while self.poll() is None:
            assert time.monotonic() < give_up_at, "It did not end."
            time.sleep(0.005)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def terminate(self):
        self.send_signal(signal.SIGTERM)


@cache
def _parent():
    # With -c, the workers of a server have no main module to import again.
    command = [sys.executable, "-c", "from tests.warm import fork_on_request; fork_on_request()"]
    parent = subprocess.Popen(
        command, cwd=Path(__file__).parent.parent, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    )
    atexit.register(parent.communicate)
    return parent


def fork_on_request():
    for name in PRELOADED:
        importlib.import_module(name)
    from yam.cli import main

    gc.freeze()  # Or each child would walk, and so copy, all that was imported.
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    for line in open(0, closefd=False):  # noqa: SIM115  `main` needs `sys.stdin` unread.
        if os.fork():
            continue
        # This one stays, to tell the tests how its child ended: they are not its parent, and cannot ask.
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        sys.argv[1:], env, input_file, log_file, error_file = json.loads(line)
        if pid := os.fork():
            print(pid, flush=True)
            os.close(1)
            draft = Path(f"{log_file}.draft")
            draft.write_text(str(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])))
            draft.rename(f"{log_file}.status")
            os._exit(0)
        os.dup2(os.open(input_file, os.O_RDONLY), 0)
        for target, file in ((1, log_file), (2, error_file)):
            os.dup2(os.open(file, os.O_WRONLY | os.O_APPEND | os.O_CREAT), target)
        os.environ.clear()
        os.environ.update(env)
        if absent_ms := env.get("TEST_ABSENT_MS"):  # No test can wait half a minute.
            importlib.import_module("yam.live.presence").ABSENT_MS = int(absent_ms)
        sys.exit(main())
