"""Run a script, in JavaScript or TypeScript, under Node."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

from tests.bundling import bundle

HERE = Path(__file__).parent
ZONE = "Europe/Paris"


def run_node(script, given):
    """What a script prints, once it has read `given` as JSON."""
    with tempfile.TemporaryDirectory() as folder:
        bundled = Path(folder, "script.mjs")
        bundled.write_text(bundle(f"import {json.dumps(str(HERE / script))}", "--platform=node"), "utf-8")
        # For runs this short, compiling and collecting in threads costs more CPU than it saves.
        done = subprocess.run(
            ["node", "--single-threaded", bundled],
            input=json.dumps(given),
            capture_output=True,
            encoding="utf-8",
            env=os.environ | {"TZ": ZONE},
            timeout=600,
        )
    assert done.returncode == 0, done.stdout[-20_000:] + done.stderr
    return done.stdout


def ask(question, *arguments):
    """The answer of a function in questions.js."""
    return json.loads(run_node("questions.js", [question, *arguments]))
