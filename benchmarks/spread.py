"""How well the spread's formula fits the queen's games: `python benchmarks/spread.py [--learn] [RULES]…`.

With `--learn`, it first fits the formula's constants to these games, and prints them for `spread.py`.
"""

import click
import numpy as np

from yam.rules import BUILT_IN_RULES, RuleSet, load_rules
from yam.solver.simulation.batch import random_faces
from yam.solver.simulation.simulated_bot import SimulatedBot
from yam.solver.simulation.solo import patient_valuer
from yam.solver.winning.spread import TUNING, Spread, Tuning

TURNS_LEFT = (2, 4, 6, 9, 12, 18, 26, 36, 44)
SKEW_WEIGHT = 0.1
STEPS, DAMPING, NUDGE = 5, 10, 1e-3


def samples(rules: RuleSet, games: int) -> list[tuple]:
    """Sheets at some turns, with the variance and the third moment that the rest of their game showed."""
    player, source = (
        SimulatedBot(rules, patient_valuer(rules, 1), "steady", np.zeros(games, np.uint64)),
        np.random.default_rng(1),
    )
    sheets, luck = [], [np.zeros(games)]
    for _ in rules.boxes:
        sheets.append(player.situation.points)
        player.write(player.decide(random_faces(source, games, 1)[:, 0]))
        luck.append(player.luck.copy())
    # The turns' luck is uncorrelated, so their squares add up to the variance, with little noise.
    turns = np.diff(luck, axis=0)
    return [
        (rules, sheets[-left], (turns[-left:] ** 2).sum(axis=0), turns[-left:].sum(axis=0) ** 3)
        for left in TURNS_LEFT
        if left <= len(sheets)
    ]


def as_tuning(constants: np.ndarray) -> Tuning:
    return Tuning(*map(tuple, constants.reshape(-1, 2).tolist()))


def errors(constants: np.ndarray, seen: list[tuple]) -> np.ndarray:
    found = []
    for rules, points, variance, third in seen:
        moments, scale = Spread(rules, as_tuning(constants)).of(points), variance.mean()
        found += [(moments[0] - variance) / scale, SKEW_WEIGHT * (moments[1] - third) / scale**1.5]
    return np.concatenate(found)


def learned(seen: list[tuple]) -> Tuning:
    """Least squares, by damped Gauss-Newton steps."""
    constants = np.ravel(TUNING)
    axes = np.eye(len(constants))
    for _ in range(STEPS):
        now = errors(constants, seen)
        slopes = np.array([(errors(constants + NUDGE * axis, seen) - now) / NUDGE for axis in axes])
        constants = constants - np.linalg.solve(slopes @ slopes.T + DAMPING * axes, slopes @ now)
    return as_tuning(constants.round(2))


@click.command()
@click.argument("names", nargs=-1)
@click.option("--games", default=1000)
@click.option("--learn", is_flag=True)
def main(names: tuple[str, ...], games: int, learn: bool) -> None:
    seen = {name: samples(load_rules(name), games) for name in names or BUILT_IN_RULES}
    tuning = learned([sample for each in seen.values() for sample in each]) if learn else TUNING
    print(tuning, "\nThe formula's deviation over the games' own, by turns left:")
    print(" " * 10, *(f"{left:4}" for left in TURNS_LEFT))
    for name, each in seen.items():
        ratios = (Spread(rules, tuning).of(points)[0].mean() / real.mean() for rules, points, real, _ in each)
        print(f"{name:10}", *(f"{ratio**0.5:4.2f}" for ratio in ratios))


if __name__ == "__main__":
    main()
