"""The memory of a server and its workers, with the best bot loaded: python -m benchmarks.memory

It is measured on a first run, when the workers have just compiled the solver, and on a later one.
With `--rounds N`, it is instead the server's own, as N times 3,000 stored games are opened and left.
"""

import argparse
import asyncio
import tempfile
import time
from collections import Counter

import psutil
import uvloop

from benchmarks.load import stored_game
from benchmarks.phones import PlayedTable
from tests.serving import Server
from tests.table.playing import started, turn
from yam.live.hub import IDLE_MS
from yam.store import open_database

GAMES_A_ROUND = 3000


def report(server, moment):
    process = psutil.Process(server.process.pid)
    sizes = [member.memory_full_info() for member in (process, *process.children())]
    parts = " + ".join(f"{size.rss / 1e6:.0f}" for size in sizes)
    resident, shared_once = (sum(getattr(size, kind) for size in sizes) / 1e6 for kind in ("rss", "pss"))
    print(f"{moment}: {parts} = {resident:.0f} MB resident, {shared_once:.0f} MB counting shared pages once")


async def open_and_leave(server, stored):
    """A phone comes to each table and throws, ten tables at a time."""

    async def visit(number, game_id, tokens):
        table = PlayedTable(number, game_id, tokens[1:2], 0, [server.port], Counter(), whole=False)
        await table.sit_down()
        table.phones[0].say(type="command", id="1", do="throw", seat=1, step=0)
        await table.next_state()
        table.stand_up()

    for first in range(0, len(stored), 10):
        await asyncio.gather(*(visit(first, *game) for game in stored[first : first + 10]))


def come_and_go(rounds):
    with tempfile.TemporaryDirectory() as home, open_database(f"{home}/yam.db") as database:
        server, game = Server(home), turn(started())
        try:
            process = psutil.Process(server.start().process.pid)
            print(f"At the start: {process.memory_info().rss / 1e6:.0f} MB")
            for done in range(1, rounds + 1):
                uvloop.run(
                    open_and_leave(server, [stored_game(database, game) for _ in range(GAMES_A_ROUND)])
                )
                time.sleep(IDLE_MS / 1000 + 10)
                print(
                    f"After {done * GAMES_A_ROUND} games: {process.memory_info().rss / 1e6:.0f} MB",
                    flush=True,
                )
        finally:
            server.close()


def with_the_bot():
    with tempfile.TemporaryDirectory() as home:
        for run in ("First run", "Later run"):
            server = Server(home, "--bot-pace", "0", env={"NUMBA_CACHE_DIR": f"{home}/compiled"})
            try:
                host = server.start().new_game(bots=["queen"])
                host.finish()
                report(server, f"{run}, after a game")
                server.client.get(f"{host.path}/review").raise_for_status()
                report(server, f"{run}, after its review")
            finally:
                server.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int)
    if rounds := parser.parse_args().rounds:
        come_and_go(rounds)
    else:
        with_the_bot()
