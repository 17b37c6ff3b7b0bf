"""Solve `yatzy` on one and two threads, beside yatzy-solver 1.0.0, and time the other exact games.

Run: python benchmarks/solve.py [PYTHON]

PYTHON is an interpreter that has yatzy-solver. By default, pip installs it in a temporary environment.
"""

import json
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

PEER = "yatzy-solver==1.0.0"
PEER_SCRIPT = """
import json, time, yatzy_solver
started = time.perf_counter()
solver = yatzy_solver.Solver.build(yatzy_solver.Variant("yatzy-scandinavian"))
seconds = time.perf_counter() - started
print(json.dumps({"seconds": seconds, "expected": solver.state_value("upper 0 | filled -")}))
"""
REPEATS = 5


def run(command: list[str], **environment: str) -> dict:
    done = subprocess.run(command, env={**os.environ, **environment}, stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout)


def install_peer(folder: Path) -> str:
    venv.create(folder, with_pip=True)
    python = str(folder / ("Scripts" if os.name == "nt" else "bin") / "python")
    subprocess.run([python, "-m", "pip", "install", "--quiet", PEER], check=True)
    return python


def main(scratch: Path) -> None:
    def solve(rules: str, threads: int) -> dict:
        options = ["--rules", rules, "--threads", str(threads), "--no-cache", "--json"]
        return run(
            [sys.executable, "-m", "yam", "solve", *options], NUMBA_CACHE_DIR=str(scratch / "compiled")
        )

    def best_of(repeats: int, rules: str) -> list[dict]:
        """On one thread and on two, in turn, so that a busy moment does not fall on one of them alone."""
        pairs = [(solve(rules, 1), solve(rules, 2)) for _ in range(repeats)]
        return [min(runs, key=lambda result: result["seconds"]) for runs in zip(*pairs, strict=True)]

    peer_python = sys.argv[1] if len(sys.argv) > 1 else install_peer(scratch / "peer")
    first, later = (solve("simple", 1)["compile_seconds"] for _ in range(2))
    print(f"Compiling: {first:.1f} s the first time, then {later:.1f} s to load")

    one, two = best_of(REPEATS, "yatzy")
    for threads, ours in ((1, one), (2, two)):
        peer = run([peer_python, "-c", PEER_SCRIPT], RAYON_NUM_THREADS=str(threads))
        if abs(ours["expected"] - peer["expected"]) > 0.002:
            sys.exit(f"The optima differ: {ours['expected']} and {peer['expected']}")
        print(
            f"yatzy, {threads} thread(s): {ours['seconds']:.3f} s; {PEER}: {peer['seconds']:.1f} s;"
            f" {peer['seconds'] / ours['seconds']:.0f} times faster"
        )
    print(f"Two threads are {one['seconds'] / two['seconds']:.2f} times faster than one")

    two_columns = scratch / "libre-descente.toml"
    two_columns.write_text('base = "reines"\ncolumns = ["libre", "descente"]\n')
    yamb_libre = scratch / "yamb-libre.toml"
    yamb_libre.write_text('base = "yamb"\ncolumns = ["libre"]\n')
    for rules in ("simple", "classique", "americain", str(two_columns), str(yamb_libre)):
        one, two = best_of(2, rules)
        print(
            f"{Path(rules).stem}: optimum {one['expected']:.4f}, {one['states']:,} states,"
            f" {one['seconds']:.3f} s on one thread, {two['seconds']:.3f} s on two"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
