"""Many games between bots, to see who wins."""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from yam.rules import MalformedError, RuleSet
from yam.solver.coach.bots import BEST_LEVEL
from yam.solver.exact.optimum import thread_count
from yam.solver.kernels.play import Faces, luck_of, plan_turns, play_turns
from yam.solver.simulation.batch import random_faces
from yam.solver.simulation.own_bots import Bot, find_bot
from yam.solver.simulation.simulated_bot import SimulatedBot
from yam.solver.simulation.solo import MAX_SEED, SIMULATED_BOTS, check_run, in_blocks, patient_valuer
from yam.solver.states import Progress, scoring_of
from yam.solver.turn import Values
from yam.solver.winning.finals import best_of
from yam.solver.winning.results import results_of
from yam.solver.winning.situation import LIGHT_EFFORT, MOVE_EFFORT
from yam.table.state import MAX_SEATS

_BLOCK, _TIED_BLOCK = 48, 12
"""Games that advance together. An endgame takes a few megabytes, and far more where boxes are tied."""
_FEWEST_TO_WEIGH = 30
"""With fewer games, a weight fitted to their luck would explain their results away."""


@dataclass(frozen=True, slots=True)
class Match:
    """Each list is in the order of the bots."""

    games: int
    shares: list[float]
    """Of the games won, from 0 to 1. A shared win is split."""
    adjusted_shares: list[float]
    """The same once each throw's luck is taken off, which is far more precise between close players."""
    adjusted_stderr: list[float]
    means: list[float]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def match(
    rules: RuleSet,
    bots: Sequence[Bot],
    games: int,
    seed: int = 0,
    *,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Match:
    """Seat the bots at one table. The first seat rotates, and the result never depends on `threads`."""
    check_run(games, seed)
    if isinstance(bots, str) or not 2 <= len(bots) <= MAX_SEATS:
        raise MalformedError("bad_bot_count", most=MAX_SEATS)
    seated, threads = [find_bot(bot, SIMULATED_BOTS) for bot in bots], thread_count(threads)
    valuer, seats = patient_valuer(rules, threads), len(bots)
    most = _TIED_BLOCK if scoring_of(rules).tied else _BLOCK

    def play_block(block: tuple[int, int]) -> Values:
        """`[2, bot, game]`: the totals, and the luck. Its games all have the same first player."""
        first, begun = block
        size = min(most, len(range(first, games, seats)) - begun)
        source = np.random.default_rng(np.random.SeedSequence(seed, spawn_key=block))
        players = [
            SimulatedBot(rules, valuer, bot, source.integers(0, MAX_SEED, size, np.uint64)) for bot in seated
        ]
        luck = np.zeros((seats, size))
        for _ in rules.boxes:
            for seat in range(first, first + seats):
                luck += take_turn(players, seat % seats, random_faces(source, size, 1)[:, 0])
        return np.array([[player.situation.banked for player in players], luck])

    blocks = [(first, at) for first in range(seats) for at in range(0, len(range(first, games, seats)), most)]
    totals, luck = in_blocks(
        play_block, blocks, games, 1 if any(map(callable, seated)) else threads, progress
    )
    winners = totals == totals.max(axis=0)
    shares = winners / winners.sum(axis=0)
    adjusted = shares - _weight(shares, luck) * luck
    stderr = adjusted.std(axis=1, ddof=min(1, games - 1)) / math.sqrt(games)
    adjusted_shares = adjusted.mean(axis=1).clip(0, 1)
    figures = shares.mean(axis=1), adjusted_shares / adjusted_shares.sum(), stderr, totals.mean(axis=1)
    return Match(games, *(each.tolist() for each in figures))


def take_turn(players: Sequence[SimulatedBot], seat: int, faces: Faces) -> Values:
    """`[player, game]`: what the throws of that seat's turn gave to each one's chance. Its mean is 0."""
    player, rivals = players[seat], [other.situation for at, other in enumerate(players) if at != seat]
    scoring = results_of(player.situation.rules).scoring
    to_win = player.bot == BEST_LEVEL
    plan = plan_turns(
        scoring, player.situation.worths_against(rivals, MOVE_EFFORT if to_win else LIGHT_EFFORT)
    )
    log = play_turns(scoring, plan, faces) if to_win else player.decide(faces)
    player.write(log)
    # Her rivals pay for her luck, each as far as she is likely to be the best of them.
    parts = np.ones((len(rivals), len(faces)))
    for at, rival in enumerate(rivals if len(rivals) > 1 else ()):
        others = [other.prospect for other in rivals if other is not rival]
        parts[at] = rival.prospect.beats(best_of(others)) + 1e-9
    paid: Values = np.insert(-parts / parts.sum(axis=0), seat, 1, axis=0) * luck_of(scoring, plan, log)
    return paid


def _weight(shares: Values, luck: Values) -> float:
    """Luck is measured as if all played well, so it counts for less between unequal players."""
    if luck.shape[1] < _FEWEST_TO_WEIGH:
        return 0
    centred = luck - luck.mean(axis=1, keepdims=True)
    return float(np.clip((shares * centred).sum() / ((centred**2).sum() + 1e-12), 0, 1))
