"""A host for `yam.live` with no disk, no socket and no real time."""

import asyncio
import heapq
import itertools
import json
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from yam import Settings, load_rules
from yam.live import Connection, Hub, NewGame, Requests
from yam.live.errors import NotFoundError, UnavailableError
from yam.live.keys import Keymaker, new_id
from yam.live.ports import News
from yam.solver import Announce, Keep, Write

ONE_BOX = {
    "name": "One box",
    "columns": ["libre"],
    "rows": [{"name": "chance", "pattern": "any", "add": "sum"}],
}


async def settle():
    """Let every task run until it waits for the clock."""
    for _ in range(20):
        await asyncio.sleep(0)


@dataclass(order=True)
class Alarm:
    at_ms: int
    place: int
    ring: object = field(compare=False)

    def cancel(self):
        self.ring = None


class FakeClock:
    def __init__(self):
        self.now_ms, self.slept_ms, self._alarms, self._places = 0, 0, [], itertools.count()

    def wall_ms(self):
        return 1_700_000_000_000 + self.now_ms + self.slept_ms

    def steady_ms(self):
        return self.now_ms

    def call_at(self, steady_ms, ring):
        heapq.heappush(self._alarms, alarm := Alarm(steady_ms, next(self._places), ring))
        return alarm

    async def sleep(self, seconds):
        rung = asyncio.Event()
        self.call_at(self.now_ms + round(seconds * 1000), rung.set)
        await rung.wait()

    async def advance(self, ms, *, settling=True):
        until_ms = self.now_ms + ms
        await settle()
        while self._alarms and self._alarms[0].at_ms <= until_ms:
            if (alarm := heapq.heappop(self._alarms)).ring:
                self.now_ms = max(self.now_ms, alarm.at_ms)
                alarm.ring()
                if settling:
                    await settle()
        self.now_ms = until_ms


class MemoryStore:
    """Hubs that share one are processes that share a database."""

    def __init__(self):
        self.games, self.entries, self.receipts, self.listeners = {}, {}, {}, []
        self.failing = False

    async def append(self, change):
        await self.probe(0)
        game_id, receipt = change.ids.id, change.receipt
        entries, known = self.entries.setdefault(game_id, []), self.games.get(game_id)
        if change.added[0].seq != len(entries) + 1 or (receipt and (game_id, receipt.key) in self.receipts):
            return False
        entries += change.added
        self.games[game_id] = change.outcome(known.grants if known else {})
        if receipt:
            self.receipts[game_id, receipt.key] = receipt.digest
        for listener in self.listeners:
            listener.hear_change(News(game_id, len(entries)))
        return not change.rematch or await self.append(change.rematch)

    async def load(self, game_id, known=None):
        if game_id not in self.games:
            raise NotFoundError("game_not_found")
        return known if known == self.games[game_id] else self.games[game_id]

    async def receipt_digest(self, game_id, key):
        return self.receipts.get((game_id, key))

    async def free_code(self):
        return "ABCDE"

    async def probe(self, now_ms):
        if self.failing:
            raise UnavailableError("disk_full")

    async def listen(self, listener):
        self.listeners.append(listener)
        try:
            await asyncio.Future()
        finally:
            self.listeners.remove(listener)

    def broadcast(self, game_id, message):
        pass


class LinkedStore:
    """One process's way to a shared store, whose messages reach the other processes."""

    def __init__(self, store):
        self._store, self._own = store, None

    def __getattr__(self, name):
        return getattr(self._store, name)

    async def listen(self, listener):
        self._own = listener
        await self._store.listen(listener)

    def broadcast(self, game_id, message):
        for other in self._store.listeners:
            if other is not self._own:
                asyncio.get_running_loop().call_soon(
                    other.hear_message, game_id, json.loads(json.dumps(message))
                )


class GreedyThinker:
    """Announces if it can, throws again once, then takes the most points."""

    def learn(self, rules):
        pass

    async def choose(self, position, level, seed, rivals):
        if position.announceable:
            return Announce(position.announceable[0])
        if position.throws == 1 and position.can_hold:
            return Keep((max(position.dice),), expected=0)
        return Write(*max(position.legal.items(), key=lambda item: item[1]), expected=0)


class Phone:
    """A client and its link. What it hears has been through JSON."""

    def __init__(self, host, live, **options):
        self.heard, self.close_code = [], None
        self.connection = Connection(self, live, host.requests, host.clock, **options)

    def send(self, message):
        self.heard.append(json.loads(json.dumps(message)))

    def close(self, code):
        self.close_code = code

    def reason(self, error):
        return {"code": error.code, **error.details}

    def count_new_game(self):
        pass

    def latest(self, kind):
        return next(message for message in reversed(self.heard) if message["type"] == kind)

    @property
    def state(self):
        return self.latest("state")["state"]

    async def say(self, **message):
        """Send a message, and return those that it brings."""
        before = len(self.heard)
        await self.connection.receive(json.dumps(message))
        return self.heard[before:]

    async def refusal(self, do, seat=0, **more):
        answers = await self.say(type="command", id=new_id(), do=do, seat=seat, **more)
        return answers[-1].get("error", {}).get("code")

    def may(self, seat=None):
        may = self.latest("you")["may"]
        return may["table"] if seat is None else may["seats"][self.state["seats"][seat]["player"]]

    def column(self, key):
        return [seat[key] for seat in self.state["seats"]]

    async def do(self, do, seat=0, **more):
        command = {"id": new_id(), "do": do, "seat": seat, "step": self.state["seats"][seat]["step"], **more}
        assert (answer := (await self.say(type="command", **command))[-1])["type"] == "ack", answer


@dataclass
class Host:
    hub: Hub
    requests: Requests
    store: object
    clock: FakeClock

    async def new_game(self, players=("Zoé",), rules="reines", bots=(), start=True, **settings):
        """A game whose host's token is `host`."""
        wanted = NewGame(load_rules(rules), tuple(players), Settings(**settings), bots, start)
        return await self.requests.create(wanted, str, None, "host", new_id())

    async def table(self, names=("Zoé", "Inès"), start=True, **settings):
        """A game and a phone for each player. The first is the host."""
        live = await self.new_game(names[:1], start=False, **settings)
        tokens = [(await self.requests.join(live, name, None, name))[1] for name in names[1:]]
        phones = [await self.phone(live, token) for token in ("host", *tokens)]
        if start:
            await phones[0].do("start")
        return live, *phones

    async def phone(self, live, token="host", **options):
        phone = Phone(self, live, **options)
        phone.token = token
        await phone.say(type="hello", token=token)
        return phone


@asynccontextmanager
async def hosted(store=None, clock=None):
    store, clock, thinker = store or MemoryStore(), clock or FakeClock(), GreedyThinker()
    async with Hub(store, clock, thinker, bot_pace_s=0.7) as hub:
        await settle()
        yield Host(hub, Requests(hub, store, clock, thinker, Keymaker("pepper")), store, clock)
