"""What learning house rules costs a table, and how far the review can then be trusted.

Run: python -m benchmarks.house_rules table|review
"""

import os
import statistics
import tempfile
import time
from collections.abc import Callable

import click

from tests.serving import Server, greedy_move
from yam import Command, Game, Record, Sheet, Solitaire, hold_for, load_rules
from yam.rules import rules_from_dict, rules_to_dict
from yam.solver import Keep, Option, choose, review
from yam.solver.training.first_need import ensure_network

REINES = load_rules("reines")
HOUSE = rules_from_dict(
    {"name": "house", "base": "reines", "bonus": {"steps": [{"threshold": 105, "points": 31}]}}
)
"""New to Yam, yet the same game as `reines` in practice, so the best play is known from elsewhere."""
SECONDS = 10
GAMES = 20


@click.group()
def main() -> None:
    pass


def time_moves(server: Server) -> str:
    times, stop_at = [], time.monotonic() + SECONDS
    while time.monotonic() < stop_at:
        state = (game := server.new_game()).state()
        while state["status"] == "playing" and time.monotonic() < stop_at:
            move = greedy_move(state)
            started = time.perf_counter()
            state = game.do(**move)
            times.append(1000 * (time.perf_counter() - started))
    cuts = statistics.quantiles(times, n=100)
    return f"median {cuts[49]:.1f} ms, p99 {cuts[98]:.1f} ms"


@main.command()
def table() -> None:
    """A table's moves, before a training and during it."""
    with tempfile.TemporaryDirectory() as home:
        server = Server(home).start()
        try:
            print(f"Idle:     {time_moves(server)}")
            server.new_game(rules=rules_to_dict(HOUSE))
            print(f"Training: {time_moves(server)}")
            assert server.client.get(f"/networks/{HOUSE.fingerprint}.bin").status_code == 202
        finally:
            started = time.perf_counter()
            server.close()
        print(f"The server stops in mid-training in {time.perf_counter() - started:.1f} s.")


def game_of(player: Callable[[Solitaire], Option], seed: int) -> Record:
    game = Game.new(HOUSE, ["Queen"], secret=f"{seed:064x}").play(Command("start"))
    while not game.table.over:
        position = game.table.seats[0].position
        if not position.throws:
            game = game.play(Command("throw", 0))
        elif isinstance(option := player(position), Keep):
            game = game.play(Command("throw", 0, hold=hold_for(position.dice, option.faces)))
        else:
            game = game.play(Command("write", 0, box=option.box))
    return game.record


def as_in_reines(position: Solitaire) -> Option:
    return choose(Solitaire.at(Sheet(REINES, position.sheet), position.dice, position.throws), "queen", 0)


@main.command("review")
def review_the_best_play() -> None:
    """The points that the review takes from the queen, once it has learnt the rules by itself."""
    with tempfile.TemporaryDirectory() as os.environ["YAM_HOME"]:
        started = time.process_time()
        assert ensure_network(HOUSE)
        print(f"Learnt in {time.process_time() - started:.0f} s of one core.")
        players = {
            "With that network": lambda at: choose(at, "queen", 0),
            "With that of reines": as_in_reines,
        }
        for name, player in players.items():
            lost = [abs(review(game_of(player, seed), brief=True).seats[0].mistakes) for seed in range(GAMES)]
            print(f"{name}, the queen loses {statistics.mean(lost):.2f} a game, and {max(lost):.2f} at most.")


if __name__ == "__main__":
    main()
