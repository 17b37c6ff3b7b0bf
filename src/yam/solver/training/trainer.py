"""Train a network, measure it, and put it to work if it beats the bot in place."""

import os
from dataclasses import dataclass
from pathlib import Path

from yam.rules import RuleSet
from yam.solver.networks.files import check_writable, write_network
from yam.solver.networks.model import Network
from yam.solver.networks.paths import trained_path
from yam.solver.simulation.solo import Simulation, check_run, measure
from yam.solver.states import Progress
from yam.solver.training.self_play import learn, usual_games
from yam.solver.values.valuers import valuer_for

_FEWEST_TRIAL_GAMES, _MOST_TRIAL_GAMES = 256, 4096
_GAMES_A_TRIAL_GAME = 25


@dataclass(frozen=True, slots=True)
class Training:
    network: Network
    strength: Simulation
    previous: Simulation
    """The best bot until now, on the same dice."""
    path: Path | None
    """Where the network was written. None if it was no better than that bot."""

    def to_dict(self) -> dict[str, object]:
        return {
            "games": self.network.games,
            "seed": self.network.seed,
            "strength": self.strength.to_dict(),
            "previous": self.previous.to_dict(),
            "path": self.path and str(self.path),
        }


def train(
    rules: RuleSet,
    games: int | None = None,
    seed: int = 0,
    *,
    output: str | os.PathLike[str] | None = None,
    progress: Progress | None = None,
) -> Training:
    """Learn from so many games: by default, a few minutes' worth.

    Bots, advice and reviews use the network from then on, if it plays better than what they had. With
    `output`, it is written to that file instead, whatever its strength. `progress` is told how many
    games are over, and out of how many.
    """
    games = usual_games(rules) if games is None else games
    check_run(games, seed)
    path = trained_path(rules) if output is None else Path(output)
    check_writable(path)
    network, strength, previous = learn_and_try(rules, games, seed, progress)
    # An exact table is the best play, so a network that scores more in the trial was only lucky.
    better = valuer_for(rules).method != "exact" and strength.adjusted_mean > previous.adjusted_mean
    if output is None and not better:
        return Training(network, strength, previous, None)
    write_network(network, path)
    return Training(network, strength, previous, path)


def learn_and_try(
    rules: RuleSet, games: int, seed: int, progress: Progress | None
) -> tuple[Network, Simulation, Simulation]:
    """A new network, its trial, and that of the best bot until now."""
    trial = min(max(games // _GAMES_A_TRIAL_GAME, _FEWEST_TRIAL_GAMES), _MOST_TRIAL_GAMES)

    def stage(before: int) -> Progress | None:
        return progress and (lambda done, _: progress(before + done, games + 2 * trial))

    network = learn(rules, games, seed, stage(0))
    strength = measure(rules, network, trial, seed, progress=stage(games))
    return network, strength, measure(rules, valuer_for(rules), trial, seed, progress=stage(games + trial))
