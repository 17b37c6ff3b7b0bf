"""Phones that cost next to nothing, since they share the machine with the server that they measure.

Their moves are legal whatever the dice, so they read nothing of a state but the number of its last event.
"""

import asyncio
import json
import random
import re
import time
from functools import cache
from typing import NamedTuple

from tests.table.playing import do, started
from yam.live.keys import new_id

COMMAND_EVERY_S = 5 / 4
PRESENCE_EVERY_S = 5
_TEXT, _CLOSE, _PING, _PONG = 0x81, 0x88, 0x89, 0x8A
_SEQ = re.compile(rb'"seq": ?(\d+), ?"at"')
_NEXT = re.compile(rb'"(?:next|\d+)": ?"([\w-]{22})"')
_COUNTDOWN = re.compile(rb'"countdown_ms": ?\d')


class Move(NamedTuple):
    command: dict
    turns_done: int
    game: object
    """The game before it."""


@cache
def script():
    """The moves of a game of three, and the game at its end."""
    game, moves = started(clock_s=600), []
    while game.table.active:
        (seat,) = game.table.active
        turns = sum(len(one.sheet) for one in game.table.seats)
        box = min(game.table.seats[seat].sheet.next_boxes, key=lambda box: box.needs_sec)
        holds = [[]] if box.needs_sec else [[], [0, 1], [0, 1]]
        for action, more in [*(("throw", {"hold": hold}) for hold in holds), ("write", {"box": box.name})]:
            command = {"do": action, "seat": seat, "step": game.table.seats[seat].step, **more}
            moves.append(Move(command, turns, game))
            game = do(game, action, seat, **more)
    return moves, game


class Phone(asyncio.Protocol):
    """Just enough of a WebSocket client."""

    def __init__(self, table, token):
        self.table, self.token, self.seq, self.spoke_at_s = table, token, 0, 0
        self.unread, self.is_open, self.leaving = b"", False, False

    def connection_made(self, transport):
        table, self.transport = self.table, transport
        lines = (
            f"GET /api/games/{table.game_id}/live{'' if table.whole else '?changes=1'} HTTP/1.1",
            "Host: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13",
            f"Sec-WebSocket-Key: {'A' * 22}==\r\nX-Forwarded-For: {table.address}\r\n\r\n",
        )
        transport.write("\r\n".join(lines).encode())

    def connection_lost(self, _):
        if not self.leaving:
            self.table.fail("socket closed")

    def data_received(self, data):
        self.table.tally["bytes"] += len(data)
        data, at = self.unread + data, 0
        if not self.is_open:
            if (at := data.find(b"\r\n\r\n") + 4) == 3:
                self.unread = data
                return
            self.is_open = True
            self.say(type="hello", token=self.token)
        while len(data) >= at + 2:
            size, start = data[at + 1], at + 2
            if size == 126:
                size, start = int.from_bytes(data[start : start + 2]), start + 2
            if len(data) < start + size:
                break
            self.hear(data[at], data[start : start + size])
            at = start + size
        self.unread = data[at:]

    def hear(self, kind, text):
        if kind == _PING:
            self.write(_PONG, text)
        elif seqs := _SEQ.findall(text):
            self.seq = int(seqs[-1])
            self.table.hear_state(text)
        elif b'"error"' in text:
            self.table.fail(json.loads(text)["error"]["code"])
        elif not self.table.whole and time.monotonic() - self.spoke_at_s > PRESENCE_EVERY_S:
            self.spoke_at_s = time.monotonic()
            self.say(type="presence", looking=True)

    def say(self, **message):
        self.write(_TEXT, json.dumps(message).encode())

    def write(self, kind, payload):
        size = bytes([0x80 | len(payload)]) if len(payload) < 126 else b"\xfe" + len(payload).to_bytes(2)
        if not self.transport.is_closing():
            self.transport.write(
                bytes([kind]) + size + bytes(4) + payload
            )  # A mask of zeros changes nothing.

    def leave(self):
        self.leaving = True
        self.write(_CLOSE, b"")
        self.transport.close()


class RefusedError(Exception):
    pass


class PlayedTable:
    """Three phones. With `whole`, they are programs that get whole states and send no presence."""

    def __init__(self, number, game_id, tokens, place, ports, tally, *, whole):
        self.game_id, self.tokens, self.place, self.tally, self.whole = game_id, tokens, place, tally, whole
        self.ports = [ports[(number + seat) % len(ports)] for seat in range(len(tokens))]
        # As if behind a proxy, so that each table has its own limits.
        self.address = f"2001:db8:{number:x}::1"
        self.chance, self.phones, self.delays_s = random.Random(number), [], []
        self.seq, self.text, self.heard = 0, b"", None

    async def sit_down(self):
        loop = asyncio.get_running_loop()
        self.phones, self.seq, self.heard = (
            [Phone(self, token) for token in self.tokens],
            0,
            loop.create_future(),
        )
        for phone, port in zip(self.phones, self.ports, strict=True):
            await loop.create_connection(lambda phone=phone: phone, "127.0.0.1", port)
        await self.heard
        if _COUNTDOWN.search(self.text):
            await self.next_state()

    def stand_up(self):
        for phone in self.phones:
            phone.leave()

    def next_state(self):
        self.heard = asyncio.get_running_loop().create_future()
        return self.heard

    def hear_state(self, text):
        if (seq := min(phone.seq for phone in self.phones)) > self.seq and not self.heard.done():
            self.seq, self.text = seq, text
            self.heard.set_result(None)

    def fail(self, reason):
        self.tally[f"refused: {reason}"] += 1
        if not self.heard.done():
            self.heard.set_exception(RefusedError(reason))

    async def play(self):
        """Until cancelled. A table that is answered late does not hurry afterwards."""
        moves, wait_s = script()[0], self.chance.uniform(0, COMMAND_EVERY_S)
        while True:
            command = moves[self.place].command if self.place < len(moves) else {"do": "rematch", "seat": 0}
            phone, self.place = self.phones[command["seat"]], self.place + 1
            for hold in ([0], [0, 1]) if command.get("hold") else ():
                await asyncio.sleep(wait_s := wait_s / 2)
                phone.say(type="hold", seat=command["seat"], step=command["step"], hold=hold)
            await asyncio.sleep(wait_s)
            sent_s = time.monotonic()
            phone.say(type="command", id=new_id(), **command)
            await self.next_state()
            self.delays_s.append(delay_s := time.monotonic() - sent_s)
            wait_s = self.chance.uniform(0.5, 1.5) * COMMAND_EVERY_S - delay_s
            if command["do"] == "rematch":
                await asyncio.gather(*map(self.fetch_record, self.ports))
                self.stand_up()
                self.game_id, self.place = _NEXT.search(self.text)[1].decode(), 0
                self.tokens = [*self.tokens[1:], self.tokens[0]]
                await self.sit_down()

    async def fetch_record(self, port):
        """As each phone does at the end, to check the dice."""
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        request = f"GET /api/games/{self.game_id}/record HTTP/1.0\r\nX-Forwarded-For: {self.address}\r\n\r\n"
        writer.write(request.encode())
        assert b" 200 " in (await reader.read())[:20]
        writer.close()
