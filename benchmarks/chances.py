"""Whether winning chances come true: `python benchmarks/chances.py [RULES] [--games N]`.

Tables of two to four bots of mixed levels play, and each seat's chance is noted before every round.
"""

from itertools import combinations_with_replacement

import click
import numpy as np

from yam.rules import RuleSet, load_rules
from yam.solver.simulation.batch import random_faces
from yam.solver.simulation.matches import take_turn
from yam.solver.simulation.simulated_bot import SimulatedBot
from yam.solver.simulation.solo import patient_valuer
from yam.solver.winning.chances import chances_of
from yam.table import BOT_LEVELS

TABLES = [levels for seats in (2, 2, 2, 3, 4) for levels in combinations_with_replacement(BOT_LEVELS, seats)]
VIEWS = ("mistakes known", "sheets alone")


def play(rules: RuleSet, levels: list[str], games: int, source: np.random.Generator) -> np.ndarray:
    """`[view, round, seat, game]`, and then the shares won as one more view."""
    valuer, seen = patient_valuer(rules, 1), []
    players = [
        SimulatedBot(rules, valuer, bot, source.integers(0, 2**63, games, np.uint64)) for bot in levels
    ]
    for _ in rules.boxes:
        situations = [player.situation for player in players]
        losses = [player.lost for player in players], [None] * len(players)
        seen.append([chances_of(situations, lost) for lost in losses])
        for seat, player in enumerate(players):
            faces = random_faces(source, games, 1)[:, 0]
            if player.bot == "queen":
                take_turn(players, seat, faces)
            else:
                player.write(player.decide(faces))
    totals = np.array([player.situation.banked for player in players])
    winners = totals == totals.max(axis=0)
    return np.array([[*views, winners / winners.sum(axis=0)] for views in seen]).swapaxes(0, 1)


@click.command()
@click.argument("name", default="reines")
@click.option("--games", default=4000)
def main(name: str, games: int) -> None:
    rules, source, each = load_rules(name), np.random.default_rng(1), -(-games // len(TABLES))
    tables = [play(rules, source.permutation(levels).tolist(), each, source) for levels in TABLES]
    *views, won = np.hstack([table.reshape(len(VIEWS) + 1, -1) for table in tables])
    print(f"{name}, {each * len(TABLES)} games. Share won less chance given, in points, for each tenth:")
    for view, chances in zip(VIEWS, views, strict=True):
        tenths = (chances * 10).astype(int).clip(0, 9)
        gaps = 100 * np.bincount(tenths, won - chances) / np.bincount(tenths)
        print(f"{view:15}", *(f"{gap:+5.1f}" for gap in gaps), f" worst {abs(gaps).max():.1f}")


if __name__ == "__main__":
    main()
