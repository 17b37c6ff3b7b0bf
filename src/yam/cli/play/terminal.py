"""A game at a prompt. Its moves take the same way as a phone's, so each is saved as it is made."""

import asyncio
import sys

from yam.cli.options import console
from yam.cli.play import screen
from yam.cli.play.typed import Typed, read_line
from yam.i18n import N_, Language
from yam.i18n.advice_text import describe_option, describe_reason
from yam.i18n.rules_text import describe_rules
from yam.live import Hub, LiveGame, NewGame, Requests
from yam.live.keys import hashed, new_id
from yam.live.ports import Message
from yam.live.times import SystemClock
from yam.rules import IllegalError, MalformedError, hold_for
from yam.server.thinking import Workers
from yam.store import Database, NotFoundError, game_lookup
from yam.store.clubs import first_club
from yam.store.keys import load_keymaker
from yam.store.sql_store import SqlStore
from yam.table import Command
from yam.table.view import State

_HELP = (
    (N_("Enter"), N_("throw the dice, at the start of a turn")),
    ("225", N_("keep these faces and throw the others")),
    ("r", N_("throw all five again")),
    ("libre full, l2, m", N_("write a box: the start of its column, then of its row")),
    (N_("move sec 3"), N_("move your last entry, until your next throw")),
    (N_("hint, sheets, rules"), N_("get advice, see every sheet, read the rules")),
    ("q", N_("stop; the game is saved")),
)
_ANNOUNCE_HELP = (N_("announce full, !3"), N_("announce a box, straight after the first throw"))
_HINTS_SHOWN = 5


def play(database: Database, wanted: NewGame | None, lang: Language, bot_pace_s: float) -> None:
    """Play a new game, or with no `wanted` the latest one that was interrupted."""
    store, clock, workers = SqlStore(database, always_running=False), SystemClock(), Workers()
    hub = Hub(store, clock, workers, bot_pace_s=bot_pace_s if sys.stdout.isatty() else 0)
    keys = load_keymaker(database)
    requests = Requests(hub, store, clock, workers, keys)
    # Every terminal game has the same token, which is how an interrupted one is found.
    token = keys.derive("terminal")
    if wanted:
        opening = requests.create(wanted, lang.bot, first_club(database, clock.wall_ms()), token, new_id())
    elif game_id := game_lookup.latest_under_way(database, hashed(token)):
        opening = hub.open(game_id)
    else:
        raise NotFoundError("nothing_to_resume")
    # The loop runs between prompts only, so that reading a line and Ctrl-C work as usual.
    with asyncio.Runner() as runner:
        runner.run(hub.__aenter__())
        try:
            Terminal(runner, requests, runner.run(opening), token, lang).play()
        finally:
            runner.run(hub.__aexit__())
            runner.run(store.aclose())
            workers.stop()


class Terminal:
    spectator = False

    def __init__(
        self, runner: asyncio.Runner, requests: Requests, live: LiveGame, token: str, lang: Language
    ) -> None:
        self._run, self._requests, self._live = runner.run, requests, live
        self._token, self._lang = token, lang
        self._print = console().print
        self._told_seq = live.table.seq
        self._changed, self._deleted = asyncio.Event(), False
        self._last_writer: int | None = None
        live.watchers.add(self)

    def play(self) -> None:
        _, live = self._lang.gettext, self._live
        self._print(self._lang.rules(live.table.rules), style="bold")
        self._help()
        try:
            while (number := self._run(self._next_person())) is not None:
                if not self._prompt(number):
                    break
        except (EOFError, KeyboardInterrupt):
            self._print()
        if live.table.over:
            self._sheets()
            self._print(screen.results(live.table))
        else:
            self._print(_("The game is saved. To go on: yam play --resume"))

    def show(self, state: State) -> None:
        table = self._live.table
        for entry in table.recent:
            if entry.seq > self._told_seq and (news := screen.news(entry.event, table, self._lang)):
                self._print(news)
        self._told_seq = table.seq
        self._changed.set()

    def relay(self, message: Message) -> None:
        """A bot's hold needs no line: its next throw shows it."""

    def game_deleted(self) -> None:
        self._deleted = True
        self._changed.set()

    async def _next_person(self) -> int | None:
        """Let the bots play. Returns the seat whose turn it then is, or None at the end."""
        while (table := self._live.table).active and table.seats[table.active[0]].bot:
            if self._deleted:
                raise NotFoundError("game_not_found")
            self._changed.clear()
            await self._changed.wait()
        return table.active[0] if table.active else None

    def _prompt(self, number: int) -> bool:
        """Ask until the game moves on. False if the player stops."""
        _, table = self._lang.gettext, self._live.table
        seat = table.seats[number]
        if seat.position.throws:
            self._print(screen.sheet(seat, self._lang))
            self._print(
                screen.dice(seat.position.dice, seat.hold), _("throw {n} of 3", n=seat.position.throws)
            )
        else:
            self._print(screen.totals(table))
        prompt = seat.name if seat.position.throws else _("{name}, Enter to throw", name=seat.name)
        while self._live.table.seats[number].position == seat.position:
            line = input(f"{prompt}> ").strip().lstrip("\ufeff")
            if not sys.stdin.isatty():
                self._print()
            try:
                typed = self._read(line, number)
                if typed.verb == "quit":
                    return False
                self._obey(typed, number)
            except (IllegalError, MalformedError) as error:
                self._print(self._lang.explain(error), style="red")
        return True

    def _writer(self, number: int) -> int:
        return number if self._last_writer is None else self._last_writer

    def _read(self, line: str, number: int) -> Typed:
        seats = self._live.table.seats
        if line:
            before = seats[self._writer(number)].before_write
            return read_line(line, seats[number].sheet, before.sheet if before else None)
        # A stray Enter must not throw good dice away.
        return Typed("help" if seats[number].position.throws else "throw")

    def _obey(self, typed: Typed, number: int) -> None:
        position = self._live.table.seats[number].position
        match typed.verb:
            case "throw" | "keep":
                if typed.faces and not position.throws:
                    raise IllegalError("throw_first")
                self._send(Command("throw", number, hold=hold_for(position.dice, typed.faces)))
            case "announce":
                self._send(Command("announce", number, box=typed.box))
            case "write":
                self._send(Command("write", number, box=typed.box))
                self._last_writer = number
            case "move":
                self._send(Command("move", self._writer(number), box=typed.box))
            case "hint":
                self._hint(number)
            case "sheets":
                self._sheets()
            case "rules":
                self._rules()
            case _:
                self._help()

    def _send(self, command: Command) -> None:
        self._run(self._requests.play(self._live, command, self._token, new_id()))

    def _hint(self, number: int) -> None:
        options = self._run(self._requests.hint(self._live, number, self._token)).options
        rules, lang = self._live.table.rules, self._lang
        for option in options[:_HINTS_SHOWN]:
            cost = lang.number(option.expected - options[0].expected, 1)
            self._print(f"{cost:>7}  {describe_option(option, rules, lang)}")
            if why := describe_reason(option, rules, lang, is_best=option is options[0]):
                self._print(f"{'':9}{why}", style="dim")

    def _sheets(self) -> None:
        for seat in self._live.table.seats:
            self._print(screen.sheet(seat, self._lang))

    def _rules(self) -> None:
        for section in describe_rules(self._live.table.rules, self._lang):
            self._print(section.title, style="bold")
            for subject, sentence in section.lines:
                self._print(f"  {subject} — {sentence}" if subject else f"  {sentence}")

    def _help(self) -> None:
        announcing = [_ANNOUNCE_HELP] * any(column.announce for column in self._live.table.rules.columns)
        for keys, meaning in (*_HELP[:3], *announcing, *_HELP[3:]):
            self._print(f"  {self._lang.gettext(keys):<27}{self._lang.gettext(meaning)}", style="dim")
