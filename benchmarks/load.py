"""Tables of three at the queens' pace, on real WebSockets: python -m benchmarks.load [--tables N …] …

A command comes every 1.25 s: three throws, with four holds between them, and a write. Games start at every
stage, and end with their records and a rematch. The time measured runs from sending a command until all
three phones have its state. Tables are added step by step, until a step has gone past the limit.
"""

import argparse
import asyncio
import gc
import random
import statistics
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from functools import partial

import httpx
import psutil
import uvloop
from websockets.asyncio.client import connect

from benchmarks.phones import PlayedTable, script
from tests.postgres import Postgres
from tests.serving import Server
from yam.live.keys import hashed, new_id
from yam.live.ports import Append, GameIds
from yam.store import games, open_database

LIMIT_S = 0.1
STEPS = {0: [500, 750, 1000, 1250, 1500], 2: [250, 500, 750, 1000]}
SETTLING_S = 2
OPENED_AT_ONCE = 20


def stored_game(database, game):
    """Store a game, and return its id and its seats' tokens."""
    game_id, tokens = new_id(), {seat.player: new_id() for seat in game.table.seats}
    grants = {player: hashed(token) for player, token in tokens.items()}
    with database.write() as connection:
        games.append(connection, [Append(GameIds(game_id), game, grants)])
    return game_id, list(tokens.values())


async def do_chores(server, watched_id, finished_ids):
    """Ask for reviews, PDFs and imports without a pause, beside a socket that never reads."""
    stalled = await connect(f"ws://127.0.0.1:{server.port}/api/games/{watched_id}/live", proxy=None)
    stalled.transport.pause_reading()
    async with httpx.AsyncClient(base_url=server.url, timeout=180, trust_env=False) as client:
        for game_id in finished_ids:
            totals = (random.sample(range(300, 900), 2) for _ in range(300))
            sheet = "Zoé;Inès\n" + "".join(f"{hers};{other}\n" for hers, other in totals)
            (await client.get(f"/api/games/{game_id}/review")).raise_for_status()
            (await client.get(f"/g/{game_id}/sheet.pdf")).raise_for_status()
            files = {"file": ("paper.csv", sheet.encode())}
            answers = {"rules": "reines", "decided": '{"choices": [["near_twin", "add"]]}'}
            (await client.post("/club/import", files=files, data=answers)).raise_for_status()


async def open_games(server, finished_ids, seconds):
    """Open finished games in bursts, each of which the server has to read and replay."""
    bursts = [finished_ids[at : at + OPENED_AT_ONCE] for at in range(0, len(finished_ids), OPENED_AT_ONCE)]
    async with httpx.AsyncClient(base_url=server.url, timeout=180, trust_env=False, verify=False) as client:
        for burst in bursts:
            began_s = time.monotonic()
            for answer in await asyncio.gather(*(client.get(f"/api/games/{one}") for one in burst)):
                answer.raise_for_status()
            print(f"  {len(burst)} games opened in {time.monotonic() - began_s:.1f} s")
            await asyncio.sleep(began_s + seconds / len(bursts) - time.monotonic())


async def measure(tables, servers, tally, seconds):
    """Print a row of figures, and say whether the tables were held."""
    processes = [psutil.Process(server.process.pid) for server in servers]

    def spent_s():
        return sum(sum(process.cpu_times()[:2]) for process in processes), time.process_time()

    tally["bytes"] = 0
    for table in tables:
        table.delays_s.clear()
    before_s = spent_s()
    await asyncio.sleep(seconds)
    cpu_s, own_s = (after - before for before, after in zip(before_s, spent_s(), strict=True))
    delays_s = [delay_s for table in tables for delay_s in table.delays_s]
    family = [member for process in processes for member in (process, *process.children())]
    megabytes = sum(member.memory_info().rss for member in family) / 1e6
    centiles, refusals = statistics.quantiles(delays_s, n=100), dict(tally - Counter(bytes=tally["bytes"]))
    print(
        f"| {len(tables)} | {len(delays_s) / seconds:.0f} | {centiles[49] * 1000:.0f} ms "
        f"| {centiles[98] * 1000:.0f} ms | {megabytes:.0f} MB | {cpu_s / seconds:.2f} "
        f"| {cpu_s / len(delays_s) * 1000:.2f} ms | {own_s / seconds:.2f} "
        f"| {tally['bytes'] / len(delays_s) / 3:.0f} | {refusals or ''}",
        flush=True,
    )
    return centiles[98] < LIMIT_S and not refusals


async def climb(database, servers, steps, options):
    (moves, finished), ports = script(), [server.port for server in servers]
    tables, tally, tasks = [], Counter(), []
    gc.disable()  # The driver's own pauses would be charged to the server.
    for count in steps:
        places = {number: number * 37 % len(moves) for number in range(len(tables), count)}
        spare = 35 if options.chores else 3 * OPENED_AT_ONCE * options.opening
        wanted = [*(moves[place].game for place in places.values()), *[finished] * spare]
        stored = await asyncio.to_thread(list, map(partial(stored_game, database), wanted))
        finished_ids = [game_id for game_id, _ in stored[len(places) :]]
        added = [
            PlayedTable(number, *game, place, ports, tally, whole=options.whole)
            for (number, place), game in zip(places.items(), stored, strict=False)
        ]
        for first in range(0, len(added), 10):
            await asyncio.gather(*(table.sit_down() for table in added[first : first + 10]))
        tables += added
        tasks += [asyncio.create_task(table.play()) for table in added]
        await asyncio.sleep(SETTLING_S)
        if options.chores:
            tasks.append(asyncio.create_task(do_chores(servers[0], tables[0].game_id, finished_ids)))
        elif options.opening:
            tasks.append(asyncio.create_task(open_games(servers[0], finished_ids, options.seconds)))
        if not await measure(tables, servers, tally, options.seconds) and not options.tables:
            break
    for task in tasks:
        if not task.cancel():
            task.result()
    for table in tables:
        table.stand_up()


def run(processes, options):
    print(f"\nPostgreSQL, {processes} processes" if processes else "\nSQLite, one process")
    print(
        "| Tables | Commands a second | p50 | p99 | Memory | Cores | CPU a command | Driver's cores | Bytes |"
    )
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory())
        url = stack.enter_context(Postgres(durable=True)).new_database() if processes else f"{home}/yam.db"
        database = stack.enter_context(open_database(url))
        servers = [Server(home, "--database", url) for _ in range(processes or 1)]
        for server in servers:
            stack.callback(server.close)
            server.start()
        uvloop.run(climb(database, servers, options.tables or STEPS[2 if processes else 0], options))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, nargs="+", metavar="N", help="run all these, in rising order")
    parser.add_argument("--seconds", type=int, default=10, help="of each step")
    parser.add_argument(
        "--postgres", type=int, nargs="+", default=[0, 2], metavar="PROCESSES", help="0 is SQLite"
    )
    parser.add_argument("--whole", action="store_true", help="ask for whole states, not for changes")
    parser.add_argument("--chores", action="store_true", help="add reviews, PDFs and imports")
    parser.add_argument("--opening", action="store_true", help="add bursts of stored games to open")
    options = parser.parse_args()
    for processes in options.postgres:
        run(processes, options)


if __name__ == "__main__":
    main()
