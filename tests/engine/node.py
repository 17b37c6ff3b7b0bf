"""Run this folder's scripts under Node."""

import json
import subprocess
from pathlib import Path

HERE = Path(__file__).parent


def run_node(script, given):
    """What a script prints, once it has read `given` as JSON."""
    # For runs this short, compiling and collecting in threads costs more CPU than it saves.
    done = subprocess.run(
        ["node", "--single-threaded", str(HERE / script)],
        input=json.dumps(given),
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )
    assert done.returncode == 0, done.stdout[-20_000:] + done.stderr
    return done.stdout


def ask(question, *arguments):
    """The answer of a function in questions.js."""
    return json.loads(run_node("questions.js", [question, *arguments]))
