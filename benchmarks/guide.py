"""What each rule of the strategy guide is worth, in `reines`. It writes the figures that the page shows.

A rule's worth is what the guide's bot loses when it forgets that rule alone. The next rules then decide, and
where none would, a beginner's habit does. Means are without luck, and all bots get the same dice.

Run: python -m benchmarks.guide [GAMES]
"""

import json
import math
import sys
from pathlib import Path

import numpy as np

from examples import guide_bot
from yam import Solitaire, load_rules
from yam.solver import Simulation, Write, simulate
from yam.solver.simulation.batch import random_faces
from yam.solver.simulation.own_bots import Bot
from yam.solver.simulation.solo import play_games
from yam.solver.states import scoring_of
from yam.solver.values.valuers import valuer_for
from yam.table import BOT_LEVELS

FIGURES = Path(__file__).parents[1] / "ui/pages/guide/figures.json"


def keep_commonest(position: Solitaire) -> guide_bot.Move:
    face, count = guide_bot.commonest(position.dice)
    return guide_bot.keep(position, [face] * count)


def take_most_points(position: Solitaire) -> guide_bot.Move:
    legal = position.legal
    box = max(legal, key=lambda box: position.rules.box(box).row.sign * legal[box])
    return Write(box, legal[box])


HABITS = {guide_bot.keep_alike: keep_commonest, guide_bot.cheapest: take_most_points}


def forgetting(forgotten: object) -> Bot:
    rules = [HABITS.get(rule) if rule is forgotten else rule for rule in guide_bot.RULES]
    return lambda position: next(move for rule in rules if rule and (move := rule(position)))


def show_queens_writes(games: int) -> None:
    """What the rules were drawn from: when she writes each box, and with what."""
    rules, faces = load_rules("reines"), random_faces(np.random.default_rng(1), games, 48)
    logs = play_games(rules, valuer_for(rules), "queen", faces, np.zeros(games, np.uint64)).logs
    boxes = np.array([log.boxes for log in logs])
    points = np.abs(scoring_of(rules).points[boxes, np.array([log.last for log in logs])])
    for box in rules.boxes:
        turns, _ = written = np.nonzero(boxes == box.index)
        struck, mean = (points[written] == 0).mean(), points[written].mean()
        print(
            f"{box.name:15} median turn {np.median(turns) + 1:2.0f}, mean {mean:4.1f}, struck {struck:4.0%}"
        )


def main(games: int) -> None:
    def play(bot: Bot) -> Simulation:
        return simulate(load_rules("reines"), games, seed=1, bot=bot, threads=1)

    show_queens_writes(games)
    whole = play(guide_bot.bot)
    print(f"The guide: {whole.adjusted_mean:.1f} ± {whole.adjusted_stderr:.1f} (raw: {whole.mean:.1f})")
    worths = {}
    for rule in guide_bot.RULES:
        without = play(forgetting(rule))
        worth = whole.adjusted_mean - without.adjusted_mean
        error = math.hypot(whole.adjusted_stderr, without.adjusted_stderr)
        print(f"{rule.__name__:15}{worth:6.1f} ± {error:.1f}", flush=True)
        worths[rule.__name__] = round(worth)
    # The other bots are quick, so they play ten times as many games.
    others = {level: simulate(load_rules("reines"), 10 * games, seed=1, bot=level) for level in BOT_LEVELS}
    means = {name: round(each.adjusted_mean) for name, each in {"guide": whole, **others}.items()}
    figures = {"games": games, "means": means, "worths": worths}
    FIGURES.write_text(json.dumps(figures, indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
