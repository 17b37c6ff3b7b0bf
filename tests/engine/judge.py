"""Replay what the browser's engine did through Python's, and compare every state, refusal and record."""

import hashlib
import json
import random
from collections import Counter
from difflib import unified_diff
from itertools import cycle, islice, repeat

from pydantic_core import to_json

from tests.engine.node import ZONE, run_node
from tests.families import family_rules
from tests.solver.samples import random_rules
from yam import Clocks, Command, Game, Settings, YamError, load_rules
from yam.live.messages import read_command
from yam.rules import BUILT_IN_RULES, layout_of, rules_to_dict
from yam.table import authorize, events
from yam.table.access import acts_as_host
from yam.table.codec import entry_to_dict
from yam.table.record import record_json
from yam.table.verbs import COMMANDS, may
from yam.table.view import state_of

WALL_START_MS = 1_700_000_000_000


class Judge:
    """One evening at Python's table. `met` counts the verbs, events and refusals that it sees."""

    def __init__(self, rules, met):
        self.rules, self.met = rules, met
        self.game, self.clocks, self.now_ms = None, Clocks(), 0

    @property
    def at_ms(self):
        return WALL_START_MS + self.now_ms

    @property
    def people(self):
        return [seat.player for seat in self.game.table.seats if not seat.bot]

    @property
    def due_at_ms(self):
        skip = self.game and self.clocks.next_skip(self.game.table)
        return skip[0] if skip else self.clocks.countdown_at_ms

    def check(self, step):
        self.now_ms, kind = step["now"], step["kind"]
        assert self.now_ms <= (self.due_at_ms or self.now_ms), "The twin missed an alarm."
        if kind == "sleep":
            self.clocks = Clocks()
        elif kind == "record":
            self.met.update(f"event {entry.event.stored_name}" for entry in self.game.entries)
            self.met.update(["games", f"{self.game.table.status} {self.rules.name}"])
            table, record = self.game.table, self.game.record
            # Not `to_json`, which would replay the game that has just been checked.
            lines = (json.dumps(entry_to_dict(entry), ensure_ascii=False) for entry in record.entries)
            _compare(step["shown"], record_json(table, record.secret, lines).encode())
        else:
            self._move(step, getattr(self, f"_{kind}"))

    def _move(self, step, decide):
        try:
            self.game = decide(step)
        except YamError as error:
            self.met[f"refusal {error.code}"] += 1
            assert step.get("refusal") == as_refusal(error), f"Python refuses: {error}"
        else:
            assert "refusal" not in step, "Python accepts."
            self.clocks = self.clocks.following(self.game.table, self.now_ms)
            self.met["states"] += 1
            self.met[f"extra Yams, {self.game.table.settings.dice} dice"] += any(
                seat.extra_boxes for seat in self.game.table.seats
            )
            _compare(step["shown"], to_json(self._shown(step["next"])))

    def _shown(self, next_id):
        table, people = self.game.table, self.people
        assert (next_id is not None) == table.rematched
        allowed = may(table, people, self.at_ms, ())
        for verbs in allowed["seats"].values():
            verbs[:] = (verb for verb in verbs if verb not in ("handover", "change_phone"))
        seats = [number for number, seat in enumerate(table.seats) if not seat.bot]
        host = acts_as_host(table, people)
        you = {"type": "you", "seats": seats, "players": people, "host": host, "may": allowed}
        return you, state_of(table, self.clocks, self.now_ms, game_id=self.id, watch=None, next_id=next_id)

    def _create(self, step):
        wanted, self.id = step["wanted"], step.get("id")
        settings, players = Settings.from_dict(wanted["settings"]), iter(step.get("players", ()))
        game = Game.new(self.rules, (), settings, secret=step.get("secret"), at_ms=self.at_ms, zone=ZONE)
        for name in wanted["players"]:
            game = game.join(name, player=next(players, None), host=True, at_ms=self.at_ms)
        for bot in wanted["bots"]:
            game = game.join(bot["name"], player=next(players, None), bot=bot["level"], at_ms=self.at_ms)
        return game.play(Command("start"), at_ms=self.at_ms)

    def _rematch(self, step):
        self.id, at_ms = step["id"], self.rematched.table.at_ms
        game = self.rematched.next_game(self.people, secret=step["secret"], at_ms=at_ms)
        return game.play(Command("start"), at_ms=at_ms)

    def _command(self, step):
        _, command = read_command({"id": "1", **step["body"]})
        self.met[f"tried {command.do}"] += 1
        authorize(self.game.table, command, self.people, self.at_ms)
        if step.get("deleted"):
            self.met["event rematch_deleted"] += 1
            self.game = self.game.after([events.RematchDeleted()], self.at_ms)
        elif command.do == "rematch" and self.game.table.rematched:
            return self.game
        left_ms = self.clocks.left_ms(command.seat, self.now_ms)
        game = self.game.play(command, at_ms=self.at_ms, left_ms=left_ms)
        if command.do == "rematch":
            self.rematched = game
        self.met[f"done {command.do}"] += 1
        return game

    def _bot(self, step):
        command = Command(**step["body"])
        assert self.game.table.seats[command.seat].bot
        self.met["bots' moves"] += 1
        return self.game.play(command, at_ms=self.at_ms)

    def _alarm(self, _):
        assert self.due_at_ms == self.now_ms, "The twin's alarm rang early."
        if skip := self.clocks.next_skip(self.game.table):
            self.met["timeouts"] += 1
            return self.game.time_out(skip[1], at_ms=self.at_ms)
        return self.game.end_countdown(at_ms=self.at_ms)

    def _wake(self, _):
        return self.game


def as_refusal(error):
    """As the twin gives it."""
    return json.loads(json.dumps(error, default=lambda found: {"code": found.code, "details": found.details}))


def bare_kit(rules):
    """All that the engine needs. A kit's words would only slow the tests."""
    return {"layout": layout_of(rules).to_dict(), "rules": rules_to_dict(rules)}


def _compare(shown, right):
    assert shown == hashlib.md5(right).hexdigest() or shown == right.decode(), "\n".join(
        unified_diff(shown.split(","), right.decode().split(","), "the twin", "Python", lineterm="")
    )


def play(rules, evenings, kits=None, *, in_full=False):
    """The steps of each evening in the twin. States come as digests, unless asked for in full."""
    given = {
        "kits": kits or list(map(bare_kit, rules)),
        "games": evenings,
        "verbs": COMMANDS,
        "inFull": in_full,
    }
    return map(json.loads, run_node("random_games.js", given).rstrip("\n").split("\n"))


def judge(rules, evening, steps, met):
    table = Judge(rules[evening["kit"]], met)
    for place, step in enumerate(steps):
        try:
            table.check(step)
        except AssertionError as error:
            error.add_note(f"Evening {evening}, step {place}: {step | {'shown': '…'}}")
            raise


def compare_engines(rules, evenings, kits=None):
    """What was met on the way. A difference is played again in full, so that the error shows it."""
    met = Counter()
    for evening, steps in zip(evenings, play(rules, evenings, kits), strict=True):
        try:
            judge(rules, evening, steps, met)
        except AssertionError:
            judge(rules, evening, next(play(rules, [evening], kits, in_full=True)), met)
            raise
    return met


def short_evenings(count, seed, sizes=(1, 1, 1, 2, 1, 1, 1, 2, 1, 4)):
    """Random house rules with few boxes, and evenings to play on them."""
    source, rules = random.Random(seed), []
    for boxes in islice(cycle(sizes), max(count // 20, len(sizes) * 3)):
        drawn = (random_rules(source, most_columns=2, most_figures=2) for _ in repeat(None))
        rules.append(next(found for found in drawn if len(found.boxes) == boxes))
    return rules, [{"seed": seed + at, "kit": at % len(rules), "most_seats": 13} for at in range(count)]


def lively_evenings(count, seed):
    """Three seats that take breaks, leave and change their minds, in games long enough for it to matter."""
    rules, evenings = short_evenings(count, seed, sizes=(3, 4))
    return rules, [evening | {"lively": True} for evening in evenings]


def family_evenings(count, seed):
    """Small games that mix other families' rules. A few tables are lively."""
    source = random.Random(seed)
    drawn = (family_rules(source, most_columns=2, most_faces=2, most_figures=2) for _ in repeat(None))
    rules = list(islice((found for found in drawn if len(found.boxes) <= 6), max(30, count // 4)))
    return rules, [
        {"seed": seed + at, "kit": at % len(rules), "most_seats": 2, "lively": at % 20 == 0}
        for at in range(count)
    ]


def whole_evenings(each, seed, most_seats=2):
    """Calm games to the last box: of every built-in rule set, and of large house rules."""
    source = random.Random(seed)
    rules = [*map(load_rules, BUILT_IN_RULES), *(draw(source) for draw in (random_rules, family_rules) * 3)]
    kits = list(range(len(rules))) * each
    return rules, [
        {"seed": seed + at, "kit": kit, "most_seats": most_seats, "calm": True} for at, kit in enumerate(kits)
    ]
