"""The browser's bots against Python's, on the same dice, and how long they think. It needs Node.

python benchmarks/phone_strength.py strength [RULES]…   each level's mean (an hour or more for all six)
python benchmarks/phone_strength.py speed [RULES]…      decisions, advice and a review (a few minutes)

RULES is a built-in name or a rule file.
"""

import json
import random
import subprocess
from pathlib import Path

import click
import numpy as np

from yam.rules import BUILT_IN_RULES, RuleSet, hold_for, layout_of, load_rules
from yam.solver import Announce, Keep, choose
from yam.solver.kernels.play import Faces, TurnLog, luck_of, plan_turns
from yam.solver.networks.files import find_network
from yam.solver.networks.paths import network_path
from yam.solver.simulation.batch import GameBatch, random_faces
from yam.solver.simulation.solo import play_games
from yam.solver.states import Valuer
from yam.solver.values.valuers import valuer_for
from yam.table import BOT_LEVELS, Command, Game

SEED = 3
SPEED_GAMES = 20


def in_node(rules: RuleSet, level: str, faces: Faces, **more: object) -> dict:
    network = network_path(rules)
    job = {
        "layout": layout_of(rules).to_dict(),
        "network": network and str(network),
        "level": level,
        "faces": faces.tolist(),
        "seeds": list(range(len(faces))),
        **more,
    }
    command = ["node", "--no-warnings", str(Path(__file__).with_suffix(".js"))]
    return json.loads(subprocess.check_output(command, input=json.dumps(job), text=True))


def without_luck(rules: RuleSet, valuer: Valuer, games: list) -> np.ndarray:
    """Python scores the games that Node played, and takes off their luck by its own values."""
    batch, luck = GameBatch(rules, len(games)), np.zeros(len(games))
    for turn in np.array(games, np.int32).swapaxes(0, 1):
        throws, keeps, *written = map(np.ascontiguousarray, (turn[:, :3], turn[:, 3:6], *turn[:, 6:].T))
        log = TurnLog(throws, keeps, np.zeros_like(keeps), *written)
        plan = plan_turns(batch.scoring, valuer.after(batch.open, batch.memo))
        luck += luck_of(batch.scoring, plan, log)
        batch.write(log, plan.after)
    return batch.totals - luck


def three_bots(rules: RuleSet) -> Game:
    secret = random.Random(SEED).randbytes(32).hex()
    game = Game.new(rules, BOT_LEVELS[:3], secret=secret).play(Command("start"))
    while not game.table.over:
        seat = game.table.active[0]
        position = game.table.seats[seat].position
        if not position.throws:
            game = game.play(Command("throw", seat))
        elif isinstance(option := choose(position, BOT_LEVELS[seat], seat), Keep):
            game = game.play(Command("throw", seat, hold=hold_for(position.dice, option.faces)))
        else:
            game = game.play(
                Command("announce" if isinstance(option, Announce) else "write", seat, box=option.box)
            )
    return game


def dice_for(rules: RuleSet, games: int) -> Faces:
    return random_faces(np.random.default_rng(SEED), games, len(rules.boxes))


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("names", nargs=-1)
@click.option("--games", default=2000)
@click.option("--level", "levels", multiple=True, default=BOT_LEVELS, type=click.Choice(BOT_LEVELS))
def strength(names: tuple[str, ...], games: int, levels: tuple[str, ...]) -> None:
    for name in names or BUILT_IN_RULES:
        rules = load_rules(name)
        valuer, faces = find_network(rules) or valuer_for(rules), dice_for(rules, games)
        for level in levels:
            played = play_games(rules, valuer, level, faces, np.arange(games, dtype=np.uint64))
            python = played.totals - played.luck
            phone = without_luck(rules, valuer, in_node(rules, level, faces)["games"])
            gaps = phone - python
            print(
                f"{name} {level}, {games} games: Python {python.mean():.3f}, browser {phone.mean():.3f},",
                f"gap {gaps.mean():+.3f} ± {gaps.std(ddof=1) / games**0.5:.3f}",
                flush=True,
            )


@main.command()
@click.argument("names", nargs=-1)
def speed(names: tuple[str, ...]) -> None:
    for name in names or BUILT_IN_RULES:
        rules = load_rules(name)
        faces = dice_for(rules, SPEED_GAMES)
        runs = [(level, "decision", in_node(rules, level, faces)) for level in ("queen", "novice")]
        coached = in_node(rules, "regular", faces, hints=True, record=three_bots(rules).record.to_dict())
        for label, task, run in [*runs, ("advice", "advice", coached)]:
            times = run["times"][task]
            median, p99, most = np.percentile(times, [50, 99, 100])
            print(f"{name} {label}, ms: 1st {times[0]:.0f}, p50 {median:.1f}, p99 {p99:.0f}, max {most:.0f}")
        start, refining, review = (coached["times"][task][0] for task in ("start", "refining", "review"))
        print(f"{name}, ms: warming {start:.0f}, refining {refining:.0f}, review {review:.0f}", flush=True)


if __name__ == "__main__":
    main()
