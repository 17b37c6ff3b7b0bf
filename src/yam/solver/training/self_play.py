"""Learning by self-play: a sheet's value is pulled towards that of its next turn, worked out exactly."""

from collections import deque

import numpy as np
from threadpoolctl import threadpool_limits

from yam.rules import RuleSet
from yam.rules.dice import THROWS_PER_TURN
from yam.solver.kernels.features import USUAL_SUMMARY
from yam.solver.kernels.layers import add_gradient
from yam.solver.kernels.play import Exploration, plan_turns, play_turns
from yam.solver.mechanisms.bonus import most_bonus
from yam.solver.networks.model import Network, zero_weights
from yam.solver.networks.outlook import HOPEFUL_GAP, HOPEFUL_PLAYER, HOPEFUL_PRODUCT, outlooks_of
from yam.solver.simulation.batch import GameBatch, random_faces
from yam.solver.states import Floats, Ints, Progress, scoring_of
from yam.solver.training.optimizer import Soap

WIDTHS = (128, 32)

_USUAL_GAMES = 50_000
_MOST_USUAL_TURNS = 48 * _USUAL_GAMES
_TURNS_PER_ROUND = 3072
_ROUNDS_KEPT = 4
_SHEETS_PER_STEP = 512
_LESSONS_PER_SHEET = 4
_TOP_RATE = 0.01
_TOP_RATE_TURNS = 250_000
"""A training longer than this does best with smaller steps: four times the turns, half the rate."""
_WARM_UP_STEPS = 30
_TRACE = 0.5
"""λ: the share of the next turn's correction that a target takes in."""
# In units of the network's scale. A training that explores less at first often settles on a plan that
# is several points weaker.
_FIRST_TEMPERATURE, _LAST_TEMPERATURE = 0.3, 0.02
# The coach must also judge sheets that no good player would have, so some games open carelessly.
_CARELESS_SHARE = 0.1
_CARELESS_KEEPS = 0.25


def usual_games(rules: RuleSet) -> int:
    """Enough for a strong bot in a few minutes."""
    return min(_USUAL_GAMES, _MOST_USUAL_TURNS // len(rules.boxes))


def learn(rules: RuleSet, games: int, seed: int, progress: Progress | None = None) -> Network:
    """Train a new network. `progress` is told how many games are over, and out of how many."""
    source = np.random.default_rng(seed)
    network = _untrained(rules, games, seed, source)
    gradient = zero_weights(rules, *WIDTHS)
    optimizers = [Soap(matrix) for matrix in network.weights]
    fixed = scoring_of(rules), outlooks_of(rules), network.weights
    recent: deque[tuple[Ints, Ints, Floats]] = deque(maxlen=_ROUNDS_KEPT)
    per_round, steps = _TURNS_PER_ROUND // len(rules.boxes), 0
    rate = _TOP_RATE * min(1, _TOP_RATE_TURNS / (games * len(rules.boxes))) ** 0.5
    # The matrices are small: more threads only wait for each other, and would change the rounding.
    with threadpool_limits(1):
        for played in range(0, games, per_round):
            count, left = min(per_round, games - played), 1 - played / games
            temperature = _LAST_TEMPERATURE + (_FIRST_TEMPERATURE - _LAST_TEMPERATURE) * left**2
            recent.append(self_play(network, count, temperature, source))
            open, memo, targets = map(np.concatenate, zip(*recent, strict=True))
            lessons = -(-count * len(rules.boxes) * _LESSONS_PER_SHEET // _SHEETS_PER_STEP)
            for chosen in np.resize(source.permutation(len(targets)), (lessons, _SHEETS_PER_STEP)):
                add_gradient(*fixed, open[chosen], memo[chosen], targets[chosen], gradient)
                steps += 1
                for optimizer, slopes in zip(optimizers, gradient, strict=True):
                    optimizer.step(slopes, rate * left * min(1, steps / _WARM_UP_STEPS))
                    slopes.fill(0)
            if progress:
                progress(played + count, games)
    return network


def self_play(
    network: Network, games: int, temperature: float, source: np.random.Generator
) -> tuple[Ints, Ints, Floats]:
    """Every state of some new games, with the value to learn for it, in units of the network's scale."""
    batch, turns = GameBatch(network.rules, games), len(network.rules.boxes)
    faces = random_faces(source, games, turns)
    careless_until = source.integers(0, turns, games) * (source.random(games) < _CARELESS_SHARE)
    careless = np.arange(turns)[:, None] < careless_until
    heat = _FIRST_TEMPERATURE * (_LAST_TEMPERATURE / _FIRST_TEMPERATURE) ** source.random(games)
    for_keeps, for_boxes = careless * heat * _CARELESS_KEEPS, np.where(careless, heat, temperature)
    temperatures = (network.scale * np.stack([for_keeps, for_boxes], axis=-1)).astype(np.float32)
    draws = source.random((turns, games, THROWS_PER_TURN + 1), np.float32)

    open, memo = np.empty((2, turns, *batch.open.shape), np.int32)
    targets, guesses = np.empty((2, turns, games), np.float32)
    for turn in range(turns):
        open[turn], memo[turn] = batch.open, batch.memo
        plan = plan_turns(batch.scoring, network.after(batch.open, batch.memo))
        log = play_turns(batch.scoring, plan, faces[:, turn], Exploration(temperatures[turn], draws[turn]))
        targets[turn], guesses[turn] = plan.expected, batch.write(log, plan.after)
    for turn in reversed(range(turns - 1)):
        # After a careless move, the next sheet says little about the ones that the best moves lead to.
        targets[turn] += _TRACE * ~careless[turn] * (targets[turn + 1] - guesses[turn])
    # No game can give more than this. Without a bound, targets made from early guesses can diverge.
    targets = np.clip(targets / network.scale, -turns, turns)
    return np.concatenate(open), np.concatenate(memo), targets.ravel()


def _untrained(rules: RuleSet, games: int, seed: int, source: np.random.Generator) -> Network:
    """Random layers, and a shortcut that overrates boxes and bonuses, so that early games try for them."""
    weights, scoring, height = zero_weights(rules, *WIDTHS), scoring_of(rules), len(rules.rows)
    network = Network(rules, weights, games, seed)
    for matrix in (weights.first, weights.second):
        matrix[:] = source.normal(0, len(matrix) ** -0.5, matrix.shape)
    weights.output[:] = source.normal(0, 0.1 * weights.output.size**-0.5, weights.output.shape)
    blocks = np.zeros((len(rules.columns), height + outlooks_of(rules).summary_size))
    blocks[:, :height] = np.quantile(scoring.points, 0.85, axis=1).reshape(-1, height)
    blocks[:, height + HOPEFUL_PLAYER] = scoring.weights * most_bonus(rules.bonus)
    blocks /= network.scale
    if scoring.difference.plus:
        blocks[:, height + USUAL_SUMMARY + HOPEFUL_PRODUCT] = scoring.weights
        blocks[:, height + USUAL_SUMMARY + HOPEFUL_GAP] = -scoring.weights
    weights.shortcut[0, : blocks.size] = blocks.ravel()
    return network
