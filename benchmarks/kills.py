"""Kill a server in mid-play more often than the tests can afford: no answered move may be lost or doubled.

Run from the project's folder: python -m benchmarks.kills [KILLS]
"""

import os
import sys

import pytest


def main(kills="50"):
    os.environ["TEST_KILLS"] = kills
    return pytest.main(["tests/server/test_faults.py::test_kills_lose_no_answered_command_and_double_none"])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
