"""What players ask for. Each request checks its token, decides at the table, and can be repeated safely."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import count

from yam.live.game import LiveGame
from yam.live.hub import Hub
from yam.live.times import steady_ms, wall_ms
from yam.rules import IllegalError, RuleSet, rules_to_dict
from yam.rules.text import fold
from yam.solver import Advice
from yam.store import games
from yam.store.games import Append, Header, Receipt
from yam.store.keys import hashed, new_id
from yam.table import Command, Game, Settings, authorize, events
from yam.table.settings import BotLevel

BotNamer = Callable[[BotLevel], str]


@dataclass(frozen=True)
class NewGame:
    rules: RuleSet
    players: tuple[str, ...]
    settings: Settings = field(default_factory=Settings)
    bots: tuple[BotLevel, ...] = ()
    start: bool = False

    def game(self, name_bot: BotNamer) -> Game:
        """The game asked for, or the reason why it cannot be."""
        at_ms = wall_ms()
        game = Game.new(self.rules, self.players, self.settings, at_ms=at_ms)
        for level in self.bots:
            game = _with_bot(game, level, name_bot, None)
        return game.play(Command("start"), at_ms=at_ms) if self.start else game


async def create(
    hub: Hub, wanted: NewGame, name_bot: BotNamer, club_id: str | None, token: str, key: str
) -> LiveGame:
    """Make a game whose host holds `token`."""
    game_id = hub.keys.derive("game", key)
    body = (rules_to_dict(wanted.rules), wanted.players, wanted.settings, wanted.bots, wanted.start)
    receipt = Receipt("create", hashed(repr(body)))
    game = wanted.game(name_bot)
    grants = {seat.player: hashed(token) for seat in game.table.seats if not seat.bot}
    while True:
        code = None if wanted.start else await asyncio.to_thread(games.free_code, hub.database)
        if live := await hub.add(Append(Header(game_id, club_id, code), game, grants, receipt)):
            return live
        digest = await asyncio.to_thread(games.receipt_digest, hub.database, game_id, receipt.key)
        if digest == receipt.digest:
            return await hub.open(game_id)
        if digest:
            raise IllegalError("id_reused")


async def join(hub: Hub, live: LiveGame, name: str, token: str | None, key: str) -> tuple[int, str]:
    """Seat a player, under the caller's token if she has one. Returns the seat and its token."""
    player = hub.keys.derive("player", live.header.id, key)
    holder = token or hub.keys.derive("guest", live.header.id, key)

    def decide() -> Append:
        held = live.players_of(hashed(token)) if token else frozenset()
        host = any(seat.host and seat.player in held for seat in live.table.seats)
        game = live.game.join(name, player=player, host=host, at_ms=wall_ms())
        return live.change_to(game, {**live.grants, player: hashed(holder)})

    await live.transact(decide, Receipt(hashed("join", key), hashed(name, token or "")))
    return _seat_of(live, player), holder


async def add_bot(hub: Hub, live: LiveGame, level: BotLevel, name_bot: BotNamer, token: str, key: str) -> int:
    player = hub.keys.derive("player", live.header.id, key)

    def decide() -> Append:
        authorize(live.table, Command("add_bot"), live.players_of(hashed(token)), wall_ms())
        return live.change_to(_with_bot(live.game, level, name_bot, player))

    await live.transact(decide, Receipt(hashed("join", key), hashed("bot", level, token)))
    return _seat_of(live, player)


async def play(hub: Hub, live: LiveGame, command: Command, token: str, command_id: str) -> None:
    token_hash = hashed(token)
    code = await asyncio.to_thread(games.free_code, hub.database) if command.lobby else None

    def decide() -> Append | None:
        players, at_ms = live.players_of(token_hash), wall_ms()
        authorize(live.table, command, players, at_ms)
        if command.do == "rematch" and live.table.rematched:
            return None  # Two friends tapped at once, and both get what they asked for.
        game = live.game.play(command, at_ms=at_ms, left_ms=live.clocks.left_ms(command.seat, steady_ms()))
        if command.do == "rematch":
            return _rematch(live, game, players, code)
        return live.change_to(game, _grants_in(live, game) if command.do == "remove" else None)

    given = [
        (name, value) for name in command.__slots__ if (value := getattr(command, name)) not in (None, ())
    ]
    await live.transact(decide, Receipt(hashed(token_hash, command_id), hashed(repr(given))))


async def hand_over(hub: Hub, live: LiveGame, number: int, token: str, key: str, *, keep: bool) -> str:
    """Close a seat to its token, and return its new one: with `keep`, the caller's."""
    holder = token if keep else hub.keys.derive("handover", live.header.id, token, key)

    def decide() -> Append:
        table, players = live.table, live.players_of(hashed(token))
        authorize(table, Command("handover", number), players, wall_ms())
        seat, hosts = table.seat(number), [seat.player for seat in table.seats if seat.host]
        # The role stays with the host's device, unless this is the last seat that it holds.
        host = any(player in players for player in hosts) if keep else hosts == [seat.player]
        game = live.game.after([events.Handover(number, host)], wall_ms())
        return live.change_to(game, {**live.grants, seat.player: hashed(holder)})

    await live.transact(decide, Receipt(hashed("handover", token, key), hashed(repr((number, keep)))))
    return holder


async def hint(hub: Hub, live: LiveGame, number: int, token: str) -> Advice:
    """Advise a seat. The game is marked first, so that no hint goes unrecorded."""

    def decide() -> Append:
        authorize(live.table, Command("hint", number), live.players_of(hashed(token)), wall_ms())
        return live.change_to(live.game.after([events.Hint(number)], wall_ms()))

    await live.transact(decide)
    return await hub.workers.advise(live.table.seats[number].position)


def _rematch(live: LiveGame, ended: Game, hosts: frozenset[str], code: str | None) -> Append:
    at_ms = ended.table.at_ms
    game = ended.next_game(hosts, at_ms=at_ms)
    if code is None:
        game = game.play(Command("start"), at_ms=at_ms)
    following = Append(Header(new_id(), live.header.club_id, code), game, _grants_in(live, game))
    return Append(replace(live.header, next_id=following.header.id), ended, rematch=following)


def _grants_in(live: LiveGame, game: Game) -> dict[str, str]:
    return {seat.player: live.grants[seat.player] for seat in game.table.seats if seat.player in live.grants}


def _with_bot(game: Game, level: BotLevel, name_bot: BotNamer, player: str | None) -> Game:
    taken = {fold(seat.name) for seat in game.table.seats}
    names = (name_bot(level) + (f" {number}" if number > 1 else "") for number in count(1))
    name = next(name for name in names if fold(name) not in taken)
    return game.join(name, player=player, bot=level, at_ms=wall_ms())


def _seat_of(live: LiveGame, player: str) -> int:
    for number, seat in enumerate(live.table.seats):
        if seat.player == player:
            return number
    raise IllegalError("seats_changed")
