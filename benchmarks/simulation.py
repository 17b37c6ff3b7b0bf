"""Games a second with a network alone, and the time that one sheet's values take.

Run: python benchmarks/simulation.py
"""

import time
import timeit

from yam.rules import load_rules
from yam.solver import simulate
from yam.solver.networks.files import find_network
from yam.solver.states import start
from yam.table import BOT_LEVELS

GAMES = 2048
REPEATS = 3


def games_per_second(name: str, bot: str, threads: int) -> float:
    runs = [simulate(load_rules(name), GAMES, bot=bot, threads=threads) for _ in range(REPEATS)]
    return GAMES / min(run.seconds for run in runs)


def main() -> None:
    rules = load_rules("reines")
    started = time.perf_counter()
    simulate(rules, 1)
    print(f"Compiling, or loading compiled kernels: {time.perf_counter() - started:.1f} s")
    cases = [("reines", bot) for bot in BOT_LEVELS] + [
        (name, "queen") for name in ("complexe", "sommes", "simple")
    ]
    for name, bot in cases:
        one, two = (games_per_second(name, bot, threads) for threads in (1, 2))
        print(f"{name:9} {bot:8} {one:6.0f} games/s on one thread, {two:6.0f} on two")
    network, state = find_network(rules), start(rules)
    seconds = min(timeit.repeat(lambda: network.after(*state), number=1000, repeat=REPEATS)) / 1000
    print(f"The value of every write on an empty sheet of reines: {seconds * 1e6:.0f} µs")


if __name__ == "__main__":
    main()
