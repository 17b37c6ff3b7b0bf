"""Play many more seeded games through both engines than the tests can afford, until they differ.

Run from the project's folder: python -m benchmarks.engine_soak [ROUNDS] [SEED]
"""

import sys
from collections import Counter

from tests.engine.judge import compare_engines, lively_evenings, short_evenings, whole_evenings


def main(rounds=10, seed=1_000_000):
    met = Counter()
    for start in range(seed, seed + 1000 * rounds, 1000):
        met += compare_engines(*short_evenings(500, start, sizes=(2, 3, 4, 6, 8, 10)))
        met += compare_engines(*lively_evenings(200, start + 600))
        met += compare_engines(*whole_evenings(1, start + 500, most_seats=12))
        refusals = sum(count for name, count in met.items() if name.startswith("refusal "))
        print(
            f"{met['games']} games, {met['states']} states and {refusals} refusals are the same.", flush=True
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
