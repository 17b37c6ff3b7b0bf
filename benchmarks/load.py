"""Tables of three at the queens' pace, on real WebSockets: python -m benchmarks.load [--tables N] ...

A turn takes 5 seconds: three throws, four holds and a write. Games start at every stage, and end with their
records and a rematch. The time measured runs from sending a command until all three have its state.
"""

import argparse
import asyncio
import gc
import json
import random
import statistics
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, suppress
from functools import cache

import httpx
import psutil
import uvloop
from websockets.asyncio.client import connect

from tests.postgres import Postgres
from tests.serving import Server, greedy_move
from tests.table.playing import do, started, turn
from yam.live.keys import hashed, new_id
from yam.live.ports import Append, GameIds
from yam.store import games, open_database

COMMAND_EVERY_S = 5 / 4
SEQ_AT = len('{"type":"state","state":{"seq":')


@cache
def game_after(turns):
    if not turns:
        return started(clock_s=600)
    game = game_after(turns - 1)
    (seat,) = game.table.active
    return (
        turn(do(do(do(game, "throw", seat), "throw", seat, hold=(0,)), "throw", seat, hold=(0,)))
        if turns < 100
        else turn(game)
    )


def stored_game(database, game):
    """Store a game, and return its id and its seats' tokens."""
    game_id, tokens = new_id(), {seat.player: new_id() for seat in game.table.seats}
    grants = {player: hashed(token) for player, token in tokens.items()}
    with database.write() as connection:
        games.append(connection, [Append(GameIds(game_id), game, grants)])
    return game_id, tokens


class Table:
    def __init__(self, number, game_id, tokens, ports, delays_s, errors):
        self.number, self.game_id, self.tokens, self.ports = number, game_id, tokens, ports
        self.delays_s, self.errors = delays_s, errors
        self.sockets, self.readers = {}, []
        self.seq, self.text, self.heard = 0, "", 0
        self.all_heard = asyncio.Event()

    async def sit_down(self):
        for reader in self.readers:
            reader.cancel()
        self.seq = self.heard = 0
        self.all_heard.clear()
        for place, (player, token) in enumerate(self.tokens.items()):
            port = self.ports[(self.number + place) % len(self.ports)]
            socket = await connect(
                f"ws://127.0.0.1:{port}/api/games/{self.game_id}/live",
                # As if behind a proxy, so that each table has its own limits.
                additional_headers={"X-Forwarded-For": f"2001:db8:{self.number:x}::1"},
                proxy=None,
                ping_interval=None,
                open_timeout=60,
            )
            await socket.send(json.dumps({"type": "hello", "token": token}))
            self.sockets[player] = socket
            self.readers.append(asyncio.create_task(self.read(socket)))
        await self.all_heard.wait()

    async def stand_up(self):
        await asyncio.gather(*(socket.close() for socket in self.sockets.values()))

    async def fetch_record(self):
        """As each phone does at the end, to check the dice."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self.ports[self.number % len(self.ports)])
        writer.write(f"GET /api/games/{self.game_id}/record HTTP/1.0\r\n\r\n".encode())
        assert b" 200 " in (await reader.read())[:20]
        writer.close()

    async def read(self, socket):
        last_seq = 0
        async for text in socket:
            if text.startswith('{"type":"state"'):
                seq = int(text[SEQ_AT : text.index(",", SEQ_AT)])
                if seq > self.seq:
                    self.seq, self.text, self.heard = seq, text, 0
                    self.all_heard.clear()
                if seq == self.seq and seq > last_seq:
                    self.heard, last_seq = self.heard + 1, seq
                    if self.heard == len(self.tokens):
                        self.all_heard.set()
            elif '"error"' in text:
                self.errors[json.loads(text)["error"]["code"]] += 1
                self.all_heard.set()

    async def play(self, until_s):
        chance = random.Random(self.number)
        next_at_s = time.monotonic() + chance.uniform(0, COMMAND_EVERY_S)
        while next_at_s < until_s:
            await self.all_heard.wait()
            state = json.loads(self.text)["state"]
            if state["next"]:
                await asyncio.gather(*(self.fetch_record() for _ in self.tokens))
                await self.stand_up()
                self.game_id = state["next"]
                await self.sit_down()
            elif state["countdown_ms"] is not None:
                await asyncio.sleep(0.2)
                next_at_s = time.monotonic()
            else:
                await self.move(state, next_at_s)
                next_at_s += chance.uniform(0.5, 1.5) * COMMAND_EVERY_S

    async def move(self, state, at_s):
        command = greedy_move(state) if state["active"] else {"do": "rematch", "seat": 0}
        seat = state["seats"][command["seat"]]
        socket = self.sockets[seat["player"]]
        if 0 < seat["throws"] < 3 and seat["can_hold"]:
            command = {"do": "throw", "seat": command["seat"], "step": seat["step"], "hold": [0, 1]}
            for hold in ([0], [0, 1]):
                await asyncio.sleep((at_s - time.monotonic()) / 2)
                await socket.send(json.dumps({**command, "type": "hold", "hold": hold}))
        await asyncio.sleep(at_s - time.monotonic())
        self.all_heard.clear()
        sent_s = time.monotonic()
        await socket.send(json.dumps({"type": "command", "id": new_id(), **command}))
        await self.all_heard.wait()
        self.delays_s.append(time.monotonic() - sent_s)


async def do_chores(server, watched_id, finished_ids, until_s):
    """Ask for reviews, PDFs and imports without a pause, beside a socket that never reads."""
    stalled = await connect(f"ws://127.0.0.1:{server.port}/api/games/{watched_id}/live", proxy=None)
    stalled.transport.pause_reading()
    async with httpx.AsyncClient(base_url=server.url, timeout=180, trust_env=False) as client:
        rounds = 0
        while rounds < len(finished_ids) and time.monotonic() < until_s:
            game_id, rounds = finished_ids[rounds], rounds + 1
            sheet = "Zoé;Inès\n" + "".join(f"{400 + rounds};{400 + line}\n" for line in range(300))
            (await client.get(f"/api/games/{game_id}/review")).raise_for_status()
            (await client.get(f"/g/{game_id}/sheet.pdf")).raise_for_status()
            (
                await client.post("/club/import", files={"file": ("paper.csv", sheet.encode())})
            ).raise_for_status()
    stalled.transport.abort()
    print(f"Beside the tables: {rounds} times a review, a PDF and an import of 300 games")


async def measure(servers, seated, finished_ids, seconds):
    delays_s, errors = [], Counter()
    ports = [server.port for server in servers]
    tables = [Table(number, *game, ports, delays_s, errors) for number, game in enumerate(seated)]
    for first in range(0, len(tables), 10):
        await asyncio.gather(*(table.sit_down() for table in tables[first : first + 10]))
    # The driver's own pauses would be charged to the server.
    gc.disable()
    processes = [psutil.Process(server.process.pid) for server in servers]
    cpu_s, until_s = sum(sum(p.cpu_times()[:2]) for p in processes), time.monotonic() + seconds
    beside = [do_chores(servers[0], seated[0][0], finished_ids, until_s)] if finished_ids else []
    await asyncio.gather(*(table.play(until_s) for table in tables), *beside)
    cpu_s = sum(sum(p.cpu_times()[:2]) for p in processes) - cpu_s
    family = [member for process in processes for member in (process, *process.children())]
    megabytes = sum(member.memory_info().rss for member in family) / 1e6
    centiles = statistics.quantiles(delays_s, n=100)
    print(
        f"{len(tables)} tables, {len(delays_s) / seconds:.0f} commands/s: p50 {centiles[49] * 1000:.1f} ms, "
        f"p99 {centiles[98] * 1000:.1f} ms, worst {max(delays_s) * 1000:.0f} ms; {megabytes:.0f} MB, "
        f"{cpu_s / seconds:.0%} of a core; refusals: {dict(errors)}"
    )
    with suppress(TimeoutError):
        await asyncio.wait_for(asyncio.gather(*(table.stand_up() for table in tables)), 20)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=500)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--postgres", type=int, default=0, metavar="PROCESSES")
    parser.add_argument("--chores", action="store_true", help="add reviews, PDFs and imports")
    options = parser.parse_args()
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory())
        url = (
            stack.enter_context(Postgres(durable=True)).new_database()
            if options.postgres
            else f"{home}/yam.db"
        )
        with open_database(url) as database:
            seated = [stored_game(database, game_after(number % 143)) for number in range(options.tables)]
            finished_ids = [stored_game(database, game_after(144))[0] for _ in range(35 * options.chores)]
        servers = [Server(home, "--database", url) for _ in range(options.postgres or 1)]
        for server in servers:
            stack.callback(server.close)
            server.start()
        uvloop.run(measure(servers, seated, finished_ids, options.seconds))


if __name__ == "__main__":
    main()
