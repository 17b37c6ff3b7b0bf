"""The bytes that a phone is sent, as changes and as whole states: python -m benchmarks.traffic

Each game is played through `live`, with a phone for each player, three throws a turn where they are legal,
and a second between moves. All that the busiest phone hears is counted, with each frame's header.
"""

import asyncio
import json
import random
import statistics

from pydantic_core import to_json

from tests.live.hosting import hosted
from tests.serving import greedy_move
from yam.live import Connection

NAMES = (
    "Zoé",
    "Inès",
    "Hélène",
    "Maud",
    "Anne-Sophie",
    "Béatrice",
    "Camille",
    "Dominique",
    "Léa",
    "Margaux",
    "Nina",
    "Odile",
)
GAMES = {
    "3 players": (3, {}),
    "3 players, clock": (3, {"clock_s": 30}),
    "12 players, clock": (12, {"clock_s": 30}),
    "12 players, timed race": (12, {"clock_s": 600, "order": "race"}),
    "12 players, clock, automatic throw": (12, {"clock_s": 30, "auto_throw": True}),
    "12 players, clock, `cinq`": (12, {"clock_s": 30, "rules": "cinq"}),
    "12 players, real dice": (12, {"dice": "real"}),
}


class Scales:
    """A link that only weighs what it is sent."""

    def __init__(self):
        self.bytes = 0

    def send(self, message):
        assert message["type"] != "error", message
        length = len(to_json(message))
        self.bytes += length + (2 if length < 126 else 4)

    reason = staticmethod(repr)


async def measure(players, settings):
    async with hosted() as host:
        live, *phones = await host.table(NAMES[:players], **settings)
        await host.clock.advance(3000)
        for phone in phones:
            phone.connection.close()
        light, whole = [Scales() for _ in phones], Scales()
        connections = []
        for link, phone in zip([*light, whole], [*phones, phones[0]], strict=True):
            connections.append(Connection(link, live, host.requests, host.clock, light=link is not whole))
            await connections[-1].receive(json.dumps({"type": "hello", "token": phone.token}))
        chance, moves = random.Random(0), []
        while active := live.table.active:
            state, before = live.state(), [link.bytes for link in light]
            move = greedy_move(state, chance.choice(active))
            sender, seat = connections[move["seat"]], state["seats"][move["seat"]]
            if seat["can_hold"]:
                move = {"do": "throw", "seat": move["seat"], "step": seat["step"], "hold": [0, 1]}
                for hold in ([0], [0, 1]):
                    await sender.receive(json.dumps({"type": "hold", "seat": move["seat"], "hold": hold}))
            await sender.receive(json.dumps({"type": "command", "id": f"{state['seq']:032}", **move}))
            await host.clock.advance(1000)
            moves.append([link.bytes - had for link, had in zip(light, before, strict=True)])
        return max(zip(*moves, strict=True), key=sum), whole.bytes


async def main():
    print("| Game | Mean a move | Largest | A game | As whole states |")
    for name, (players, settings) in GAMES.items():
        sizes, whole = await measure(players, settings)
        a_move = f"{statistics.mean(sizes):.0f} B | {max(sizes):,} B"
        print(f"| {name} | {a_move} | {sum(sizes) / 1e6:.2f} MB | {whole / 1e6:.1f} MB |", flush=True)


if __name__ == "__main__":
    asyncio.run(main())
