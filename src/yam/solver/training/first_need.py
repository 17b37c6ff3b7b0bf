"""Give house rules a network when something first needs one, so that nobody has to ask for it."""

import logging

from filelock import FileLock

from yam.rules import RuleSet
from yam.solver.networks.files import check_writable, write_network
from yam.solver.networks.paths import network_path, trained_path
from yam.solver.states import Progress
from yam.solver.training.allowance import games_allowed
from yam.solver.training.self_play import usual_games
from yam.solver.training.trainer import learn_and_try
from yam.solver.values.valuers import is_solved

_GAMES_FOR_SOLVED_RULES = 10_000
"""Rules that are small enough to solve are quick to learn. Their network serves phones alone."""
_TOLERATED_SHARE, _TOLERATED_POINTS = 0.005, 0.5
"""How far a network may fall short of the bot in place, which may be the best play itself."""
_SEEDS = (0, 1)

log = logging.getLogger(__name__)


def ensure_network(rules: RuleSet, progress: Progress | None = None) -> bool:
    """Train a network if these rules have none, and say whether they now have one.

    Processes that share a data folder take turns, so one trains at a time, and each rule set once.
    """
    if network_path(rules):
        return True
    if not (allowed := games_allowed()):
        return False
    check_writable(path := trained_path(rules))
    with FileLock(path.with_name("training.lock")):
        if network_path(rules):
            return True
        games = min(allowed, _GAMES_FOR_SOLVED_RULES if is_solved(rules) else usual_games(rules))
        for seed in _SEEDS:
            network, strength, previous = learn_and_try(rules, games, seed, progress)
            tolerated = max(_TOLERATED_SHARE * abs(previous.adjusted_mean), _TOLERATED_POINTS)
            if strength.adjusted_mean > previous.adjusted_mean - tolerated:
                write_network(network, path)
                return True
    log.warning("The network trained for the rules %s plays too badly to be kept.", rules.fingerprint)
    return False
