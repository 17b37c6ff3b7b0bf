"""Run `yam` without starting a process, which would load the solver again each time."""

import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from tests.warm import without_compiling
from yam.cli import main


def yam(*arguments, stdin=b""):
    out, err = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True), io.StringIO()
    with (
        patch.object(sys, "argv", ["yam", *map(str, arguments)]),
        patch.object(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin)))),
        redirect_stdout(out),
        redirect_stderr(err),
        pytest.raises(SystemExit) as exit,
    ):
        main()
    printed, told = out.buffer.getvalue().decode(), without_compiling(err.getvalue())
    return SimpleNamespace(status=exit.value.code or 0, out=printed, err=told)


def refusal(*arguments):
    """The one line with which a command is refused."""
    run = yam(*arguments)
    assert run.status != 0
    assert run.out == ""
    (line,) = run.err.splitlines()
    return line
