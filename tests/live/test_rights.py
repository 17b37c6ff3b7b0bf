"""Devices try everything in any order, and a model written from the players' rules says who may.

The model keeps for itself who holds each seat, hosts, is away, has left or is absent. It reads from the table
only what is no matter of rights: the status, whose turn it is, and the sheets.
"""

import os
import random
from collections import Counter
from dataclasses import dataclass, field

import pytest

from tests.live.hosting import ONE_BOX, FakeClock, Phone, hosted, settle
from yam import Command, Settings
from yam.live import NewGame
from yam.live.errors import BadTokenError
from yam.live.keys import new_id
from yam.rules import YamError, rules_from_dict
from yam.table import ForbiddenError

pytestmark = pytest.mark.anyio

WALKS = int(os.environ.get("TEST_WALKS", "8"))
RULES = rules_from_dict(ONE_BOX)
HOSTS = ("start", "pause", "resume", "abandon", "admit", "decline", "add_player")
OWNERS = ("write", "undo", "correct", "back", "change_phone")
OTHERS = ("break", "skip", "leave", "remove", "rename", "handover", "take", "rematch", "pace")
WEIGHTS = Counter(
    {
        "write": 6,
        "skip": 4,
        "break": 2,
        "rematch": 2,
        "start": 4,
        "admit": 2,
        "pace": 2,
        "decline": 2,
        "resume": 3,
        "correct": 2,
    }
)
VERBS = [*HOSTS, *OWNERS, *OTHERS, *WEIGHTS.elements()]


class Onlooker:
    """Keeps a game in memory, where it remembers who is absent."""

    spectator = True

    def show(self, *_):
        pass


@dataclass
class Seat:
    token: str
    heard_ms: int
    host: bool = False
    away: bool = False
    left: bool = False
    skipped: bool = False
    waited_since_ms: int | None = None


@dataclass
class Model:
    live: object
    clock: FakeClock
    seats: list[Seat]
    knocks: dict[str, Seat] = field(default_factory=dict)
    offers: dict[str, Seat] = field(default_factory=dict)
    last_to_leave: Seat | None = None
    has_finished: bool = False

    def absent(self, seat):
        return self.clock.now_ms - seat.heard_ms >= 30_000

    def allows(self, token, verb, seat):
        staying = [one for one in self.seats if not one.left] or [self.last_to_leave]
        past = self.has_finished or self.live.table.over
        has_a_say, owns = any(one.token == token for one in staying), seat.token == token
        is_host = any(one.host and one.token == token for one in staying)
        host_is_there = any(one.host and (past or not (one.away or self.absent(one))) for one in staying)
        runs_table = is_host or (has_a_say and not host_is_there)
        was_host = any(one.host and one.token == token for one in self.seats)
        sheets = zip(self.seats, self.live.table.seats, strict=True)
        to_play = [one for one, sheet in sheets if not (one.left or sheet.finished)]
        is_missing = self.absent(seat) or (seat in to_play and all(one.host and one.away for one in to_play))
        over_seat = runs_table and (was_host or not seat.host or (is_missing and not past))
        waited_ms = 0 if seat.waited_since_ms is None else self.clock.now_ms - seat.waited_since_ms
        keeps_table_waiting = self.absent(seat) or (seat.host and waited_ms >= 60_000)
        may_relieve = has_a_say and keeps_table_waiting and not (seat.host and self.has_finished)
        may_relieve = may_relieve or owns or runs_table
        return {
            **dict.fromkeys(HOSTS, runs_table),
            **dict.fromkeys(OWNERS, owns),
            **dict.fromkeys(("leave", "remove", "rename"), owns or over_seat),
            **dict.fromkeys(("handover", "take"), over_seat),
            **dict.fromkeys(("rematch", "pace"), has_a_say),
            "break": may_relieve,
            "skip": has_a_say and (may_relieve or not (seat.host and seat.skipped)),
        }[verb]

    def hear(self, token):
        if token in self.offers and not self.live.table.over:
            self.hand_over(self.offers[token], token)
        for seat in (*self.seats, *self.knocks.values()):
            seat.heard_ms = self.clock.now_ms if seat.token == token else seat.heard_ms

    def hand_over(self, seat, token, *, to_a_player=False):
        hosts = [one for one in self.seats if one.host]
        is_last = len(hosts) == 1 and hosts[0] is seat
        seat.host = any(one.token == token for one in hosts) if to_a_player else is_last
        seat.token, seat.heard_ms = token, self.clock.now_ms
        self.offers = {offer: one for offer, one in self.offers.items() if one is not seat}

    def follow(self, verb, token, seat, number, guest):
        if verb in ("break", "back"):
            seat.away = verb == "break"
        elif verb in ("write", "skip"):
            seat.away, seat.skipped = (
                seat.away or (verb == "skip" and seat.skipped),
                verb == "skip" and not seat.skipped,
            )
            seat.away &= not self.live.table.seats[number].finished
            seat.waited_since_ms = None
        elif verb == "leave":
            seat.left, seat.away, self.last_to_leave = True, False, seat
        elif verb == "remove":
            del self.seats[number]
            self.offers = {offer: one for offer, one in self.offers.items() if one is not seat}
        elif verb in ("admit", "decline"):
            asking = self.knocks.pop(guest)
            self.seats += [asking] * (verb == "admit")
        elif verb == "add_player":
            self.seats.append(Seat(token, self.clock.now_ms))

    def rematch(self, live, token):
        seats = []
        for seat in self.seats[1:] + self.seats[:1]:
            hosts, absent = seat.token == token, self.absent(seat)
            if hosts or not seat.left:
                seats.append(Seat(seat.token, seat.heard_ms if absent else self.clock.now_ms, hosts, absent))
        return Model(live, self.clock, seats)

    def check(self):
        table = self.live.table
        self.has_finished |= table.status == "finished"
        for number, seat in enumerate(self.seats):
            since_ms = self.clock.now_ms if seat.waited_since_ms is None else seat.waited_since_ms
            seat.waited_since_ms = since_ms if number in table.active else None
        shown = [
            [seat[key] for key in ("host", "away", "left", "absent")] for seat in self.live.state()["seats"]
        ]
        assert shown == [[seat.host, seat.away, seat.left, self.absent(seat)] for seat in self.seats]


class QuickClock(FakeClock):
    async def advance(self, ms):
        await super().advance(ms, settling=False)
        await settle()


def offered_by(you, number):
    verbs = {*you["may"]["table"], *list(you["may"]["seats"].values())[number]}
    return verbs | {same for verb, same in (("play", "write"), ("handover", "take")) if verb in verbs}


class Walk:
    def __init__(self, host, seed, outcomes):
        self.host, self.chance, self.outcomes = host, random.Random(seed), outcomes
        self.tokens, self.games = ["host", "stranger"], []

    async def run(self, steps):
        settings = Settings(dice="real", order=self.chance.choice(["turns", "race"]))
        names = ("Zoé", "Léa")[: self.chance.choice([1, 1, 2])]
        wanted = NewGame(RULES, names, settings)
        live = await self.host.requests.create(wanted, str, None, "host", new_id())
        self.keep(Model(live, self.host.clock, [Seat("host", self.host.clock.now_ms, True) for _ in names]))
        for step in range(steps):
            game = self.chance.choice([self.games[-1]] * 3 * len(self.games) + self.games)
            draw = self.chance.random()
            if step < 2 or draw < 0.04:
                await self.arrive(game)
            elif draw < 0.06:  # A spectator gets nowhere, even with a player's token.
                spectator = Phone(self.host, game.live, spectator=True)
                verb, token = self.chance.choice(VERBS), game.seats[0].token
                assert await spectator.refusal(verb, token=token) == "watching_only"
                spectator.connection.close()
            elif draw < 0.12:
                await self.host.clock.advance(self.chance.choice([20_000, 35_000, 65_000]))
                for token in self.chance.sample(self.tokens, len(self.tokens) * 3 // 4):
                    await self.greet(game, token)
            else:
                seated = [seat.token for seat in game.seats]
                await self.attempt(game, self.chance.choice(seated * 5 + self.tokens))
            for game in self.games:
                game.check()

    def keep(self, game):
        game.live.watchers.add(Onlooker())
        self.games.append(game)

    async def arrive(self, game):
        live, name = game.live, new_id()
        seat = Seat("", self.host.clock.now_ms)
        if len(game.seats) + len(game.knocks) >= 7 or live.table.over:
            return
        if live.table.status == "lobby":
            _, seat.token = await self.host.requests.join(live, name, None, name)
            game.seats.append(seat)
        else:
            seat.token = await self.host.requests.knock(live, name, name)
            game.knocks[live.table.knocks[-1].player] = seat
        self.tokens.append(seat.token)

    async def greet(self, game, token):
        """What her page is offered, which must be nothing that she may not do."""
        game.hear(token)
        phone = await self.host.phone(game.live, token)
        phone.connection.close()
        you = phone.latest("you")
        assert you["seats"] == [number for number, seat in enumerate(game.seats) if seat.token == token]
        for number, seat in enumerate(game.seats):
            assert all(game.allows(token, verb, seat) for verb in offered_by(you, number) & set(VERBS))
        return you

    async def attempt(self, game, token):
        live, you = game.live, await self.greet(game, token)
        anything = [(verb, number) for verb in VERBS for number in range(len(game.seats))]
        offered = [(verb, number) for verb, number in anything if verb in offered_by(you, number)]
        # What she is offered moves the game on, and the rest tries its guards.
        verb, number = self.chance.choice(self.chance.choice([anything, offered or anything]))
        seat, guest = game.seats[number], self.chance.choice([*game.knocks] or ["nobody"])
        allowed, seq, had_next = game.allows(token, verb, seat), live.table.seq, live.ids.next_id
        try:
            await self.send(game, token, verb, number, guest, you)
        except YamError as error:
            assert isinstance(error, ForbiddenError | BadTokenError) != allowed, (verb, error)
            assert live.table.seq == seq
            self.outcomes[verb, "illegal" if allowed else "forbidden"] += 1
            return
        assert allowed, verb
        self.outcomes[verb, "done"] += 1
        game.follow(verb, token, seat, number, guest)
        if live.ids.next_id != had_next:
            self.keep(game.rematch(await self.host.hub.open(live.ids.next_id), token))

    async def send(self, game, token, verb, number, guest, you):
        requests, live, seat = self.host.requests, game.live, game.seats[number]
        if verb in ("handover", "take"):
            holder = await requests.hand_over(live, number, token, new_id(), keep=verb == "take")
            game.hand_over(seat, holder, to_a_player=verb == "take")
            self.tokens.append(holder)
        elif verb == "change_phone":
            game.offers[offer := await requests.offer_seat(live, number, token)] = seat
            self.tokens.append(offer)
        else:
            fields = {"box": "libre.chance", "points": 5, "name": new_id(), "guest": guest, "pace_ms": 0}
            await requests.play(live, Command(verb, number, **fields), token, new_id())


@pytest.mark.slow
async def test_whoever_tries_whatever_gets_what_the_rules_allow():
    outcomes = Counter()
    for seed in range(WALKS):
        async with hosted(clock=QuickClock()) as host:
            await Walk(host, seed, outcomes).run(100)
    print(outcomes.total(), "attempts:", Counter(kind for _, kind in outcomes.elements()))
    assert [
        (verb, kind) for verb in VERBS for kind in ("done", "forbidden") if not outcomes[verb, kind]
    ] == []
