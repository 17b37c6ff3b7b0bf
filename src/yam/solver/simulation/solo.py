"""Many one-player games by a bot, to measure its strength."""

import hashlib
import math
import os
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from yam.rules import RuleSet
from yam.rules.dice import POSITIONS, THROWS_PER_TURN
from yam.rules.fields import Fields
from yam.solver.coach.bots import BEST_LEVEL
from yam.solver.exact.optimum import solve, thread_count
from yam.solver.kernels.play import NO_BOX, NO_THROW, Faces, TurnLog
from yam.solver.simulation.batch import random_faces
from yam.solver.simulation.own_bots import Bot, find_bot
from yam.solver.simulation.simulated_bot import SimulatedBot
from yam.solver.states import Progress, Valuer
from yam.solver.turn import Values
from yam.solver.values.valuers import valuer_for, worth_waiting_for
from yam.table import BOT_LEVELS, Command, Game
from yam.table.fair import fair_dice

MAX_GAMES = 10_000_000
MAX_SEED = 2**64 - 1
SIMULATED_BOTS = (*BOT_LEVELS, "steady")
"""`steady` plays for the best mean, which is what the queen does when she has no rival."""

_BLOCK = 128
"""Games that advance together. Each block has its own generator, so threads change no result."""

Block = TypeVar("Block")


@dataclass(frozen=True, slots=True)
class Simulation:
    games: int
    mean: float
    sd: float
    """The standard deviation of one game's total, or 0 for a single game."""
    stderr: float
    adjusted_mean: float
    """The mean once each throw's luck is taken off. It estimates the same number, far more closely."""
    adjusted_stderr: float
    seconds: float
    """Compiling and solving tables are left out."""

    def to_dict(self) -> dict[str, float]:
        return asdict(self)


@dataclass(frozen=True)
class Played:
    totals: NDArray[np.int64]
    luck: NDArray[np.float64]
    logs: list[TurnLog]


def simulate(
    rules: RuleSet,
    games: int,
    seed: int = 0,
    *,
    bot: Bot = BEST_LEVEL,
    threads: int | None = None,
    records: str | os.PathLike[str] | None = None,
    progress: Progress | None = None,
) -> Simulation:
    """Let a bot play. The result depends on the seed, never on `threads` (by default, every core).

    `bot` is a level, a function from a `Solitaire` to an option, or such a function's `module:name`.
    With `records`, the games use a table's checkable dice, and each is written into that folder.
    `progress` is told how many games are over, and out of how many.
    """
    check_run(games, seed)
    bot, threads = find_bot(bot, SIMULATED_BOTS), thread_count(threads)
    folder = None if records is None else Path(records)
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
    valuer = patient_valuer(rules, threads)
    return measure(rules, valuer, games, seed, bot, 1 if callable(bot) else threads, folder, progress)


def patient_valuer(rules: RuleSet, threads: int) -> Valuer:
    return solve(rules, threads=threads).table if worth_waiting_for(rules) else valuer_for(rules)


def check_run(games: int, seed: int) -> None:
    fields = Fields({"games": games, "seed": seed})
    fields.integer("games", 1, MAX_GAMES)
    fields.integer("seed", 0, MAX_SEED)


def measure(
    rules: RuleSet,
    valuer: Valuer,
    games: int,
    seed: int,
    bot: Bot = BEST_LEVEL,
    threads: int = 1,
    folder: Path | None = None,
    progress: Progress | None = None,
) -> Simulation:
    """`simulate` with a given valuer, which the best bot follows and which measures every bot's luck."""

    def play_block(first: int) -> Values:
        source = np.random.default_rng(np.random.SeedSequence(seed, spawn_key=(first,)))
        numbers = range(first + 1, min(first + _BLOCK, games) + 1)
        lapse_seeds = source.integers(0, MAX_SEED, _BLOCK, np.uint64)[: len(numbers)]
        secrets = [hashlib.sha256(f"{seed}:{number}".encode()).hexdigest() for number in numbers if folder]
        turns = len(rules.boxes)
        faces = _fair_faces(secrets, turns) if folder else random_faces(source, len(numbers), turns)
        played = play_games(rules, valuer, bot, faces, lapse_seeds)
        if folder:
            for at, number in enumerate(numbers):
                _save(
                    _at_table(rules, "bot" if callable(bot) else bot, secrets[at], played.logs, at),
                    number,
                    folder,
                )
        return np.array([played.totals, played.totals - played.luck])

    # One game first, so that the clock below times neither compiling nor solving.
    faces = random_faces(np.random.default_rng(0), 1, len(rules.boxes))
    play_games(rules, valuer, BEST_LEVEL if callable(bot) else bot, faces, np.zeros(1, np.uint64))
    started = time.perf_counter()
    totals, adjusted = in_blocks(play_block, range(0, games, _BLOCK), games, threads, progress)
    sd, adjusted_sd = (float(values.std(ddof=min(1, games - 1))) for values in (totals, adjusted))
    return Simulation(
        games=games,
        mean=float(totals.mean()),
        sd=sd,
        stderr=sd / math.sqrt(games),
        adjusted_mean=float(adjusted.mean()),
        adjusted_stderr=adjusted_sd / math.sqrt(games),
        seconds=time.perf_counter() - started,
    )


def in_blocks(
    play: Callable[[Block], Values],
    blocks: Sequence[Block],
    games: int,
    threads: int,
    progress: Progress | None,
) -> Values:
    """The figures of all the blocks, whose last axis is their games."""
    figures, done, pool = [], 0, ThreadPoolExecutor(threads)
    try:
        for block in pool.map(play, blocks) if threads > 1 else map(play, blocks):
            figures.append(block)
            done += block.shape[-1]
            if progress:
                progress(done, games)
    finally:
        pool.shutdown(cancel_futures=True)
    return np.concatenate(figures, axis=-1)


def play_games(
    rules: RuleSet, valuer: Valuer, bot: Bot, faces: Faces, lapse_seeds: NDArray[np.uint64]
) -> Played:
    """Play with `faces[game, turn, throw, position]`. `lapse_seeds[game]` seeds a weak bot's lapses."""
    player, logs = SimulatedBot(rules, valuer, bot, lapse_seeds), []
    for turn in range(len(rules.boxes)):
        logs.append(player.decide(faces[:, turn]))
        player.write(logs[-1])
    return Played(player.situation.banked, player.luck, logs)


def _fair_faces(secrets: Sequence[str], turns: int) -> Faces:
    throws = [(turn + 1, throw + 1) for turn in range(turns) for throw in range(THROWS_PER_TURN)]
    faces = [[fair_dice(secret, "", 0, *throw) for throw in throws] for secret in secrets]
    return np.array(faces, np.uint8).reshape(len(secrets), turns, THROWS_PER_TURN, -1)


def _at_table(rules: RuleSet, bot: str, secret: str, logs: Sequence[TurnLog], at: int) -> Game:
    """One game of a block, played again at a table, which checks each play and throws its own dice."""
    # A table of bots alone would not start, so the seat is an ordinary one.
    game = Game.new(rules, secret=secret).join(bot.title(), player=bot, host=True).play(Command("start"))
    for log in logs:
        for made, held in enumerate(log.holds[at].tolist()):
            if made == 1 and log.announced[at] != NO_BOX:
                game = game.play(Command("announce", 0, box=rules.boxes[log.announced[at]].name))
            if held != NO_THROW:
                hold = tuple(position for position in POSITIONS if held >> position & 1)
                game = game.play(Command("throw", 0, hold=hold))
        game = game.play(Command("write", 0, box=rules.boxes[log.boxes[at]].name))
    return game


def _save(game: Game, number: int, folder: Path) -> None:
    """The name carries a hash of the record, so that another run in the same folder overwrites no game."""
    content = game.record.to_json().encode()
    (folder / f"game-{number:05}-{hashlib.sha256(content).hexdigest()[:8]}.json").write_bytes(content)
