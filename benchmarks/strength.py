"""How well the networks play.

python benchmarks/strength.py shipped          their means, and what the exact endgame adds (2 minutes)
python benchmarks/strength.py one-column       how far the one-column networks fall short (10 seconds)
python benchmarks/strength.py optimum [yamb]   the same method against an exact optimum (2 minutes)
python benchmarks/strength.py doubling RULES   what doubling the training gains (10 to 25 minutes)
python benchmarks/strength.py house            what `yam train` gains on a house rule (2 minutes)
"""

import time

import click
import numpy as np

from yam.rules import RuleSet, load_rules, rules_from_dict
from yam.solver import Simulation, solve
from yam.solver.exact.spaces import parts_from
from yam.solver.exact.tables import ValueTable
from yam.solver.kernels.play import luck_of, plan_turns, play_turns
from yam.solver.networks.files import find_network
from yam.solver.networks.model import Network
from yam.solver.simulation.batch import GameBatch, random_faces
from yam.solver.simulation.solo import measure, play_games
from yam.solver.states import Ints, Valuer
from yam.solver.training.self_play import learn, usual_games
from yam.solver.values.column_sum import column_sum
from yam.solver.values.valuers import ENDGAME_BOXES

SHIPPED = ("reines", "complexe", "sommes", "cinq", "yamb")
TRAINING_SEED = 1
TRIAL_SEED = 2
"""No network was trained or chosen on these dice."""
TRIAL_GAMES = 20_000
ENDGAMES = 60
SOLVABLE = {"simple": ["libre", "descente"], "yamb": ["libre"]}
HOUSE_RULES = {"name": "house", "base": "reines", "bonus": {"points": 100, "threshold": 70}}


def figures(result: Simulation) -> str:
    return (
        f"{result.adjusted_mean:.3f} ± {result.adjusted_stderr:.3f} without luck, "
        f"{result.mean:.2f} ± {result.stderr:.2f} raw (sd {result.sd:.1f}, {result.games} games)"
    )


def timed_training(rules: RuleSet, games: int, seed: int = TRAINING_SEED) -> Network:
    started = time.process_time()
    network = learn(rules, games, seed)
    print(f"{rules.name}, seed {seed}, {games} games in {time.process_time() - started:.0f} CPU s:", end=" ")
    return network


def endgames(rules: RuleSet, network: Network, bot: str) -> list[tuple[Ints, Ints]]:
    """The states in which this bot's games reach the exact endgame."""
    source = np.random.default_rng(TRIAL_SEED)
    faces, lapse_seeds = (
        random_faces(source, ENDGAMES, len(rules.boxes)),
        source.integers(0, 2**63, ENDGAMES, np.uint64),
    )
    batch = GameBatch(rules, ENDGAMES)
    for log in play_games(rules, network, bot, faces, lapse_seeds).logs[:-ENDGAME_BOXES]:
        batch.write(log, network.after(batch.open, batch.memo))
    return [(batch.open[game : game + 1], batch.memo[game : game + 1]) for game in range(ENDGAMES)]


def endgame_loss(rules: RuleSet, player: Valuer, open: Ints, memo: Ints, seed: int) -> float:
    """The points that the player's choices lose from this state on, as an exact table counts them."""
    table, batch = ValueTable(rules, parts_from(rules, open, memo)).fill(), GameBatch(rules, 32)
    batch.open[:], batch.memo[:] = open, memo
    luck = np.zeros(len(batch.open))
    for faces in random_faces(np.random.default_rng(seed), len(luck), ENDGAME_BOXES).swapaxes(0, 1):
        followed, exact = (
            plan_turns(batch.scoring, v.after(batch.open, batch.memo)) for v in (player, table)
        )
        log = play_turns(batch.scoring, followed, faces)
        luck += luck_of(batch.scoring, exact, log)
        batch.write(log, exact.after)
    return float(table.future(open, memo)[0] - np.mean(batch.totals - luck))


@click.group()
def main() -> None:
    pass


@main.command()
def shipped() -> None:
    for rules in map(load_rules, SHIPPED):
        network = find_network(rules)
        print(f"{rules.name}: {figures(measure(rules, network, TRIAL_GAMES, TRIAL_SEED))}")
        for bot in ("queen", "novice"):
            states = endgames(rules, network, bot)
            losses = np.array([endgame_loss(rules, network, *state, at) for at, state in enumerate(states)])
            error = losses.std(ddof=1) / ENDGAMES**0.5
            print(f"  the exact endgame adds {losses.mean():.4f} ± {error:.4f} on the {bot}'s sheets")


@main.command()
def one_column() -> None:
    for rules in map(load_rules, ("simple", "classique", "yatzy", "americain")):
        result, best = measure(rules, find_network(rules), TRIAL_GAMES, TRIAL_SEED), solve(rules).expected
        print(f"{rules.name}: {figures(result)}: {best - result.adjusted_mean:.3f} short")


@main.command()
@click.argument("base", type=click.Choice(SOLVABLE), default="simple")
@click.option("--games", default=50_000)
def optimum(base: str, games: int) -> None:
    rules = rules_from_dict({"name": " + ".join(SOLVABLE[base]), "base": base, "columns": SOLVABLE[base]})
    solution = solve(rules, cache=False)
    print(f"{rules.name}: the optimum is {solution.expected:.4f}")
    result = measure(rules, timed_training(rules, games), TRIAL_GAMES, TRIAL_SEED)
    print(f"{figures(result)}: {solution.expected - result.adjusted_mean:.3f} short")


@main.command()
@click.argument("name", type=click.Choice(SHIPPED))
@click.argument("lengths", type=int, nargs=-1)
@click.option("--seed", default=TRAINING_SEED)
def doubling(name: str, lengths: tuple[int, ...], seed: int) -> None:
    rules = load_rules(name)
    for games in lengths or (100_000, 200_000):
        print(
            figures(measure(rules, timed_training(rules, games, seed), TRIAL_GAMES, TRIAL_SEED)), flush=True
        )


@main.command()
def house() -> None:
    rules = rules_from_dict(HOUSE_RULES)
    print(figures(measure(rules, timed_training(rules, usual_games(rules), seed=0), 4000, TRIAL_SEED)))
    print(f"from one-column tables: {figures(measure(rules, column_sum(rules), 4000, TRIAL_SEED))}")


if __name__ == "__main__":
    main()
