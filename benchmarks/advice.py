"""The time that warm advice takes on each decision of some games, and the time to solve an endgame.

Run: python benchmarks/advice.py
"""

import random
import statistics
import time
from collections.abc import Iterator

from yam.rules import RuleSet, Sheet, Solitaire, hold_for, load_rules, roll
from yam.solver import Keep, advise
from yam.solver.values.table_cache import TABLE_CACHE
from yam.solver.values.valuers import ENDGAME_BOXES

GAMES = 30


def decisions(rules: RuleSet, seed: int) -> Iterator[Solitaire]:
    source, position = random.Random(seed), Solitaire.start(rules)
    while not position.finished:
        position = position.throw(roll(source))
        yield position
        while isinstance(best := advise(position).options[0], Keep):
            position = position.throw(roll(source), hold_for(position.dice, best.faces))
            yield position
        position = position.write(best.box)


def milliseconds(position: Solitaire) -> float:
    # A new sheet, as a request would bring, with none of its figures worked out yet.
    fresh = Solitaire(Sheet(position.rules, position.sheet), position.dice, position.throws, position.sec)
    started = time.perf_counter()
    advise(fresh)
    return (time.perf_counter() - started) * 1000


def from_scratch(position: Solitaire) -> float:
    TABLE_CACHE.clear()
    return milliseconds(position)


def widest_endgame(rules: RuleSet) -> Solitaire:
    """Four faces open in each free column, with both bonuses undecided."""
    written = {box.name: box.row.worst_points for box in rules.boxes}
    for column in ("libre", "sec"):
        written |= {f"{column}.1": 5, f"{column}.2": 10}
        for face in "3456":
            del written[f"{column}.{face}"]
    return Solitaire.at(Sheet(rules, written), (1, 2, 2, 5, 4), 1)


def main() -> None:
    for name in ("reines", "sommes", "yatzy"):
        rules = load_rules(name)
        positions = [position for seed in range(GAMES) for position in decisions(rules, seed)]
        times = [milliseconds(position) for position in positions]
        median, slow = statistics.median(times), statistics.quantiles(times, n=100)[-1]
        print(f"{name}: warm advice takes {median:.2f} ms (median), {slow:.2f} ms (99th percentile)")
        if len(rules.columns) > 1:
            entering = [p for p in positions if (p.sheet.turns_left, p.throws) == (ENDGAME_BOXES, 1)]
            usual, widest = (
                statistics.median(map(from_scratch, entering)),
                from_scratch(widest_endgame(rules)),
            )
            print(f"{name}: solving an endgame takes {usual:.1f} ms (median), {widest:.0f} ms (a wide one)")


if __name__ == "__main__":
    main()
