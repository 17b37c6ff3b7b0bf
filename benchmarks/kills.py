"""The soak: `kill -9` a server under play, and start it cold: python -m benchmarks.kills [KILLS] [--only …]

Six tables play over sockets, three of them with clocks. The server is killed while they play flat out. In
one life out of ten it is first left until a bot has written, a clock has run out and a file has been
imported, and dies during the next import. SQLite and PostgreSQL are soaked side by side, KILLS times each.
Ctrl+C or SIGTERM ends the run early, and the last lines are then its result.
"""

import argparse
import asyncio
import itertools
import json
import random
import signal
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, suppress

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from benchmarks.ledger import Ledger
from tests.postgres import Postgres
from tests.serving import Server, greedy_move
from yam import Record
from yam.live.keys import new_id

LONG_LIFE_EVERY = 10
PATIENCE_S = 3600
GAMES_A_FILE, FILES_A_CLUB = 40, 8
TABLES = (
    {"players": ["Zoé", "Inès", "Maud"]},
    {"players": ["Zoé", "Inès"], "rules": "simple", "auto_throw": True},
    {"players": ["Zoé", "Inès"], "rules": "simple", "dice": "real"},
    {"players": ["Zoé", "Inès", "Maud"], "clock_s": 2},
    {"players": ["Zoé", "Inès"], "clock_s": 2, "order": "race"},
    {"players": ["Zoé", "Inès"], "clock_s": 30, "order": "race"},
)
BOT_TABLE = {"players": ["Zoé"], "bots": ["regular", "novice"], "rules": "simple", "order": "race"}
FAULTS = ("lost", "doubled", "half imports", "errors")


class Life:
    """What one process of the server saw happen."""

    def __init__(self, *, long):
        self.long, self.counts, self.rush = long, Counter(), asyncio.Event()
        self.import_s = 0


class PlayedTable:
    """One phone that holds every person's seat, and sends a command again until it is answered."""

    def __init__(self, server, options, totals):
        made = server.new_game(**options)
        self.server, self.totals, self.token = server, totals, made.token
        self.ledger, self.pending, self.state = Ledger(made.id), None, None
        self.chance = random.Random(str(options))

    async def live(self, life, client):
        while True:
            address = f"ws://127.0.0.1:{self.server.port}/api/games/{self.ledger.game_id}/live"
            async with connect(address, proxy=None, ping_interval=None, open_timeout=None) as socket:
                await socket.send(json.dumps({"type": "hello", "token": self.token}))
                await self.hear(socket, life, "you")
                if self.pending:
                    seq = self.state["seq"]
                    await self.send(socket, life)
                    self.totals.update(
                        {"sent again": 1, "sent again and already stored": seq == self.state["seq"]}
                    )
                await self.audit(client)
                life.counts["audits"] += 1
                while not self.state["next"]:
                    await self.play(socket, life)
                Record.from_dict(await self.audit(client)).verify()
                self.totals["games"] += 1
                self.ledger = Ledger(self.state["next"])

    async def audit(self, client):
        record = (await client.get(f"/api/games/{self.ledger.game_id}/record")).raise_for_status().json()
        self.totals.update(self.ledger.audit(record))
        return record

    async def play(self, socket, life):
        if not life.rush.is_set():
            waits = [asyncio.create_task(wait) for wait in (life.rush.wait(), self.hear(socket, life))]
            await asyncio.wait(waits, timeout=self.chance.uniform(1, 4), return_when=asyncio.FIRST_COMPLETED)
            for wait in waits:
                wait.cancel()
            await asyncio.gather(*waits, return_exceptions=True)
        if move := self.choose(dozing=life.long and not life.rush.is_set()):
            self.pending = {"type": "command", "id": new_id(), **move}
            await self.send(socket, life)
        else:
            await self.hear(socket, life, "state", "heartbeat")

    def choose(self, *, dozing):
        state, seats = self.state, self.state["seats"]
        if state["status"] != "playing":
            return {"do": "rematch"}
        if away := [number for number, seat in enumerate(seats) if seat["away"]]:
            return {"do": "back", "seat": away[0]}
        people = [number for number in state["active"] if not seats[number]["bot"]]
        if not people or (dozing and state["settings"]["clock_s"]):
            return None
        if self.chance.random() < 0.3:
            # It quotes no step, so only its receipt keeps it from counting twice.
            return {"do": "pace", "pace_ms": 600}
        return greedy_move(state, self.chance.choice(people))

    async def send(self, socket, life):
        await socket.send(json.dumps(self.pending))
        if life.rush.is_set() and not life.counts["deaf"] and self.chance.random() < 0.2:
            # A kill seldom falls between a commit and its answer, so one phone misses its answer on purpose.
            life.counts["deaf"] += 1
            await self.hear(socket, life)
        answer = await self.hear(socket, life, "ack", "error")
        if answer.get("error", {}).get("code") == "database_unavailable":
            raise ConnectionError("Its outcome is unknown.")
        if answer["type"] == "ack":
            self.ledger.note_answered(self.pending)
            self.count(life, "answered moves")
        self.pending = None  # A refusal is no fault: a clock may have run out first.

    async def hear(self, socket, life, *kinds):
        while True:
            message = json.loads(await socket.recv())
            if message["type"] == "state":
                self.state = message["state"]
                for event in self.ledger.note_shown(self.state["recent"]):
                    if event["type"] == "skip":
                        self.count(life, "skips")
                    elif event["type"] == "write" and self.state["seats"][event["seat"]]["bot"]:
                        self.count(life, "bots' writes")
            if message["type"] in kinds:
                return message

    def count(self, life, what):
        life.counts[what] += 1
        self.totals[what] += 1


class Importer:
    """Imports files back to back. One that was cut short is sent again, and must be there whole or not."""

    def __init__(self, totals):
        self.totals, self.chance = totals, random.Random(0)
        self.cookie, self.files, self.pending = None, FILES_A_CLUB, None

    async def live(self, life, client):
        while True:
            if self.files == FILES_A_CLUB:  # The club's page lists only its latest imports.
                made = await client.post("/api/games", json={"players": ["Zoé"]}, headers={"Cookie": ""})
                self.cookie, self.files = {"Cookie": f"yam_club={made.cookies['yam_club']}"}, 0
            began_s, again = time.monotonic(), self.pending is not None
            self.pending = self.pending or self.new_file()
            files = {"file": ("scores.csv", self.pending)}
            decided = {"rules": "reines", "decided": '{"choices": [["near_twin", "add"]]}'}
            answer = await client.post("/club/import", files=files, data=decided, headers=self.cookie)
            added = answer.raise_for_status().json()["added"]
            self.totals["half imports"] += added not in (GAMES_A_FILE, 0 if again else GAMES_A_FILE)
            self.totals.update({"imports": 1, "imports sent again": int(again)})
            self.files, self.pending = self.files + 1, None
            past = (await client.get("/club/import/past", headers=self.cookie)).raise_for_status().json()
            if extra := sum(one["games"] for one in past) - self.files * GAMES_A_FILE:
                self.totals["doubled" if extra > 0 else "lost"] += abs(extra)
                self.files = FILES_A_CLUB
            life.counts["imports"] += 1
            life.import_s = time.monotonic() - began_s

    def new_file(self):
        totals = (self.chance.sample(range(300, 900), 4) for _ in range(GAMES_A_FILE))
        return "\n".join(["Zoé;Inès;Maud;Hélène", *(";".join(map(str, line)) for line in totals)]).encode()


async def while_it_lives(server, player, life, client):
    while server.process.poll() is None:
        try:
            await player.live(life, client)
        except (OSError, WebSocketException, httpx.HTTPError) as error:
            if isinstance(error, httpx.HTTPStatusError) and error.response.status_code != 503:
                raise
            if server.process.poll() is None:  # A starved server may drop a link, or ask to try again.
                player.totals[f"other retries ({type(error).__name__})"] += 1
                await asyncio.sleep(0.1)


async def until(check, tasks):
    async with asyncio.timeout(PATIENCE_S):
        while not check():
            for task in tasks:
                assert not task.done(), task.result() or "The server died by itself."
            await asyncio.sleep(0.01)


async def one_life(server, players, life, chance):
    """Play on a running server, then kill it."""
    options = {"base_url": server.url, "timeout": None, "trust_env": False, "verify": False}
    # The server closes an idle connection, and on a busy machine may do so just as it is used again.
    async with httpx.AsyncClient(**options, limits=httpx.Limits(max_keepalive_connections=0)) as client:
        tasks = [asyncio.create_task(while_it_lives(server, one, life, client)) for one in players]
        counts = life.counts
        try:
            tables = sum(isinstance(one, PlayedTable) for one in players)
            await until(lambda: counts["audits"] >= tables, tasks)
            if life.long:
                await until(
                    lambda: counts["skips"] and counts["bots' writes"] and counts["imports"] > 1, tasks
                )
                await asyncio.sleep(chance.uniform(0, life.import_s))
            life.rush.set()
            goal = counts["answered moves"] + chance.randint(5, 40)
            await until(lambda: counts["answered moves"] >= goal, tasks)
        finally:
            server.kill()
            await asyncio.wait(tasks, timeout=PATIENCE_S)
        await asyncio.gather(*tasks)


async def start(server):
    server.log_file.touch()
    before = server.log_file.stat().st_size
    server.launch()
    await until(lambda: server.log_file.stat().st_size > before or server.process.poll() is not None, [])
    await asyncio.to_thread(server.wait_until_ready)


async def soak(name, server, kills, totals):
    await start(server)
    tables, chance = [PlayedTable(server, options, totals) for options in TABLES], random.Random(name)
    everyone = [*tables, PlayedTable(server, BOT_TABLE, totals), Importer(totals)]
    for killed in itertools.count():
        # A kill is counted once the next life has checked what it left, so one more ends the run.
        life = Life(long=killed % LONG_LIFE_EVERY == 0 or killed == kills)
        await one_life(server, everyone if life.long else tables, life, chance)
        totals["kills"], totals["errors"] = killed, server.log.count("Traceback")
        if life.long and killed:
            others = ", ".join(f"{totals[key]} {key}" for key in sorted(totals.keys() - {*FAULTS, "kills"}))
            faults = ", ".join(f"{totals[key]} {key}" for key in FAULTS)
            print(f"{time.strftime('%X')} {name}: {killed} kills, {faults}; {others}", flush=True)
        if killed == kills:
            return
        await start(server)


async def soak_all(servers, kills, totals):
    work = asyncio.gather(*(soak(name, server, kills, totals[name]) for name, server in servers.items()))
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, work.cancel)
    with suppress(asyncio.CancelledError):
        await work


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kills", type=int, nargs="?", default=1000)
    parser.add_argument("--only", choices=["SQLite", "PostgreSQL"])
    options = parser.parse_args()
    with ExitStack() as stack:
        servers = {}
        for name in [options.only] if options.only else ["SQLite", "PostgreSQL"]:
            home = stack.enter_context(tempfile.TemporaryDirectory(prefix="yam-soak-"))
            url = f"{home}/yam.db"
            if name == "PostgreSQL":
                url = stack.enter_context(Postgres(durable=True)).new_database()
            servers[name] = Server(home, "--database", url, "--bot-pace", "0.6")
            stack.callback(servers[name].close)
        totals = {name: Counter() for name in servers}
        try:
            asyncio.run(soak_all(servers, options.kills, totals))
        finally:
            for server in servers.values():
                print("".join(server.log.partition("Traceback")[1:])[:4000], end="")
    return any(counts[fault] for counts in totals.values() for fault in FAULTS)


if __name__ == "__main__":
    sys.exit(main())
