"""The time and memory that a process needs for the bots, then for the largest rule sets. Not on Windows.

Run: python benchmarks/solver_limits.py
"""

import os
import resource
import subprocess
import sys
import tempfile
import time

from yam.rules import RuleSet, Sheet, Solitaire, load_rules, rules_from_dict, rules_to_dict
from yam.table import BOT_LEVELS

SHAPES = [(columns, rows) for columns in (1, 2, 4, 6) for rows in (14, 15, 16, 20)]


def large_rules(columns: int, rows: int) -> RuleSet:
    faces = [{"name": str(face), "pattern": "face", "face": face} for face in range(1, 7)]
    others = [{"name": f"r{at}", "pattern": "any", "points": at, "add": "sum"} for at in range(rows - 6)]
    names = [{"name": f"c{at}", "sec": True} for at in range(columns)]
    return rules_from_dict({"name": "large", "base": "sommes", "columns": names, "rows": faces + others})


def large_tied_rules(columns: int, order: str) -> RuleSet:
    """Twenty rows, every column announced, and the most to remember."""
    sides = [{"name": side, "pattern": "any", "add": "sum", "difference": side} for side in ("plus", "minus")]
    data = rules_to_dict(large_rules(columns, 18))
    return rules_from_dict(
        {
            **data,
            "columns": [{"name": f"c{at}", "announce": True, "order": order} for at in range(columns)],
            "rows": [*data["rows"][:6], *sides, *data["rows"][6:]],
            "difference": {"times": "r0", "floor": 0},
            "bonus": {"points": 30, "threshold": 60, "per_point": 1},
        }
    )


def first_choices(rules: RuleSet) -> float:
    started = time.perf_counter()
    from yam.solver import choose

    for level in BOT_LEVELS:
        choose(Solitaire.at(Sheet(rules), (1, 2, 2, 5, 4), 1), level, 0)
    return time.perf_counter() - started


def peak_mb() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def measure(label: str) -> None:
    print(f"{label}: the three bots are ready in {first_choices(load_rules()):.1f} s and {peak_mb():.0f} MB")
    slowest = max(first_choices(large_rules(*shape)) for shape in SHAPES)
    print(f"  then {len(SHAPES)} very large rule sets: at most {slowest:.1f} s each, peak {peak_mb():.0f} MB")
    tied = [large_tied_rules(columns, order) for columns in (1, 6) for order in ("any", "middle")]
    slowest = max(map(first_choices, tied))
    print(f"  then {len(tied)} with Annonce and a factor: at most {slowest:.1f} s, peak {peak_mb():.0f} MB")


if __name__ == "__main__" and len(sys.argv) > 1:
    measure(sys.argv[1])
elif __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        environment = {**os.environ, "NUMBA_CACHE_DIR": folder, "YAM_HOME": folder}
        for label in ("Compiling", "Already compiled"):
            subprocess.run([sys.executable, __file__, label], env=environment, check=True)
