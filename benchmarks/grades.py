"""The points that each bot loses a decision, and the grades that its solo games get.

Run: python benchmarks/grades.py [GAMES] [RULES…]
"""

import statistics
import sys
from collections import Counter

from review import bots_game

from yam.rules import load_rules
from yam.solver import review
from yam.table import BOT_LEVELS


def main(games: str = "40", *names: str) -> None:
    for rules in map(load_rules, names or ["reines"]):
        for level in BOT_LEVELS:
            seats = [review(bots_game(rules, [level], seed)).seats[0] for seed in range(int(games))]
            lost = [seat.lost_per_decision or 0 for seat in seats]
            grades = sorted(Counter(seat.grade or "" for seat in seats).items())
            print(
                f"{rules.name:10} {level:8} {statistics.mean(lost):.2f} a decision,",
                f"sd {statistics.stdev(lost):.2f}; {seats[0].expected / len(rules.boxes):.1f} a turn;",
                *(f"{grade}: {count}" for grade, count in grades),
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
