"""The time that the review of a three-player game of reines takes, in a worker and as a command.

Run: python benchmarks/review.py
"""

import statistics
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from yam.rules import RuleSet, hold_for, load_rules
from yam.solver import Keep, choose, review
from yam.solver.values.table_cache import TABLE_CACHE
from yam.table import BOT_LEVELS, Command, Game, Record

REPEATS = 5


def bots_game(rules: RuleSet, levels: Sequence[str], seed: int = 0) -> Record:
    game = Game.new(rules, levels, secret=f"{seed:064x}").play(Command("start"))
    while not game.table.over:
        (seat,) = game.table.active
        position = game.table.seats[seat].position
        if not position.throws:
            command = Command("throw", seat)
        elif isinstance(option := choose(position, levels[seat], seed + seat), Keep):
            command = Command("throw", seat, hold=hold_for(position.dice, option.faces))
        else:
            command = Command("write", seat, box=option.box)
        game = game.play(command)
    return game.record


def main() -> None:
    record = bots_game(load_rules(), BOT_LEVELS[:3])
    warm = min(timeit.repeat(lambda: review(record), TABLE_CACHE.clear, number=1, repeat=REPEATS))
    print(f"review(), its three endgames included: {warm:.3f} s")
    records = [bots_game(load_rules(), BOT_LEVELS[:3], seed) for seed in range(10)]
    briefs = [
        min(timeit.repeat(partial(review, each, brief=True), TABLE_CACHE.clear, number=1, repeat=3))
        for each in records
    ]
    print(f"review(brief=True), the mean of ten games: {statistics.mean(briefs):.3f} s")
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "game.json")).write_text(record.to_json(), "utf-8")
        command = [sys.executable, "-m", "yam", "review", str(path)]
        runs = timeit.repeat(
            lambda: subprocess.run(command, capture_output=True, check=True), number=1, repeat=3
        )
    print(f"yam review, from start to exit: {min(runs):.2f} s")


if __name__ == "__main__":
    main()
