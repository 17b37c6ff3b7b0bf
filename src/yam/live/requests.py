"""What players ask for. Each request checks its token, decides at the table, and can be repeated safely."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, Protocol, TypeVar

from yam.live import digests
from yam.live.errors import BadTokenError, NotFoundError
from yam.live.game import LiveGame
from yam.live.hub import Hub
from yam.live.keys import Keymaker, hashed, new_id
from yam.live.ports import Append, Clock, GameIds, Receipt, Store, Thinker
from yam.rules import IllegalError, RuleSet, YamError
from yam.rules.text import fold
from yam.solver import Advice
from yam.table import Command, Game, Settings, events
from yam.table.checks import expect, player_name
from yam.table.dealer import Dealer
from yam.table.fair import new_secret
from yam.table.game import Draft, game_after
from yam.table.seats import seat_named
from yam.table.settings import BotLevel

BotNamer = Callable[[BotLevel], str]
AnyGame = TypeVar("AnyGame", bound=Dealer)


class Clubs(Protocol):
    """A table knows tokens alone. Its host may know who holds them."""

    async def check(self, live: LiveGame, verb: str, token_hash: str) -> None:
        """May refuse a verb at a game that has ended."""

    async def note_write(self, live: LiveGame, token_hash: str) -> None:
        """Hears of each box that is written in a game with no club."""


@dataclass(frozen=True)
class NewGame:
    rules: RuleSet
    players: tuple[str, ...]
    settings: Settings = field(default_factory=Settings)
    bots: tuple[BotLevel, ...] = ()
    start: bool = False
    zone: str | None = None

    def game(self, name_bot: BotNamer, at_ms: int = 0) -> Game:
        """The game asked for, or the reason why it cannot be."""
        game = Game.new(self.rules, self.players, self.settings, at_ms=at_ms, zone=self.zone)
        for level in self.bots:
            game = _with_bot(game, level, name_bot, None, at_ms)
        return game.play(Command("start"), at_ms=at_ms) if self.start else game


class Requests:
    def __init__(
        self,
        hub: Hub,
        store: Store,
        clock: Clock,
        thinker: Thinker,
        keys: Keymaker,
        clubs: Clubs | None = None,
    ) -> None:
        self._hub, self._store, self._clock, self._thinker, self._keys = hub, store, clock, thinker, keys
        self._clubs = clubs

    async def create(
        self,
        wanted: NewGame,
        name_bot: BotNamer,
        club_id: str | None,
        token: str,
        key: str,
        added_by: str | None = None,
    ) -> LiveGame:
        """Make a game whose host holds `token`."""
        game_id = self._keys.derive("game", key)
        digest = digests.of_new_game(wanted.rules, wanted.players, wanted.settings, wanted.bots, wanted.start)
        receipt, game = Receipt("create", digest), wanted.game(name_bot, self._clock.wall_ms())
        grants = {seat.player: hashed(token) for seat in game.table.seats if not seat.bot}
        while True:
            code = None if wanted.start else await self._store.free_code()
            ids = GameIds(game_id, club_id, code, added_by=added_by)
            if live := await self._hub.add(Append(ids, game, grants, receipt)):
                return live
            stored = await self._store.receipt_digest(game_id, receipt.key)
            if stored == digest:
                return await self._hub.open(game_id)
            if stored:
                raise IllegalError("id_reused")

    async def check_token(self, live: LiveGame, token: str) -> None:
        """Refuse a token that holds nothing here. One that was offered a seat takes it now."""

        def decide() -> Append | None:
            if live.held_by(hashed(token)):
                return None
            for number in self.linked_seats(live, token):
                return self._handed_over(live, number, token, kept_by=())
            raise BadTokenError("bad_token")

        if not live.held_by(hashed(token)):
            await live.transact(decide)  # It reads the disk before refusing: she may have just been seated.
        live.hear_from(hashed(token))

    async def join(self, live: LiveGame, name: str, token: str | None, key: str) -> tuple[int, str]:
        """Seat a player, under the caller's token if she has one. Returns the seat and its token."""
        player = self._keys.derive("player", live.ids.id, key)
        holder = token or self._keys.derive("guest", live.ids.id, key)

        def decide() -> Append:
            held = live.players_of(hashed(token)) if token else frozenset()
            host = any(seat.host and seat.player in held for seat in live.table.seats)
            game = live.game.join(name, player=player, host=host, at_ms=self._clock.wall_ms())
            return live.change_to(game, {**live.grants, player: hashed(holder)})

        await live.transact(decide, Receipt(hashed("join", key), hashed(name, token or "")))
        return _seat_of(live, player), holder

    async def knock(self, live: LiveGame, name: str, key: str, *, own_seat: bool = False) -> str:
        """Ask for a seat in a game under way, or with `own_seat` for the one that bears this name.

        Returns the token that will hold it if the host agrees.
        """
        player, token = (self._keys.derive(what, live.ids.id, key) for what in ("player", "guest"))

        def decide() -> Append:
            if not own_seat and seat_named(live.table, player_name(name)) is not None:
                expect(live.table, "playing")
                raise IllegalError("name_taken", name=player_name(name))
            game = live.game.after([events.Knock(player, player_name(name))], self._clock.wall_ms())
            return live.change_to(game, _grants_in(live, game, token))

        await live.transact(decide, Receipt(hashed("knock", key), hashed(name)))
        return token

    async def return_seat(self, live: LiveGame, token: str) -> None:
        """Give a token the seat that it has asked for, where the caller has no need of a host's word."""
        await live.transact(
            lambda: next((self._returned(live, one) for one in live.held_by(hashed(token))), None)
        )

    async def configure(
        self, live: LiveGame, rules: RuleSet | None, changes: Mapping[str, Any], token: str
    ) -> None:
        """Change a lobby's rules, or some of its settings."""

        def decide() -> Append:
            live.authorize(Command("configure"), hashed(token))
            settings, at_ms = replace(live.table.settings, **changes), self._clock.wall_ms()
            return live.change_to(live.game.configure(rules or live.table.rules, settings, at_ms=at_ms))

        await live.transact(decide)

    async def add_bot(self, live: LiveGame, level: BotLevel, name_bot: BotNamer, token: str, key: str) -> int:
        player = self._keys.derive("player", live.ids.id, key)

        def decide() -> Append:
            live.hear_from(hashed(token))
            live.authorize(Command("add_bot"), hashed(token))
            return live.change_to(_with_bot(live.game, level, name_bot, player, self._clock.wall_ms()))

        await live.transact(decide, Receipt(hashed("join", key), hashed("bot", level, token)))
        return _seat_of(live, player)

    async def play(self, live: LiveGame, command: Command, token: str, command_id: str) -> None:
        token_hash = hashed(token)
        code = await self._store.free_code() if command.lobby else None

        deleted_id = await self._deleted_rematch(live) if command.do == "rematch" else None
        if command.do != "rematch" or deleted_id == live.ids.next_id:
            await self._check_with_club(live, command.do, token_hash)

        def decide() -> Append | None:
            players, game, at_ms = live.authorize(command, token_hash), live.game, self._clock.wall_ms()
            if command.do == "admit" and (returned := self._returned(live, command.guest, token_hash)):
                return returned
            if command.do == "rematch" and live.table.rematched:
                if deleted_id is None or deleted_id != live.ids.next_id:
                    return None  # Two friends tapped at once, and both get what they asked for.
                game = game.after([events.RematchDeleted()], at_ms)
            left_ms = live.clocks.left_ms(command.seat, self._clock.steady_ms())
            game = game.play(command, at_ms=at_ms, left_ms=left_ms)
            if command.do == "rematch":
                return _rematch(live, game, players, code)
            if command.do in ("start", "admit"):
                elsewhere = live.presence.elsewhere(pages_only=True) - players
                game = _with_breaks(game, elsewhere if command.do == "start" else elsewhere & {command.guest})
            reseated = command.do in ("remove", "add_player", "decline")
            return live.change_to(game, _grants_in(live, game, token) if reseated else None)

        await live.transact(decide, Receipt(hashed(token_hash, command_id), digests.of_command(command)))
        if command.do == "write" and live.ids.club_id is None and self._clubs:
            await self._clubs.note_write(live, token_hash)
        if command.do == "rematch" and live.ids.next_id and live.presence.elsewhere(pages_only=False):
            with suppress(YamError):  # The rematch is stored, whatever becomes of this.
                (await self._hub.open(live.ids.next_id)).presence.inherit(live.presence)

    async def hand_over(self, live: LiveGame, number: int, token: str, key: str, *, keep: bool) -> str:
        """Close a seat to its token, and return its new one: with `keep`, the caller's."""
        holder = token if keep else self._keys.derive("handover", live.ids.id, token, key)
        live.hear_from(hashed(token))
        await self._check_with_club(live, "handover", hashed(token))

        def decide() -> Append:
            players = live.authorize(Command("handover", number), hashed(token))
            return self._handed_over(live, number, holder, kept_by=players if keep else ())

        await live.transact(decide, Receipt(hashed("handover", token, key), hashed(f"({number}, {keep})")))
        live.hear_from(hashed(holder))
        return holder

    async def offer_seat(self, live: LiveGame, number: int, token: str) -> str:
        """A token that takes the caller's own seat when it is first used. Until then nothing changes."""
        await live.catch_up()
        live.authorize(Command("change_phone", number), hashed(token))
        expect(live.table, "lobby", "playing")
        return self._offer(live, number)

    async def take_linked_seats(self, live: LiveGame, link: str, token: str) -> None:
        """The caller keeps her own seats, and gets those of a link's token too."""

        def decide() -> Append | None:
            table, game, grants = live.table, live.game, dict(live.grants)
            numbers, held = self.linked_seats(live, link), live.players_of(hashed(token))
            hers = [
                seat for number, seat in enumerate(table.seats) if number in numbers or seat.player in held
            ]
            hosts = [seat for seat in table.seats if seat.host]
            host = any(seat.host and seat.player in held for seat in hosts) or all(
                seat in hers for seat in hosts
            )
            for number in numbers:
                game = game.after([events.Handover(number, host and bool(hosts))], self._clock.wall_ms())
                grants[table.seats[number].player] = hashed(token)
            return live.change_to(game, grants) if numbers else None

        await live.transact(decide)
        live.hear_from(hashed(token))

    def linked_seats(self, live: LiveGame, link: str) -> list[int]:
        """The seats that a link's token holds or is offered. None, once the game is over."""
        return [
            number
            for number, seat in enumerate(() if live.table.over else live.table.seats)
            if not seat.bot
            and hashed(link) in (live.grants.get(seat.player), hashed(self._offer(live, number)))
        ]

    async def hint(self, live: LiveGame, number: int, token: str) -> Advice:
        """Advise a seat. The game is marked first, so that no hint goes unrecorded."""

        def decide() -> Append:
            live.authorize(Command("hint", number), hashed(token))
            return live.change_to(live.game.after([events.Hint(number)], self._clock.wall_ms()))

        await live.transact(decide)
        return await self._thinker.advise(live.table.seats[number].position)

    async def _check_with_club(self, live: LiveGame, verb: str, token_hash: str) -> None:
        if self._clubs and (live.table.over or live.table.has_finished):
            await self._clubs.check(live, verb, token_hash)

    def _offer(self, live: LiveGame, number: int) -> str:
        seat = live.table.seats[number]
        return self._keys.derive("offer", live.ids.id, seat.player, str(seat.handovers))

    def _handed_over(self, live: LiveGame, number: int, holder: str, kept_by: Collection[str]) -> Append:
        seat, hosts = live.table.seat(number), [seat.player for seat in live.table.seats if seat.host]
        # The role stays with the host's device, unless this is the last seat that it holds.
        host = any(player in kept_by for player in hosts) if kept_by else hosts == [seat.player]
        game = live.game.after([events.Handover(number, host)], self._clock.wall_ms())
        return live.change_to(game, {**live.grants, seat.player: hashed(holder)})

    def _returned(self, live: LiveGame, guest: str | None, allowed_by: str | None = None) -> Append | None:
        """The change that gives her back her seat, if that is what she asks for."""
        asked = next((one for one in live.table.knocks if one.player == guest), None)
        if asked is None or (number := seat_named(live.table, asked.name)) is None:
            return None
        if allowed_by:
            live.authorize(Command("handover", number), allowed_by)
        seat, grants = live.table.seats[number], dict(live.grants)
        grants[seat.player] = grants.pop(asked.player)
        happened = [events.Decline(asked.player), events.Handover(number, seat.host)]
        return live.change_to(live.game.after(happened, self._clock.wall_ms()), grants)

    async def _deleted_rematch(self, live: LiveGame) -> str | None:
        try:
            if next_id := live.ids.next_id:
                await self._hub.open(next_id)
        except NotFoundError:
            return next_id
        return None


def _rematch(live: LiveGame, ended: Draft, hosts: frozenset[str], code: str | None) -> Append:
    at_ms = ended.table.at_ms
    game = game_after(ended.table, hosts, new_secret(), at_ms)
    if code is None:
        elsewhere = live.presence.elsewhere(pages_only=False) - hosts
        game = _with_breaks(game.play(Command("start"), at_ms=at_ms), elsewhere)
    grants = {
        seat.player: live.grants[seat.player] for seat in game.table.seats if seat.player in live.grants
    }
    following = Append(GameIds(new_id(), code=code), game, grants)
    return Append(replace(live.ids, next_id=following.ids.id), ended, rematch=following)


def _with_breaks(game: AnyGame, players: Collection[str]) -> AnyGame:
    breaks = [events.Break(number) for number, seat in enumerate(game.table.seats) if seat.player in players]
    return game.after(breaks, game.table.at_ms)


def _grants_in(live: LiveGame, game: Dealer, token: str) -> dict[str, str]:
    """The grants of those who sit or knock at `game`. Whoever is new there is `token`'s."""
    players = [seat.player for seat in game.table.seats if not seat.bot]
    players += [asked.player for asked in game.table.knocks]
    return {player: live.grants.get(player, hashed(token)) for player in players}


def _with_bot(game: AnyGame, level: BotLevel, name_bot: BotNamer, player: str | None, at_ms: int) -> AnyGame:
    taken = {fold(seat.name) for seat in game.table.seats}
    names = (name_bot(level) + (f" {number}" if number > 1 else "") for number in count(1))
    name = next(name for name in names if fold(name) not in taken)
    return game.join(name, player=player, bot=level, at_ms=at_ms)


def _seat_of(live: LiveGame, player: str) -> int:
    for number, seat in enumerate(live.table.seats):
        if seat.player == player:
            return number
    raise IllegalError("seats_changed")
